//! What stands at each point of a lattice.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};
use taquin::Size;

use super::lattice::{Lattice, Place};
use super::models::{Digits, classify, detect};
use super::patch::Frame;
use super::spots::DETECTION_THRESHOLD;
use crate::geometry::{Homography, point};
use crate::pyramid::Image;

/// What the classifier reads at each place of a lattice.
pub(super) struct Cells {
    /// A place that is not here touches no number, and is taken for blank.
    pub digits: BTreeMap<Place, Digits>,
    /// From a column and a row to the image.
    pub to_image: Homography,
    /// In pixels.
    pub digit_height: f32,
}

impl Cells {
    /// Reads the numbers of a lattice, and the places round them.
    pub fn read(image: &Image, mut lattice: Lattice) -> Self {
        probe_for_missed_numbers(image, &mut lattice);
        let places = lattice.numbers.keys().copied().chain(lattice.frontier()).collect_vec();
        let straightened = |place: &Place| {
            let expected = lattice.expected(*place);
            Frame { centre: lattice.numbers.get(place).unwrap_or(&expected).centre, ..expected }
        };
        let digits = read_near(image, &places.iter().map(straightened).collect_vec());
        Self {
            digits: places.into_iter().zip(digits).collect(),
            to_image: lattice.to_image,
            digit_height: lattice.expected((0, 0)).height(),
        }
    }

    /// Divides the whole image evenly into cells, and reads a number near the middle of each.
    pub fn read_evenly(image: &Image, size: Size) -> Self {
        /// The heights of a digit to try, in cells. The detector reaches halfway from one to the next.
        const HEIGHTS: [f32; 3] = [0.22, 0.36, 0.6];
        let pitch = point(
            image.width() as f32 / size.columns() as f32,
            image.height() as f32 / size.rows() as f32,
        );
        let to_image = Homography::affine(pitch * 0.5, point(pitch.x, 0.0), point(0.0, pitch.y));
        let places = iproduct!(0..size.rows() as i32, 0..size.columns() as i32).collect_vec();
        let likeliest = |&place: &Place| {
            let centre = to_image.map(super::lattice::as_point(place));
            let looks =
                detect(image, &HEIGHTS.map(|height| Frame::upright(centre, height * pitch.y)));
            looks
                .into_iter()
                .max_by(|a, b| a.probability.total_cmp(&b.probability))
                .map(|look| look.frame)
        };
        let digits = read_near(image, &places.iter().filter_map(likeliest).collect_vec());
        Self {
            digits: places.into_iter().zip(digits).collect(),
            to_image,
            digit_height: HEIGHTS[1] * pitch.y,
        }
    }
}

/// A number that has merged with its tile's edge, or with glare, is no stable region. The detector
/// still finds it once the lattice says where to look.
fn probe_for_missed_numbers(image: &Image, lattice: &mut Lattice) {
    let mut probed = BTreeSet::new();
    loop {
        let places = lattice.frontier().into_iter().filter(|&place| probed.insert(place));
        let (places, frames): (Vec<Place>, Vec<Frame>) = places
            .map(|place| (place, lattice.expected(place)))
            .filter(|(_, frame)| image.contains(frame.centre))
            .unzip();
        let centred = detect(image, &frames).iter().map(|look| look.frame).collect_vec();
        let found = places.into_iter().zip(detect(image, &centred)).filter(|(place, look)| {
            look.probability > DETECTION_THRESHOLD
                && lattice.misfit_at(*place)(&look.frame).is_some()
        });
        if !lattice.extend(found.map(|(place, look)| (place, look.frame)).collect()) {
            return;
        }
    }
}

/// Reads each frame as it is and as the detector would centre it, and averages the two.
fn read_near(image: &Image, frames: &[Frame]) -> Vec<Digits> {
    let centred = detect(image, frames).iter().map(|look| look.frame).collect_vec();
    classify(image, frames)
        .into_iter()
        .zip(classify(image, &centred))
        .map(|(a, b)| a.mean(b))
        .collect()
}
