//! Training examples: patches of generated scenes, with what each network should say of them.

use taquin::Size;

use super::chance::Chance;
use super::lettering::Fonts;
use super::scene::{Scene, Setting};
use crate::geometry::{Point, point};
use crate::numbers::models::{CLASSIFIER, DETECTOR};
use crate::numbers::patch::{Frame, Window};
use crate::numbers::regions::{Channel, stable_regions};
use crate::pyramid::Image;

pub(super) struct Example {
    pub patch: Vec<f32>,
    /// Nothing, where no number is there.
    pub truth: Option<Truth>,
}

#[derive(Clone, Copy)]
pub(super) struct Truth {
    pub number: u32,
    /// Of its centre, in the frame that the patch was taken from.
    pub offset: Point,
    /// Its height over that frame's.
    pub scale: f32,
}

fn truth_in(frame: &Frame, &(number, at): &(u32, Frame)) -> Truth {
    Truth { number, offset: frame.offset_of(at.centre), scale: at.height() / frame.height() }
}

/// Drawing a scene costs more than learning from it, so each number is shown to each network
/// several times, in different frames.
const FRAMES_PER_NUMBER: usize = 3;

/// One scene, as a source of examples.
pub(super) struct TrainingScene {
    scene: Scene,
    image: Image,
    /// Frames that the reader will meet and that have no number, in random order.
    without_number: Vec<Frame>,
}

impl TrainingScene {
    /// A small scene with random numbers: mostly those of the common sizes, and the rest up to 99.
    pub fn new(fonts: &Fonts, chance: &mut Chance) -> Self {
        let is_photo = chance.happens(0.35);
        let digit_height = chance.scale(if is_photo { 9.0 } else { 6.5 }, 24.0);
        let size = Size::new(4, 5).expect("it is a size");
        let limits: &[usize] = if chance.happens(0.12) { &[10] } else { &[10, 16, 25, 100, 100] };
        let tile = |_| {
            let limit = *chance.pick(limits);
            chance.index(1..limit) as u32
        };
        let mut tiles: Vec<u32> = (0..size.cells()).map(tile).collect();
        for _ in 0..2 {
            tiles[chance.index(0..size.cells())] = 0;
        }
        let margin = if is_photo { 0.5 } else { *chance.pick(&[1.0, 4.0]) };
        let scene = Scene::new(
            &Setting { size, tiles, digit_height, margin, is_photo },
            fonts,
            chance.seed(),
        );
        let mut lesson = Self { image: scene.image(), scene, without_number: Vec::new() };
        lesson.without_number = lesson.frames_without_number(chance);
        lesson
    }

    /// Stable regions, and the empty parts of cells.
    fn frames_without_number(&self, chance: &mut Chance) -> Vec<Frame> {
        const OF_EACH_KIND: usize = 40;
        let level = self.image.level_for(*chance.pick(&[1.0, 2.0, 2.0]));
        let mut frames: Vec<Frame> =
            stable_regions(level, Channel::Brightness).iter().map(|region| region.frame).collect();
        frames.retain(|frame| self.is_clear(frame));
        chance.shuffle(&mut frames);
        frames.truncate(OF_EACH_KIND);
        // One number's offset from another, taken from a third, leads to a gap or just off the board.
        for _ in 0..OF_EACH_KIND {
            let [from, to, start] = [(); 3].map(|()| chance.pick(&self.scene.numbers).1);
            let frame = Frame { centre: start.centre + to.centre - from.centre, ..start };
            frames.extend(
                Some(frame)
                    .filter(|frame| self.image.contains(frame.centre) && self.is_clear(frame)),
            );
        }
        chance.shuffle(&mut frames);
        frames
    }

    /// Whether no number is near enough to the centre of a frame, and to its size, to be meant by it.
    fn is_clear(&self, frame: &Frame) -> bool {
        self.scene.numbers.iter().map(|number| truth_in(frame, number)).all(
            |Truth { offset, scale, .. }| {
                offset.x.abs() > 1.3 || offset.y.abs() > 0.75 || !(0.45..2.1).contains(&scale)
            },
        )
    }

    fn example(&self, window: Window, frame: &Frame, truth: Option<Truth>) -> Example {
        let mut patch = Vec::with_capacity(window.shape.len());
        window.extract(&self.image, frame, &mut patch);
        Example { patch, truth }
    }

    /// The detector meets upright frames on single digits, and turned ones where a lattice expects a
    /// number.
    pub fn for_detector(&self, chance: &mut Chance) -> Vec<Example> {
        let mut examples = Vec::new();
        for (number, turn) in itertools::iproduct!(&self.scene.numbers, 0..FRAMES_PER_NUMBER) {
            let (value, exact) = *number;
            let scale = (0.05 + chance.jitter(0.45)).exp();
            let frame = if turn == 0 {
                let to_digit = if value > 9 { *chance.pick(&[-0.4, 0.4]) } else { 0.0 };
                let moved =
                    exact.moved(point(to_digit + chance.jitter(0.35), chance.jitter(0.2)), scale);
                Frame::upright(moved.centre, moved.height())
            } else {
                // The second look at a number starts much closer to it than the first.
                let error = *chance.pick(&[0.4, 1.0, 1.0]);
                exact.moved(point(chance.jitter(1.0), chance.jitter(0.6)) * error, scale)
            };
            let truth = truth_in(&frame, number);
            let distance = |other| truth_in(&frame, other).offset.length();
            let is_nearest =
                self.scene.numbers.iter().all(|other| distance(other) >= truth.offset.length());
            examples.extend(is_nearest.then(|| self.example(DETECTOR.window, &frame, Some(truth))));
        }
        examples.extend(
            self.without_number.iter().map(|frame| self.example(DETECTOR.window, frame, None)),
        );
        examples
    }

    /// The classifier meets frames that the detector has centred and the lattice has straightened,
    /// each with some error.
    pub fn for_classifier(&self, chance: &mut Chance) -> Vec<Example> {
        const WITHOUT_NUMBER: usize = 10;
        let mut examples = Vec::new();
        for (number, _) in itertools::iproduct!(&self.scene.numbers, 0..FRAMES_PER_NUMBER) {
            let moved = number
                .1
                .moved(point(chance.jitter(0.25), chance.jitter(0.18)), chance.jitter(0.28).exp());
            let roll = chance.jitter(0.2);
            let right = (moved.right + moved.down * roll) * chance.jitter(0.15).exp();
            let frame = Frame {
                right,
                down: moved.down - moved.right * (roll + chance.jitter(0.1)),
                ..moved
            };
            examples.push(self.example(CLASSIFIER.window, &frame, Some(truth_in(&frame, number))));
        }
        let without = self.without_number.iter().take(WITHOUT_NUMBER);
        examples.extend(without.map(|frame| self.example(CLASSIFIER.window, frame, None)));
        examples
    }
}
