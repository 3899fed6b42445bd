//! How well the side of one tile continues into the side of another.

use itertools::{Itertools, iproduct};

use super::lattice::Lattice;
use super::statistics::mean;
use super::thumbnails::{Colour, difference, mean_colour, mean_square};
use crate::geometry::point;
use crate::pyramid::Image;

/// Samples along a side, and the share of it that they cover, short of any rounded corners.
const SAMPLES: usize = 32;
const COVERED: f32 = 0.9;
/// The gradient at a side is taken over this share of a tile.
const GRADIENT_DEPTH: f32 = 0.025;
/// How much of that gradient is carried on to the seam. Carrying it all the way adds more noise
/// than it takes away.
const EXTRAPOLATION: f32 = 0.15;
/// The squared errors of brightness and of hue that noise alone gives.
const BRIGHTNESS_NOISE: f32 = 6.0;
const HUE_NOISE: f32 = 2.0;
/// What slopes count for beside colours. Their costs vary less, so they are scaled up.
const SLOPE_WEIGHT: f32 = 1.5;

/// What a tile predicts just past one of its sides.
struct Side {
    colours: Vec<Colour>,
    blurred: Vec<Colour>,
    /// The changes of brightness along it.
    slopes: Vec<f32>,
}

/// For both axes, the cost of each tile lying just before each other: to its left, or above it. It
/// is relative to the best rival for either side, so it is negative only for "best buddies", sides
/// that prefer each other to all the rest. The gap costs nothing beside anything.
pub(super) struct Compatibility {
    count: usize,
    costs: [Vec<f32>; 2],
}

impl Compatibility {
    /// The sides are sampled this share of a tile inside them, to stay clear of borders.
    pub fn new(image: &Image, lattice: Lattice, gap: usize, inset: f32) -> Self {
        let count = lattice.size.cells();
        let costs = [0, 1].map(|axis| {
            let [starts, ends] = [-1.0, 1.0].map(|sign| sides(image, lattice, axis, sign, inset));
            let raw = iproduct!(&ends, &starts).map(|(end, start)| end.dissimilarity(start));
            let raw = raw.collect_vec();
            let relative = |(before, after): (usize, usize)| {
                if before == gap || after == gap {
                    return 0.0;
                }
                let rivals = || (0..count).filter(|other| ![gap, before, after].contains(other));
                let as_after = rivals().map(|other| raw[before * count + other]);
                let as_before = rivals().map(|other| raw[other * count + after]);
                let best_rivals = [as_after.reduce(f32::min), as_before.reduce(f32::min)];
                raw[before * count + after] - mean(best_rivals.into_iter().flatten())
            };
            iproduct!(0..count, 0..count).map(relative).collect()
        });
        Self { count, costs }
    }

    /// Axis 0 runs to the right and axis 1 down.
    #[inline]
    pub fn cost(&self, axis: usize, before: usize, after: usize) -> f32 {
        self.costs[axis][before * self.count + after]
    }

    /// The mean lead of each side's best partner over its rivals.
    pub fn decisiveness(&self) -> f32 {
        let lead = |(axis, before): (usize, usize)| {
            let others = (0..self.count).filter(|&after| after != before);
            -others.map(|after| self.cost(axis, before, after)).fold(0.0, f32::min)
        };
        mean(iproduct!(0..2, 0..self.count).map(lead))
    }
}

/// The same side of each tile: the first along an axis if `sign` is −1, and the last if it is 1.
fn sides(image: &Image, lattice: Lattice, axis: usize, sign: f32, inset: f32) -> Vec<Side> {
    let (to_image, pitch) = (lattice.to_image(), lattice.pitch());
    let level = image.level_for(0.5 * GRADIENT_DEPTH * pitch.x.min(pitch.y));
    let side = |cell: usize| {
        let colour = |along: f32, depth: f32| {
            let out = sign * (0.5 - depth);
            let (x, y) = if axis == 0 { (out, along) } else { (along, out) };
            let offset = point(x * lattice.fill.x, y * lattice.fill.y);
            level.sample(to_image.map(lattice.centre(cell) + offset))
        };
        let predicted = |sample: usize| -> Colour {
            let halves =
                [0.25, 0.75].map(|half| COVERED * ((sample as f32 + half) / SAMPLES as f32 - 0.5));
            let pairs =
                halves.map(|along| (colour(along, inset), colour(along, inset + GRADIENT_DEPTH)));
            std::array::from_fn(|at| {
                mean(
                    pairs.map(|(outer, inner)| outer[at] + EXTRAPOLATION * (outer[at] - inner[at])),
                )
            })
        };
        Side::new((0..SAMPLES).map(predicted).collect())
    };
    (0..lattice.size.cells()).map(side).collect()
}

impl Side {
    fn new(colours: Vec<Colour>) -> Self {
        /// Samples in a blurred one.
        const BLUR: usize = 5;
        let blurred = colours.windows(BLUR).step_by(BLUR / 2).map(mean_colour).collect();
        let slopes = colours.windows(3).map(|run| mean(run[2]) - mean(run[0])).collect();
        Self { colours, blurred, slopes }
    }

    /// Blurred colours still agree across a gutter, and slopes still agree across a bevel.
    fn dissimilarity(&self, other: &Self) -> f32 {
        let slope_cost = |(a, b): (&f32, &f32)| {
            ((BRIGHTNESS_NOISE + (a - b) * (a - b)) / (BRIGHTNESS_NOISE + a * a + b * b)).ln()
        };
        mean([
            colour_cost(&self.colours, &other.colours),
            colour_cost(&self.blurred, &other.blurred),
        ]) + SLOPE_WEIGHT * mean(self.slopes.iter().zip(&other.slopes).map(slope_cost))
    }
}

/// The negative log-likelihood of a seam under a Cauchy law, whose heavy tails let an outline cross
/// it at a slant. Hue changes more slowly than brightness, so it is judged apart.
fn colour_cost(one: &[Colour], other: &[Colour]) -> f32 {
    mean(one.iter().zip(other).map(|(&a, &b)| {
        let error = difference(a, b);
        let brightness = mean(error);
        let hue = mean_square(difference(error, [brightness; 3]));
        ((BRIGHTNESS_NOISE + brightness * brightness) * (HUE_NOISE + hue)).ln()
    }))
}
