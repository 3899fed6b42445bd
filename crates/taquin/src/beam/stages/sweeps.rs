//! The first stage, in which all tiles go towards home together, where time is short.
//!
//! The gap goes up and down the board in *sweeps*, each within a narrow strip of columns. On the way
//! down it lifts one tile of each row, and on the way up it lowers one. Between two rows it may run
//! sideways, to pick a tile that has far to go that way. A sweep meets each row once, so its best
//! path is found exactly, by dynamic programming over the rows (Viterbi's algorithm).
//!
//! In a *pass*, the strip crosses the board and comes back. The board is transposed between passes
//! whenever the other axis has more distance left, so the code sweeps only columns.
//!
//! A slide's *gain* is the fall in the square of its tile's distance from home, along that axis.
//! Squares give priority to the tiles that have furthest to go, so that none is left far behind.

use crate::beam::BeamSearch;
use crate::board::{Layout, Metric, Move, Size};
use crate::method::{Grid, Point, at};
use crate::platform::Simd;

/// The columns of a strip. Half as many make solutions 7% longer, and more gain nothing.
const STRIP: usize = 12;

/// The columns by which the strip shifts after each sweep. A tile that one sweep has moved is then
/// still within reach of the next few.
const SHIFT: usize = 3;

/// A score holds a column of the strip in so many low bits, which records where its path came from.
const COLUMN_BITS: u32 = 4;
const COLUMN_MASK: i32 = (1 << COLUMN_BITS) - 1;

/// The score of a column that the gap cannot be on.
const UNREACHABLE: i32 = i32::MIN / 2;

/// Multiples of this, modulo 1, spread evenly over the unit interval however many are taken.
const GOLDEN_RATIO: f32 = 0.618_034;

/// Sweeps end when tiles are this many steps from home on average, or when a move gains less than
/// this part of a step. From there, finishing lines does better.
const NEAR_HOME: f32 = 2.2;
const MIN_GAIN: f32 = 0.1;

/// Takes the tiles of `grid` near to home. Returns that board and the slides to it, unless a limit
/// comes first.
pub(super) fn sweep(job: &BeamSearch, grid: &Grid) -> Option<(Grid, Vec<Move>)> {
    // Finished rows and columns are left alone, but the gap needs two of each.
    let end = grid.end();
    let cells =
        itertools::iproduct!(0..end.row, 0..end.column).map(|(row, column)| at(row, column));
    let misplaced = cells.filter(|&cell| grid.home(cell) != cell);
    let start = misplaced
        .fold(at(end.row - 2, end.column - 2), |a, b| at(a.row.min(b.row), a.column.min(b.column)));
    let mut sweeper = Sweeper::new(grid, start, job.metric, job.simd);
    let (mut moves, mut distance) = (Vec::new(), sweeper.distances().iter().sum::<usize>());
    while distance as f32 > NEAR_HOME * sweeper.cells() as f32 {
        (job.may_finish)().then_some(())?;
        let (made, before) = (moves.len(), distance);
        // One pass may gain little merely because of its axis, so they are judged in pairs.
        sweeper.pass(&mut moves);
        sweeper.pass(&mut moves);
        distance = sweeper.distances().iter().sum();
        if (before as f32 - distance as f32) < MIN_GAIN * job.metric.length(&moves[made..]) as f32 {
            break;
        }
    }
    Some((sweeper.into_grid(job.layout.size), moves))
}

/// What it costs to go sideways, in units of gain.
#[derive(Clone, Copy)]
struct SideCosts {
    slide: i32,
    /// This is paid once for each run, which in the multi-tile metric adds two moves.
    run: i32,
}

impl SideCosts {
    /// The costs go with the mean distance along the axis, as gains do. The factors were tuned on
    /// uniform boards from 20×20 to 100×100.
    fn new(metric: Metric, mean_distance: f32) -> Self {
        let (slide, run) = match metric {
            Metric::Single => (2.0, 0.0),
            Metric::Multi => (0.6, 10.0),
        };
        Self { slide: (slide * mean_distance) as i32, run: (run * mean_distance) as i32 }
    }
}

