//! From what each cell seems to say, to a board. Costs and evidence are natural logarithms of odds.

use itertools::{Itertools, iproduct};
use taquin::Size;

use super::cells::Cells;
use super::lattice::{Place, as_point};
use super::models::Digits;
use crate::assignment::Assignment;
use crate::geometry::rectangle;
use crate::{Hints, Reading};

/// A floor under every probability, since the classifier is confidently wrong about this often.
const LEAST_PROBABILITY: f32 = 1e-4;

/// The probability that a place beside a board has some one given number, such as a move count.
const STRAY_NUMBER: f32 = 0.002;

/// How much less likely a board is to show its highest number, as in a numbered picture that lacks
/// some other piece, than to have its gap in place of that.
const HIGHEST_NUMBER: f32 = 0.01;

/// A tile is taken to be absent only if every cell is this unlikely to show it.
const ABSENT: f32 = 0.01;

/// A cell is uncertain if a board with another tile there costs less than this much more: 400 to 1.
const LEAST_MARGIN: f32 = 6.0;

/// The share of cells whose likeliest reading must be the tile that they are assigned. The stricter
/// share is for a rectangle that has other numbers beside it or is only two cells thick.
const LEAST_AGREEMENT: f32 = 0.75;
const LEAST_AGREEMENT_AMONG_NUMBERS: f32 = 0.92;

/// Up to this many cells, a permutation turns up by chance in other text, so it must be flawless.
const TINY: usize = 6;

/// Only this many rectangles of a lattice are solved exactly, those with the best estimates.
const RECTANGLES_SOLVED: usize = 4;

/// A board that some cells may show.
pub(super) struct Candidate {
    pub reading: Reading,
    /// The log odds of this board against there being no board in its place.
    pub evidence: f32,
    /// In pixels.
    pub digit_height: f32,
}

impl Candidate {
    pub fn is_tiny(&self) -> bool {
        self.reading.tiles.len() <= TINY
    }

    /// Whether it is certain enough to end the search, with the remaining passes left out.
    pub fn is_beyond_doubt(&self) -> bool {
        !self.is_tiny() && self.reading.uncertain.is_empty()
    }

    pub fn is_solved(&self) -> bool {
        self.reading.tiles.iter().dropping_back(1).zip(1..).all(|(&tile, home)| tile == home)
    }

    /// Whether either one has the other's centre inside it.
    pub fn overlaps(&self, other: &Self) -> bool {
        let covers = |outer: &Reading, inner: &Reading| {
            let centre = (inner.corners[0] + inner.corners[2]) * 0.5;
            let mut sides = outer.corners.iter().circular_tuple_windows();
            sides.all(|(&from, &to)| (to - from).cross(centre - from) > 0.0)
        };
        covers(&self.reading, &other.reading) || covers(&other.reading, &self.reading)
    }
}

/// The rectangle of cells that has the most evidence for a board, if it is a believable one.
pub(super) fn best_in(cells: &Cells, hints: &Hints) -> Option<Candidate> {
    let (top, bottom) = cells.digits.keys().map(|place| place.0).minmax().into_option()?;
    let (left, right) = cells.digits.keys().map(|place| place.1).minmax().into_option()?;
    // The outermost cells are blank, and no board has a blank row or column.
    let placements = |size: Size| {
        let corners = iproduct!(
            top + 1..=bottom - size.rows() as i32,
            left + 1..=right - size.columns() as i32
        );
        corners.map(move |top_left| Area { cells, top_left, size })
    };
    let estimated = hints.sizes().flat_map(placements).map(|area| (area.rough_evidence(), area));
    let (evidence, area, assignment) = estimated
        .k_largest_by(RECTANGLES_SOLVED, |a, b| a.0.total_cmp(&b.0))
        .map(|(_, area)| {
            let assignment = area.assign();
            (area.cost_as_no_board() - assignment.total(), area, assignment)
        })
        .max_by(|a, b| a.0.total_cmp(&b.0))?;
    let reading = area.reading(&assignment);
    let is_board = evidence > 0.0 && area.is_believable(&reading);
    is_board.then_some(Candidate { reading, evidence, digit_height: cells.digit_height })
}

/// The reading of cells that are known to be a board.
pub(super) fn whole(cells: &Cells, size: Size) -> Reading {
    let area = Area { cells, top_left: (0, 0), size };
    area.reading(&area.assign())
}

/// A rectangle of cells.
struct Area<'a> {
    cells: &'a Cells,
    top_left: Place,
    size: Size,
}

