//! The two networks. The *detector* is small, and says whether a number stands near a frame and
//! just where. The *classifier* is larger, and reads a number that is centred in its frame.

use std::sync::OnceLock;

use itertools::Itertools;

use super::network::{LayerKind, Network, Shape, sigmoid, softmax};
use super::patch::{CHANNELS, Frame, Window};
use crate::geometry::point;
use crate::pyramid::Image;

/// A network's input and layers.
pub(crate) struct Model {
    pub window: Window,
    layers: &'static [LayerKind],
}

const fn convolution(kernel: usize, stride: usize, channels: usize) -> LayerKind {
    LayerKind::Convolution { kernel, stride, channels }
}

/// The window is wide enough to show both digits of a number when centred on either, and to show
/// whether they are part of longer text. The four outputs are the logit that a number is there, the
/// x and y offsets to its centre, and the logarithm of its height over the frame's.
pub(crate) const DETECTOR: Model = Model {
    window: Window {
        shape: Shape { height: 16, width: 32, channels: CHANNELS },
        digit_height: 9.0,
    },
    layers: &[
        convolution(4, 2, 16),
        convolution(3, 2, 32),
        convolution(3, 2, 48),
        LayerKind::Dense(96),
        LayerKind::Dense(4),
    ],
};

/// The classifier's outputs are logits for the units digit, with one more for no number at all,
/// and then logits for the tens digit.
pub(crate) const NO_NUMBER: usize = 10;
pub(crate) const UNITS_OUTPUTS: usize = 11;

pub(crate) const CLASSIFIER: Model = Model {
    window: Window {
        shape: Shape { height: 24, width: 32, channels: CHANNELS },
        digit_height: 14.0,
    },
    layers: &[
        convolution(4, 2, 24),
        convolution(3, 2, 48),
        convolution(3, 1, 48),
        convolution(3, 2, 64),
        LayerKind::Dense(128),
        LayerKind::Dense(UNITS_OUTPUTS + 10),
    ],
};

impl Model {
    pub fn untrained(&self) -> Network {
        Network::new(self.window.shape, self.layers)
    }

    /// The outputs for each frame, one after another.
    fn run(&self, network: &Network, image: &Image, frames: &[Frame]) -> Vec<f32> {
        /// The unrolled inputs of this many patches stay in the second-level cache.
        const BATCH: usize = 16;
        let run_batch = |batch: &[Frame]| {
            let mut inputs = Vec::with_capacity(batch.len() * self.window.shape.len());
            batch.iter().for_each(|frame| self.window.extract(image, frame, &mut inputs));
            network.run(inputs)
        };
        frames.chunks(BATCH).flat_map(run_batch).collect()
    }
}

/// What the detector makes of a frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Detection {
    /// The probability that a number of one or two digits is there.
    pub probability: f32,
    /// Centred on that number, and of its height.
    pub frame: Frame,
}

pub(crate) fn detect(image: &Image, frames: &[Frame]) -> Vec<Detection> {
    static NETWORK: OnceLock<Network> = OnceLock::new();
    let network = NETWORK
        .get_or_init(|| DETECTOR.untrained().with_parameters(include_bytes!("detector.bin")));
    let outputs = DETECTOR.run(network, image, frames);
    let detection = |(frame, &[logit, x, y, log_scale]): (&Frame, &[f32; 4])| Detection {
        probability: sigmoid(logit),
        frame: frame.moved(point(x, y), log_scale.exp()),
    };
    frames.iter().zip(outputs.as_chunks().0).map(detection).collect()
}

/// The classifier's output for a frame. Its methods take and give tiles, where tile 0 is the gap
/// and stands both for a written 0 and for no number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Digits {
    /// The probability of each units digit, and last that of no number.
    units: [f32; UNITS_OUTPUTS],
    /// The probability of each tens digit, given that there is a number.
    tens: [f32; 10],
}

impl Digits {
    /// Surely no number.
    pub const BLANK: Self = {
        let mut units = [0.0; UNITS_OUTPUTS];
        units[NO_NUMBER] = 1.0;
        Self { units, tens: [0.0; 10] }
    };

    pub fn probability_of(&self, tile: usize) -> f32 {
        let written = self.units[tile % 10] * self.tens.get(tile / 10).unwrap_or(&0.0);
        if tile == 0 { written + self.probability_of_none() } else { written }
    }

    pub fn probability_of_none(&self) -> f32 {
        self.units[NO_NUMBER]
    }

    /// A tile and its probability.
    pub fn likeliest(&self) -> (usize, f32) {
        let largest =
            |values: &[f32]| values.iter().position_max_by(|a, b| a.total_cmp(b)).unwrap_or(0);
        let number = 10 * largest(&self.tens) + largest(&self.units[..NO_NUMBER]);
        let tile = if self.probability_of(number) > self.probability_of(0) { number } else { 0 };
        (tile, self.probability_of(tile))
    }

    /// The tile, if the classifier is firm about it.
    pub fn firm(&self) -> Option<usize> {
        const FIRM: f32 = 0.9;
        let (tile, probability) = self.likeliest();
        (probability >= FIRM).then_some(tile)
    }

    pub fn mean(self, other: Self) -> Self {
        Self {
            units: std::array::from_fn(|digit| self.units[digit].midpoint(other.units[digit])),
            tens: std::array::from_fn(|digit| self.tens[digit].midpoint(other.tens[digit])),
        }
    }
}

pub(crate) fn classify(image: &Image, frames: &[Frame]) -> Vec<Digits> {
    static NETWORK: OnceLock<Network> = OnceLock::new();
    let network = NETWORK
        .get_or_init(|| CLASSIFIER.untrained().with_parameters(include_bytes!("classifier.bin")));
    let digits = |outputs: &[f32; UNITS_OUTPUTS + 10]| {
        let mut digits = Digits::BLANK;
        digits.units.copy_from_slice(&outputs[..UNITS_OUTPUTS]);
        digits.tens.copy_from_slice(&outputs[UNITS_OUTPUTS..]);
        softmax(&mut digits.units);
        softmax(&mut digits.tens);
        digits
    };
    CLASSIFIER.run(network, image, frames).as_chunks().0.iter().map(digits).collect()
}