/// The unfinished part of a board, in the form that sweeps work on.
struct Sweeper {
    metric: Metric,
    simd: Simd,
    rows: usize,
    columns: usize,
    /// By axis and cell, how many lines further on the tile's home is. The gap has 0. Each list has
    /// a strip's length to spare, so that a whole strip can be read from any row.
    offsets: [Vec<i16>; 2],
    /// The gap's row and column.
    gap: (usize, usize),
    is_transposed: bool,
    /// How many sweeps have been made.
    sweeps: usize,
    /// For each row of a sweep and each column that it may be left by, the column to enter it by.
    entries: Vec<[u8; STRIP]>,
}

impl Sweeper {
    /// Takes the cells of `grid` from `start` on, in both axes. Their tiles' homes must be among them.
    fn new(grid: &Grid, start: Point, metric: Metric, simd: Simd) -> Self {
        let (end, gap) = (grid.end(), grid.gap());
        let mut offsets = [Vec::new(), Vec::new()];
        for (row, column) in itertools::iproduct!(start.row..end.row, start.column..end.column) {
            let cell = at(row, column);
            let home = if cell == gap { cell } else { grid.home(cell) };
            offsets[0].push((home.row - row) as i16);
            offsets[1].push((home.column - column) as i16);
        }
        offsets.iter_mut().for_each(|offsets| offsets.extend([0; STRIP]));
        let from_start = |point: Point| {
            ((point.row - start.row) as usize, (point.column - start.column) as usize)
        };
        let ((rows, columns), gap) = (from_start(end), from_start(gap));
        Self {
            metric,
            simd,
            rows,
            columns,
            offsets,
            gap,
            is_transposed: false,
            sweeps: 0,
            entries: Vec::new(),
        }
    }

    /// The whole board of this size, whose other tiles are all at home.
    fn into_grid(mut self, size: Size) -> Grid {
        if self.is_transposed {
            self.transpose();
        }
        let (top, left) = (size.rows() - self.rows, size.columns() - self.columns);
        let mut homes: Vec<usize> = (0..size.cells()).collect();
        for (index, (row, column)) in
            itertools::iproduct!(top..size.rows(), left..size.columns()).enumerate()
        {
            let line = |line: usize, axis: usize| {
                line.wrapping_add_signed(self.offsets[axis][index].into())
            };
            homes[size.cell(row, column)] = size.cell(line(row, 0), line(column, 1));
        }
        let last = size.cells() - 1;
        homes[size.cell(top + self.gap.0, left + self.gap.1)] = last;
        Grid::new(Layout { size, home: last }, homes.into_iter())
    }

    fn cells(&self) -> usize {
        self.rows * self.columns
    }

    /// Each axis's share of the Manhattan distance.
    fn distances(&self) -> [usize; 2] {
        let sum = |offsets: &Vec<i16>| {
            offsets.iter().map(|offset| u32::from(offset.unsigned_abs())).sum::<u32>()
        };
        self.offsets.each_ref().map(|offsets| sum(offsets) as usize)
    }