impl Area<'_> {
    /// Rows and columns count from the top left, and may lie outside.
    fn at(&self, row: i32, column: i32) -> &Digits {
        self.cells
            .digits
            .get(&(self.top_left.0 + row, self.top_left.1 + column))
            .unwrap_or(&Digits::BLANK)
    }

    /// In reading order.
    fn digits(&self) -> impl Iterator<Item = &Digits> {
        let places = iproduct!(0..self.size.rows() as i32, 0..self.size.columns() as i32);
        places.map(|(row, column)| self.at(row, column))
    }

    fn cost(&self, digits: &Digits, tile: usize) -> f32 {
        let highest =
            if tile == 0 { HIGHEST_NUMBER * digits.probability_of(self.size.cells()) } else { 0.0 };
        -(digits.probability_of(tile) + highest + LEAST_PROBABILITY).ln()
    }

    fn assign(&self) -> Assignment {
        let digits = self.digits().collect_vec();
        Assignment::new(digits.len(), |cell, tile| self.cost(digits[cell], tile))
    }

    /// The negative log-likelihood of these cells as blanks and stray numbers, less ln n!, which is
    /// the prior cost of any one order of n tiles. Taking off the cost of an assignment then gives
    /// the evidence for that board.
    fn cost_as_no_board(&self) -> f32 {
        let cost = |(digits, count): (&Digits, u8)| {
            -(digits.probability_of_none() + STRAY_NUMBER).ln() - f32::from(count).ln()
        };
        self.digits().zip(1..).map(cost).sum()
    }

    /// A quick estimate of the evidence, in which each cell has only its likeliest reading.
    fn rough_evidence(&self) -> f32 {
        let mut best = vec![LEAST_PROBABILITY; self.size.cells()];
        for (tile, probability) in self.digits().map(Digits::likeliest) {
            if let Some(best) = best.get_mut(tile) {
                *best = best.max(probability);
            }
        }
        self.cost_as_no_board() + best.iter().map(|probability| probability.ln()).sum::<f32>()
    }

    fn reading(&self, assignment: &Assignment) -> Reading {
        let firm = self.digits().map(Digits::firm).collect_vec();
        let mut margins = assignment.margins(|a, b| a != b);
        let mut tiles = assignment.labels.clone();
        // Where the highest number is there and one cell is blank, some other number is absent.
        let only =
            |tile: usize| firm.iter().positions(|&read| read == Some(tile)).exactly_one().ok();
        if let (Some(highest), Some(blank)) = (only(tiles.len()), only(0))
            && let (0, absent) | (absent, 0) = (tiles[highest], tiles[blank])
            && self.digits().all(|digits| digits.probability_of(absent) < ABSENT)
        {
            (margins[highest], margins[blank]) = (f32::INFINITY, f32::INFINITY);
            (tiles[highest], tiles[blank]) = (tiles.len(), 0);
        }
        let is_doubtful = |&cell: &usize| {
            margins[cell] < LEAST_MARGIN || firm[cell].is_some_and(|read| read != tiles[cell])
        };

        let outline = rectangle(self.size.columns() as f32, self.size.rows() as f32);
        let first_corner = as_point(self.top_left) - as_point((1, 1)) * 0.5;
        Reading {
            size: self.size,
            corners: outline.map(|corner| self.cells.to_image.map(first_corner + corner)),
            uncertain: (0..tiles.len()).filter(is_doubtful).collect(),
            tiles: tiles.into_iter().map(|tile| tile as u32).collect(),
            goal: None,
        }
    }

    /// Whether this is a board, and not a table, a keypad or part of a calendar.
    fn is_believable(&self, reading: &Reading) -> bool {
        let (rows, columns, count) =
            (self.size.rows() as i32, self.size.columns() as i32, self.size.cells());
        let agrees = |&(digits, &tile): &(&Digits, &u32)| digits.likeliest().0 == tile as usize;
        let agreeing = self.digits().zip(&reading.tiles).filter(agrees).count();
        let beside = iproduct!(0..rows, [-1, columns]).chain(iproduct!([-1, rows], 0..columns));
        let beside = beside
            .filter_map(|(row, column)| self.at(row, column).firm())
            .filter(|&number| number != 0)
            .collect_vec();
        // With the highest number allowed in place of any other, many more rectangles pass by chance.
        if count <= TINY || reading.tiles.contains(&(count as u32)) {
            return agreeing == count && reading.uncertain.is_empty() && beside.is_empty();
        }
        // The numbers that one more row or column would bring.
        let next_numbers = count..count + rows.max(columns) as usize;
        let goes_on = beside.iter().filter(|number| next_numbers.contains(number)).count() > 1;
        let read = self.digits().map(|digits| digits.likeliest().0).collect_vec();
        let counts_up = read.chunks(columns as usize).all(|row| {
            row.iter().filter(|&&number| number != 0).tuple_windows().all(|(&a, &b)| b == a + 1)
        });
        // A gap may show grain or a pattern, so it is enough that it shows no number for sure.
        let blanks = self.digits().filter(|digits| digits.firm() == Some(0)).count();
        let is_unclear_gap =
            |(digits, &tile): (&Digits, &u32)| tile == 0 && digits.firm().is_none();
        let has_one_gap =
            blanks == 1 || blanks == 0 && self.digits().zip(&reading.tiles).any(is_unclear_gap);
        // Among other numbers, such as a sudoku's, some rectangle is always nearly a permutation,
        // and most often a thin one. A board may have labels along two sides, but no more.
        let is_among_numbers = beside.len() >= rows.min(columns) as usize;
        let is_surrounded = beside.len() > (rows + columns) as usize;
        let least_agreement = if is_among_numbers || rows.min(columns) == 2 {
            LEAST_AGREEMENT_AMONG_NUMBERS
        } else {
            LEAST_AGREEMENT
        };
        let is_mostly_certain = 2 * reading.uncertain.len() < count;
        agreeing as f32 >= least_agreement * count as f32
            && is_mostly_certain
            && !goes_on
            && !is_surrounded
            && (has_one_gap || !counts_up)
    }
}
