//! Numbers that stand in rows and columns. A lattice starts from three neighbours and grows outwards,
//! with its perspective fitted again at each step.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use itertools::{Itertools, iproduct};

use super::patch::Frame;
use crate::geometry::{Homography, Point, point};
use crate::hints::SIDES;

/// A row and a column. The lattice's first number is at (0, 0).
pub(super) type Place = (i32, i32);

/// How far apart neighbours may be, in digit heights: from lines of text to tiny labels on tiles.
const PITCHES: std::ops::Range<f32> = 1.05..20.0;

/// The tangent of the most that a row or column may be turned: 40°, for roll and perspective.
const STEEPEST: f32 = 0.84;

/// The cosine of the sharpest angle between rows and columns: 70°. Perspective gives less skew.
const MOST_SKEW: f32 = 0.34;

/// A stray number may stand nearer than the true neighbour, so this many are tried on each axis.
const NEIGHBOURS: usize = 2;

/// How far a number may be from its point, in cells, across and down. One digit set flush right
/// stands well off the centre of two, while numbers share their baseline.
const TOLERANCE: Point = point(0.3, 0.22);

/// The ridge penalty on the perspective terms of the homography, for errors measured in cells. It
/// keeps the fit nearly affine until the lattice has several rows.
const RIDGE: f64 = 0.3;

/// A lattice is dropped once its numbers are, on average, in this many fuller ones.
const USES_PER_NUMBER: usize = 2;

/// Reading a lattice takes milliseconds, so no more than this many are offered.
const MOST_LATTICES: usize = 10;

/// Numbers, each at its place.
#[derive(Clone)]
pub(super) struct Lattice {
    pub numbers: BTreeMap<Place, Frame>,
    /// From a column and a row to the image.
    pub to_image: Homography,
    /// The median height of a digit, in cells.
    digit_height: f32,
}

pub(super) fn as_point((row, column): Place) -> Point {
    point(column as f32, row as f32)
}

impl Lattice {
    /// Fits a lattice to numbers at known places. It fails if they all stand in one line.
    pub fn through(numbers: BTreeMap<Place, Frame>) -> Option<Self> {
        let origin = numbers.get(&(0, 0))?;
        let pairs =
            numbers.iter().map(|(&place, frame)| (as_point(place), frame.centre)).collect_vec();
        let neighbour = numbers.iter().find(|(place, _)| **place != (0, 0))?;
        let pitch = (neighbour.1.centre - origin.centre).length() / as_point(*neighbour.0).length();
        let to_image = Homography::fit(&pairs, RIDGE * f64::from(pitch * pitch))?;
        let in_cells = |(&place, frame): (&Place, &Frame)| {
            frame.height() / to_image.steps_at(as_point(place)).1.length()
        };
        let heights = numbers.iter().map(in_cells).sorted_by(f32::total_cmp).collect_vec();
        Some(Self { digit_height: heights[heights.len() / 2], numbers, to_image })
    }

    /// Where a number at this place would stand, and how it would be turned.
    pub fn expected(&self, place: Place) -> Frame {
        let (right, down) = self.to_image.steps_at(as_point(place));
        let down = down * self.digit_height;
        Frame {
            centre: self.to_image.map(as_point(place)),
            right: right.unit() * down.length(),
            down,
        }
    }

    /// Gives a test for numbers at this place: how far off one is, if it is near enough and of the
    /// right height.
    pub fn misfit_at(&self, place: Place) -> impl Fn(&Frame) -> Option<f32> {
        let (right, down) = self.to_image.steps_at(as_point(place));
        let cell = Frame { centre: self.to_image.map(as_point(place)), right, down };
        let height = down.length() * self.digit_height;
        move |number| {
            let offset = cell.offset_of(number.centre);
            let misfit = point(offset.x / TOLERANCE.x, offset.y / TOLERANCE.y).length();
            (misfit < 1.0 && number.has_height_like(height)).then_some(misfit)
        }
    }

    /// The empty places that touch a number, by a side or a corner. It reaches only as far from the
    /// first number as the largest board and the ring round that.
    pub fn frontier(&self) -> Vec<Place> {
        let around = |&(row, column): &Place| iproduct!(row - 1..=row + 1, column - 1..=column + 1);
        let is_in_reach =
            |&(row, column): &Place| row.abs().max(column.abs()) <= *SIDES.end() as i32;
        let places = self.numbers.keys().flat_map(around).filter(is_in_reach);
        places.filter(|place| !self.numbers.contains_key(place)).sorted().dedup().collect()
    }