    /// Makes a pass along the axis that has more distance left, and adds its slides to `moves`.
    fn pass(&mut self, moves: &mut Vec<Move>) {
        let [vertical, sideways] = self.distances();
        if sideways > vertical {
            self.transpose();
        }
        let costs =
            SideCosts::new(self.metric, vertical.max(sideways) as f32 / self.cells() as f32);
        let (flow, columns) = (self.flow(), self.columns);
        let most = flow.iter().copied().max().unwrap_or(0);
        // The first column of the strip, once its middle has gone so far to and fro.
        let strip_after = |way: usize| {
            let way = way % (2 * columns);
            let middle = way.min(2 * columns - way);
            middle.saturating_sub(STRIP / 2).min(columns.saturating_sub(STRIP))
        };
        for way in (self.gap.1..self.gap.1 + 2 * columns).step_by(SHIFT) {
            // A sweep covers the rows whose flow exceeds a level, taken from a low-discrepancy sequence.
            // So each boundary between rows is crossed about as often as its flow needs.
            self.sweeps += 1;
            let level = (self.sweeps as f32 * GOLDEN_RATIO).fract() * most as f32;
            let is_needed = |&flow: &i32| flow as f32 > level;
            let top = flow.iter().position(is_needed).unwrap_or(0);
            let bottom = flow.iter().rposition(is_needed).map_or(self.rows - 1, |row| row + 1);
            let last_row =
                if self.gap.0.abs_diff(top) > self.gap.0.abs_diff(bottom) { top } else { bottom };
            let strips = [way, way + SHIFT].map(strip_after);
            let exit = self.simd.run(
                #[inline(always)]
                || self.plan(last_row, strips, costs),
            );
            self.play(last_row, strips[0], exit, moves);
        }
    }

    /// For each row, how many tiles must go down across the boundary below it.
    fn flow(&self) -> Vec<i32> {
        let mut changes = vec![0; self.rows];
        for (row, offsets) in self.offsets[0][..self.cells()].chunks(self.columns).enumerate() {
            changes[row] += offsets.iter().filter(|&&offset| offset > 0).count() as i32;
            for &offset in offsets {
                changes[row.wrapping_add_signed(offset.into())] -= i32::from(offset > 0);
            }
        }
        let running_sum = |sum: &mut i32, change: i32| {
            *sum += change;
            Some(*sum)
        };
        changes.into_iter().scan(0, running_sum).collect()
    }

    fn transpose(&mut self) {
        let (rows, columns) = (self.rows, self.columns);
        for offsets in &mut self.offsets {
            let mut turned = Vec::with_capacity(offsets.len());
            for column in 0..columns {
                turned.extend((0..rows).map(|row| offsets[row * columns + column]));
            }
            turned.extend([0; STRIP]);
            *offsets = turned;
        }
        self.offsets.swap(0, 1);
        (self.rows, self.columns, self.gap) = (columns, rows, (self.gap.1, self.gap.0));
        self.is_transposed ^= true;
    }

    /// Finds the best path from the gap to `last_row` within the first strip, which ends within the
    /// second too. It fills `entries`, and returns the strip's column on which the path ends.
    #[inline(always)]
    fn plan(&mut self, last_row: usize, [first, next]: [usize; 2], costs: SideCosts) -> usize {
        let step = if last_row > self.gap.0 { 1 } else { -1 };
        let width = STRIP.min(self.columns);
        let read = |axis: usize, row: usize| -> [i32; STRIP] {
            let offsets = &self.offsets[axis][row * self.columns + first..][..STRIP];
            std::array::from_fn(|column| offsets[column].into())
        };
        // By column, the best gain with which the gap can enter the row.
        let mut scores = [UNREACHABLE; STRIP];
        scores[self.gap.1 - first] = 0;
        let mut row = self.gap.0;
        self.entries.clear();
        while row != last_row {
            let exits = run_sideways(scores, read(1, row), costs);
            self.entries.push(exits.map(|score| (score & COLUMN_MASK) as u8));
            row = row.wrapping_add_signed(step as isize);
            let offsets = read(0, row);
            // Only differences count, and taking off the first column's score keeps all from overflowing.
            scores = std::array::from_fn(|column| {
                let score = (exits[column] >> COLUMN_BITS) - (exits[0] >> COLUMN_BITS)
                    + gain(-step * offsets[column]);
                if column < width { score << COLUMN_BITS } else { UNREACHABLE }
            });
        }
        let shared = (0..width).filter(|column| (next..next + width).contains(&(first + column)));
        shared.max_by_key(|&column| scores[column]).expect("the strips overlap")
    }

