//! Any pixels and hints give an error, or a reading whose marks lie on its board. The first bytes pick
//! the reader, the hints and the image's shape, and the rest are blocks of grey.
#![no_main]

use taquin::Size;
use taquin_vision::{Hints, Image, propose_picture, read_numbers, read_picture};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[reader, size, width, height, block], rest)) = data.split_first_chunk() else {
        return;
    };
    let Some((corners, greys)) = rest.split_first_chunk::<8>() else { return };
    let [width, height, block] = [width / 2, height / 2, block % 32].map(|n| usize::from(n) + 1);
    let image = |turn: usize| {
        let pixel = |index: usize| {
            let (x, y) = (index % width / block, index / width / block);
            let place = (y * width.div_ceil(block) + x + turn) % greys.len().max(1);
            let grey = greys.get(place).copied().unwrap_or_default();
            [grey, grey, grey, u8::MAX]
        };
        Image::from_rgba(width, height, &Vec::from_iter((0..width * height).flat_map(pixel)))
            .unwrap()
    };

    let size = Size::new(usize::from(size % 8), usize::from(size / 8 % 8)).ok();
    let mut hints = size.into_iter().fold(Hints::new(), Hints::size);
    if reader >= 128 {
        // They may lie outside the image.
        let corner = |index: usize| [0, 1].map(|axis| f32::from(corners[2 * index + axis]) - 64.0);
        hints = hints.corners(std::array::from_fn(corner));
    }
    let reading = match reader % 3 {
        0 => read_numbers(&image(0), &hints),
        1 => read_picture(&image(0), &image(1), &hints),
        _ => propose_picture(&image(0), &hints),
    };
    let Ok(reading) = reading else { return };
    let found = reading.board().size();
    assert!(size.is_none_or(|size| size == found));
    assert!(
        reading.uncertain().all(|(row, column)| row < found.rows() && column < found.columns())
    );
    assert!(reading.corners().as_flattened().iter().all(|place| place.is_finite()));
});
