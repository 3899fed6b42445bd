//! The places in an image where the detector sees a number.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::models::{Detection, detect};
use super::patch::Frame;
use super::regions::{Channel, stable_regions};
use crate::pyramid::{Image, Level};

/// The most regions that one pass shows the detector, the most stable first. It bounds the time
/// that a page of text or a lawn can take.
const MOST_REGIONS: usize = 2500;

/// The most numbers that are kept, which bounds the search for lattices. Four of the largest boards
/// have fewer.
const MOST_SPOTS: usize = 600;

/// The detector runs twice, and these are the probabilities that it must exceed. The first run is
/// on a region, which may be only part of a number, so its threshold is low. The second is on the
/// frame that the first has centred.
const CANDIDATE_THRESHOLD: f32 = 0.15;
pub(super) const DETECTION_THRESHOLD: f32 = 0.5;

/// The numbers that have been found so far, each once.
#[derive(Default)]
pub(super) struct Spots {
    frames: Vec<Frame>,
    /// The regions that the detector has seen, each by its rough place and size.
    seen: HashSet<[i32; 3]>,
}

impl Spots {
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// Looks in one channel at one scale, and says whether that found a new number.
    pub fn add_from(&mut self, image: &Image, level: &Level, channel: Channel) -> bool {
        let mut regions = stable_regions(level, channel);
        regions.sort_by_key(|region| Reverse(region.stability));
        let unseen = regions
            .iter()
            .map(|region| region.frame)
            .filter(|frame| self.seen.insert(roughly(frame)));
        let frames: Vec<Frame> = unseen.take(MOST_REGIONS).collect();

        let mut likely = detect(image, &frames);
        likely.retain(|detection| {
            detection.probability > CANDIDATE_THRESHOLD && !self.has(&detection.frame)
        });
        let mut found =
            detect(image, &likely.iter().map(|detection| detection.frame).collect::<Vec<_>>());
        found.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        let before = self.frames.len();
        for Detection { probability, frame } in found {
            if probability > DETECTION_THRESHOLD
                && self.frames.len() < MOST_SPOTS
                && !self.has(&frame)
            {
                self.frames.push(frame);
            }
        }
        self.frames.len() > before
    }

    fn has(&self, frame: &Frame) -> bool {
        /// In digit heights. The centres of two numbers are always farther apart.
        const SAME_PLACE: f32 = 0.6;
        self.frames.iter().any(|known| {
            (known.centre - frame.centre).length() < SAME_PLACE * known.height()
                && known.has_height_like(frame.height())
        })
    }
}

/// A hash key under which near-duplicate regions collide. It quantises heights to a third of an
/// octave, and positions to a third of the height. The detector corrects larger errors than these.
fn roughly(frame: &Frame) -> [i32; 3] {
    let size = (frame.height().log2() * 3.0).round();
    let step = (size / 3.0).exp2() / 3.0;
    [size, frame.centre.x / step, frame.centre.y / step].map(|value| value as i32)
}