    /// Plays the path that [`Self::plan`] has found, in the strip from column `first`.
    fn play(&mut self, last_row: usize, first: usize, end: usize, moves: &mut Vec<Move>) {
        // Follow the path backwards, and keep each row's exit in its first entry.
        let mut exit = end as u8;
        for entries in self.entries.iter_mut().rev() {
            (entries[0], exit) = (exit, entries[usize::from(exit)]);
        }
        let real = |slide: Move| if self.is_transposed { slide.transposed() } else { slide };
        let (onwards, step) =
            if last_row > self.gap.0 { (real(Move::Up), 1) } else { (real(Move::Down), -1) };
        let (left, right) = (real(Move::Left), real(Move::Right));
        let [down, across] = &mut self.offsets;
        let (mut gap, mut column) = (self.gap.0 * self.columns + self.gap.1, self.gap.1);
        for entries in &self.entries {
            let exit = first + usize::from(entries[0]);
            let (slide, side) = if exit > column { (left, 1) } else { (right, -1) };
            for _ in 0..exit.abs_diff(column) {
                let source = gap.wrapping_add_signed(side);
                (down[gap], across[gap]) = (down[source], across[source] + side as i16);
                moves.push(slide);
                gap = source;
            }
            let source = gap.wrapping_add_signed(step * self.columns as isize);
            (down[gap], across[gap]) = (down[source] + step as i16, across[source]);
            moves.push(onwards);
            (gap, column) = (source, exit);
        }
        (down[gap], across[gap], self.gap) = (0, 0, (last_row, column));
    }
}

/// The gain of a step by a tile whose home is so many lines further that way.
#[inline(always)]
fn gain(lines: i32) -> i32 {
    2 * lines - 1
}

/// From the scores with which the gap can enter a row, gives those with which it can leave it, each
/// with the column that it entered by. `offsets` are those of the row's tiles, sideways.
#[inline(always)]
fn run_sideways(scores: [i32; STRIP], offsets: [i32; STRIP], costs: SideCosts) -> [i32; STRIP] {
    let straight: [i32; STRIP] = std::array::from_fn(|column| scores[column] | column as i32);
    let net_gain = |lines: i32| (gain(lines) - costs.slide) << COLUMN_BITS;
    let (mut rightwards, mut leftwards) = (straight, straight);
    for column in 1..STRIP {
        rightwards[column] =
            straight[column].max(rightwards[column - 1] + net_gain(-offsets[column]));
        let column = STRIP - 1 - column;
        leftwards[column] = straight[column].max(leftwards[column + 1] + net_gain(offsets[column]));
    }
    std::array::from_fn(|column| {
        straight[column].max(rightwards[column].max(leftwards[column]) - (costs.run << COLUMN_BITS))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Random;

    #[test]
    fn passes_gain_and_end_on_the_board_that_their_slides_lead_to() {
        let mut random = Random::new(1);
        for ((rows, columns), metric) in
            itertools::iproduct!([(30, 30), (41, 13), (60, 5)], [Metric::Single, Metric::Multi])
        {
            let layout = Layout::of(rows, columns, rows * columns - 1);
            let goal = layout.goal_board();
            let mut board = random.solvable_board(&goal);
            let (grid, before) = (Grid::new(layout, board.homes(&goal)), board.manhattan(&goal));
            let mut sweeper = Sweeper::new(&grid, at(0, 0), metric, Simd::detect());
            let mut moves = Vec::new();
            (0..5).for_each(|_| sweeper.pass(&mut moves));
            board.play(&moves).unwrap();
            assert_eq!(sweeper.distances().iter().sum::<usize>(), board.manhattan(&goal));
            assert!(board.manhattan(&goal) < before);
            let (swept, replayed) =
                (sweeper.into_grid(layout.size), Grid::new(layout, board.homes(&goal)));
            assert!(swept.homes_from(at(0, 0)) == replayed.homes_from(at(0, 0)));
        }
    }
}
