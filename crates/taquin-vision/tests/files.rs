//! Image files as people have them. All that are whole show the same board.

use taquin_vision::{Hints, Image, ImageError, read_numbers};

const FILES: [&[u8]; 4] = [
    include_bytes!("files/board.png"),
    include_bytes!("files/board.webp"),
    // Its second frame has another board.
    include_bytes!("files/board.gif"),
    // Its pixels lie on their side, and its EXIF data says so.
    include_bytes!("files/turned.jpg"),
];

#[test]
fn every_format_gives_the_board_and_its_corners() {
    for file in FILES {
        assert!(Image::is_image(&file[..Image::SIGNATURE_BYTES]));
        let reading = read_numbers(&Image::decode(file).unwrap(), &Hints::new()).unwrap();
        assert_eq!(reading.board().to_string(), "4 1 3/7 2 5/0 8 6");
        assert_eq!((reading.uncertain().len(), reading.goal()), (0, None));
        let drawn = [[23.5, 33.5], [173.5, 33.5], [173.5, 183.5], [23.5, 183.5]];
        for (found, drawn) in reading.corners().as_flattened().iter().zip(drawn.as_flattened()) {
            assert!((found - drawn).abs() < 5.0, "{:?}", reading.corners());
        }
    }
    assert!(!Image::is_image(b"4 1 3/7 2 5/0 8 6"));
}

#[test]
fn a_file_that_is_cut_short_gives_no_other_board_as_certain() {
    for file in FILES {
        assert!(matches!(Image::decode(&file[..20]), Err(ImageError::Undecodable(_))));
        for tenths in 1..10 {
            let image = Image::decode(&file[..file.len() * tenths / 10]);
            if let Ok(reading) = image.and_then(|image| read_numbers(&image, &Hints::new())) {
                assert!(
                    reading.uncertain().len() > 0
                        || reading.board().to_string() == "4 1 3/7 2 5/0 8 6"
                );
            }
        }
    }
}

#[test]
fn a_huge_image_is_refused_by_its_header() {
    let mut gif = FILES[2].to_vec();
    gif[6..10].copy_from_slice(&[20_000u16.to_le_bytes(), 30_000u16.to_le_bytes()].concat());
    assert_eq!(
        Image::decode(&gif).unwrap_err(),
        ImageError::TooLarge { width: 20_000, height: 30_000 }
    );
}

#[test]
fn pixels_must_fill_their_size() {
    for (width, height, length) in [(0, 0, 0), (2, 2, 15), (2, 2, 17)] {
        assert_eq!(
            Image::from_rgba(width, height, &vec![0; length]).unwrap_err(),
            ImageError::WrongLength
        );
    }
}

#[test]
fn a_thin_image_with_a_huge_side_is_refused() {
    let refused = Image::from_rgba(70_000, 1, &vec![0; 280_000]).unwrap_err();
    assert!(matches!(refused, ImageError::TooLarge { width: 70_000, .. }));
}