    /// Adds numbers, and says whether there were any that it could be fitted to.
    pub fn extend(&mut self, more: Vec<(Place, Frame)>) -> bool {
        let numbers = || self.numbers.clone().into_iter().chain(more.iter().copied()).collect();
        let larger = if more.is_empty() { None } else { Self::through(numbers()) };
        larger.map(|larger| *self = larger).is_some()
    }

    fn grow(&mut self, spots: &[Frame]) {
        loop {
            let nearest = |place: Place| {
                let misfit = self.misfit_at(place);
                let near = spots.iter().filter_map(|spot| Some((misfit(spot)?, *spot)));
                Some((place, near.min_by(|a, b| a.0.total_cmp(&b.0))?.1))
            };
            if !self.extend(self.frontier().into_iter().filter_map(nearest).collect()) {
                return;
            }
        }
    }

    /// Each three numbers that could have seeded it: one, a neighbour in its row, and one in its
    /// column.
    fn seeds(&self) -> impl Iterator<Item = [Identity; 3]> {
        iproduct!(self.numbers.keys(), [-1, 1], [-1, 1]).filter_map(
            |(&(row, column), across, down)| {
                let number = |place| self.numbers.get(&place).map(identity);
                Some([
                    number((row, column))?,
                    number((row, column + across))?,
                    number((row + down, column))?,
                ])
            },
        )
    }

    /// A key that is equal for two lattices only if they hold the same detections.
    pub fn identity(&self) -> Vec<Identity> {
        self.numbers.values().map(identity).collect()
    }
}

/// A number is known by the exact bits of its centre.
type Identity = [u32; 2];

fn identity(number: &Frame) -> Identity {
    [number.centre.x.to_bits(), number.centre.y.to_bits()]
}

/// The lattices among these numbers that are worth reading, the fullest first.
pub(super) fn find(spots: &[Frame]) -> Vec<Lattice> {
    let mut lattices = Vec::new();
    let mut tried = HashSet::new();
    for spot in spots {
        let [in_row, in_column] =
            [point(1.0, 0.0), point(0.0, 1.0)].map(|axis| neighbours(spot, spots, axis));
        for (beside, below) in iproduct!(in_row, in_column) {
            let (across, down) = (beside.centre - spot.centre, below.centre - spot.centre);
            if across.unit().dot(down.unit()).abs() > MOST_SKEW
                || !tried.insert([spot, beside, below].map(identity))
            {
                continue;
            }
            let (column, row) = (across.x.signum() as i32, down.y.signum() as i32);
            let numbers = [((0, 0), *spot), ((0, column), *beside), ((row, 0), *below)];
            if let Some(mut lattice) = Lattice::through(numbers.into()) {
                lattice.grow(spots);
                tried.extend(lattice.seeds());
                lattices.push(lattice);
            }
        }
    }
    // Rank by the count of adjacent triples. It is low for a lattice that takes every second number
    // of a board, or that has strayed into text.
    lattices.sort_by_cached_key(|lattice| Reverse(lattice.seeds().count()));
    // A table of figures has many lattices, which must not crowd out a board beside it.
    let mut uses: HashMap<Identity, usize> = HashMap::new();
    lattices.retain(|lattice| {
        let numbers = lattice.identity();
        let used: usize = numbers.iter().filter_map(|number| uses.get(number)).sum();
        let is_fresh = used < USES_PER_NUMBER * numbers.len();
        for number in numbers.into_iter().filter(|_| is_fresh) {
            *uses.entry(number).or_default() += 1;
        }
        is_fresh
    });
    lattices.truncate(MOST_LATTICES);
    lattices
}

/// The nearest numbers of a like height that lie roughly along an axis, on either side.
fn neighbours<'a>(spot: &Frame, spots: &'a [Frame], axis: Point) -> Vec<&'a Frame> {
    let away = |other: &Frame| other.centre - spot.centre;
    let is_along = |other: &&Frame| {
        away(other).cross(axis).abs() < STEEPEST * away(other).dot(axis).abs()
            && other.has_height_like(spot.height())
            && PITCHES.contains(&(away(other).length() / spot.height()))
    };
    let nearer = |a: &&Frame, b: &&Frame| away(a).length().total_cmp(&away(b).length());
    spots.iter().filter(is_along).k_smallest_by(NEIGHBOURS, nearer).collect()
}
