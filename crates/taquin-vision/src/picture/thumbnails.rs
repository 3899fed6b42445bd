//! Small square images of the tiles of a lattice.

use itertools::iproduct;

use super::lattice::Lattice;
use super::statistics::mean;
use crate::geometry::{Point, point};
use crate::pyramid::Image;

/// Red, green and blue on a logarithmic scale, so that a change of light adds a constant. Mid-grey
/// is 0, and there one unit is one level of 255.
pub(super) type Colour = [f32; 3];

/// Which points of a tile are sampled.
#[derive(Clone, Copy)]
pub(super) struct Sampling {
    /// Samples along each side.
    pub side: usize,
    /// The share of the tile's width that they cover. Its rim has borders and rounded corners.
    pub window: f32,
}

/// A thumbnail for each cell, in reading order.
#[derive(Clone)]
pub(super) struct Thumbnails {
    pub samples: usize,
    pub colours: Vec<Colour>,
}

impl Sampling {
    pub fn samples(self) -> usize {
        self.side * self.side
    }

    /// Where a sample lies from the centre of its tile, in widths of the tile.
    pub fn offset(self, sample: usize) -> Point {
        let along = |index: usize| ((index as f32 + 0.5) / self.side as f32 - 0.5) * self.window;
        point(along(sample % self.side), along(sample / self.side))
    }
}

impl Thumbnails {
    /// Each sample is the mean of four, so that two images of different scale blur alike.
    pub fn new(image: &Image, lattice: Lattice, sampling: Sampling) -> Self {
        let (to_image, pitch) = (lattice.to_image(), lattice.pitch());
        let step = sampling.window / sampling.side as f32;
        let level = image.level_for(0.5 * step * (pitch.x * pitch.y).sqrt());
        let quarters = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
            .map(|(x, y)| point(x, y) * (0.25 * step));
        let offsets: Vec<[Point; 4]> = (0..sampling.samples())
            .map(|sample| quarters.map(|quarter| sampling.offset(sample) + quarter))
            .map(|four| four.map(|at| point(at.x * lattice.fill.x, at.y * lattice.fill.y)))
            .collect();
        let centres = (0..lattice.size.cells()).map(|cell| lattice.centre(cell));
        let colours = iproduct!(centres, &offsets).map(|(centre, offsets)| {
            let [a, b, c, d] = offsets.map(|offset| level.sample(to_image.map(centre + offset)));
            std::array::from_fn(|at| logarithmic(0.25 * (a[at] + b[at] + c[at] + d[at])))
        });
        Self { samples: sampling.samples(), colours: colours.collect() }
    }

    pub fn count(&self) -> usize {
        self.colours.len() / self.samples
    }

    pub fn of(&self, cell: usize) -> &[Colour] {
        &self.colours[cell * self.samples..][..self.samples]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Colour]> {
        self.colours.chunks_exact(self.samples)
    }

    /// The mean square of a thumbnail's departures from its mean colour. The outermost samples are
    /// left out, since a neighbour may stray into them.
    pub fn inner_variance(&self, cell: usize) -> f32 {
        let side = self.samples.isqrt();
        let rows = self.of(cell).chunks_exact(side).take(side - 1).skip(1);
        let inner: Vec<Colour> = rows.flat_map(|row| &row[1..side - 1]).copied().collect();
        let centre = mean_colour(&inner);
        mean(inner.iter().map(|&colour| mean_square(difference(colour, centre))))
    }
}

fn logarithmic(level: f32) -> f32 {
    /// It is added first, so that the noise of dark pixels is not blown up.
    const PEDESTAL: f32 = 96.0;
    const MID_GREY: f32 = 128.0 + PEDESTAL;
    MID_GREY * ((level + PEDESTAL) / MID_GREY).ln()
}

pub(super) fn mean_colour(colours: &[Colour]) -> Colour {
    std::array::from_fn(|channel| mean(colours.iter().map(|colour| colour[channel])))
}

pub(super) fn difference(a: Colour, b: Colour) -> Colour {
    std::array::from_fn(|channel| a[channel] - b[channel])
}

pub(super) fn mean_square([red, green, blue]: Colour) -> f32 {
    (red * red + green * green + blue * blue) / 3.0
}
