//! The textbook heuristics. None counts the gap, and all are admissible and consistent.

use std::sync::Arc;

use super::error::StudyError;
use crate::board::{Board, Metric, Symmetry, is_solvable, names};
use crate::limits::SearchBudget;
use crate::optimal;
use crate::solver::{Options, Solver};

/// A lower bound on the slides that a board needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// The tiles that are not home.
    Misplaced,
    /// The rows and columns between each tile and its home, added up.
    #[default]
    Manhattan,
    /// The Manhattan distance, and two slides for each tile that must leave its home row or column
    /// so that the others there can get into order.
    LinearConflict,
    /// The solver's smallest additive pattern databases, for up to 30 cells. They are the same
    /// whatever the cache holds, so that counts repeat. Up to 9 cells they are exact.
    Pdb,
}

names!(Heuristic: Misplaced "misplaced", Manhattan "manhattan", LinearConflict "linear-conflict",
    Pdb "pdb");

/// A heuristic that the caller has written.
pub(super) type OwnFunction<'a> = &'a (dyn Fn(&Board) -> f64 + Sync);

/// A row and a column.
type Point = [i32; 2];

/// Gives h-values towards one goal.
pub(super) struct Estimator<'a> {
    rule: Rule<'a>,
    /// By cell.
    points: Vec<Point>,
    /// By tile.
    homes: Vec<Point>,
}

enum Rule<'a> {
    /// For the uninformed searches.
    Zero,
    Misplaced,
    Manhattan,
    LinearConflict,
    Pdb(Arc<dyn optimal::Heuristic>, Symmetry<'a>),
    Own(OwnFunction<'a>),
}

impl Heuristic {
    /// All four, from the weakest.
    pub const ALL: &[Self] = &[Self::Misplaced, Self::Manhattan, Self::LinearConflict, Self::Pdb];

    /// See [`Solver::estimate`].
    pub(crate) fn of(
        self,
        solver: &Solver,
        board: &Board,
        options: &Options,
    ) -> Result<Option<usize>, StudyError> {
        let goal = options.goal.board(board.size())?;
        if self == Self::Pdb && !is_solvable(board, &goal) {
            return Ok(None);
        }
        Ok(Some(Estimator::new(self, &goal, solver, options.budget())?.estimate(board) as usize))
    }
}

impl<'a> Estimator<'a> {
    pub(super) fn new(
        heuristic: Heuristic,
        goal: &'a Board,
        solver: &Solver,
        budget: SearchBudget,
    ) -> Result<Self, StudyError> {
        let rule = match heuristic {
            Heuristic::Misplaced => Rule::Misplaced,
            Heuristic::Manhattan => Rule::Manhattan,
            Heuristic::LinearConflict => Rule::LinearConflict,
            // On a single row or column, the Manhattan distance is exact.
            Heuristic::Pdb if goal.size().is_line() => Rule::Manhattan,
            Heuristic::Pdb => {
                let pdbs = solver.engine.target(goal, Metric::Single).first_tier(budget)?;
                Rule::Pdb(pdbs.ok_or(StudyError::NoPdb(goal.size()))?, Symmetry::new(goal))
            }
        };
        Ok(Self::with_rule(rule, goal))
    }

    pub(super) fn zero(goal: &Board) -> Self {
        Self::with_rule(Rule::Zero, goal)
    }

    pub(super) fn own(function: OwnFunction<'a>, goal: &Board) -> Self {
        Self::with_rule(Rule::Own(function), goal)
    }

    fn with_rule(rule: Rule<'a>, goal: &Board) -> Self {
        let point = |cell| <[usize; 2]>::from(goal.size().locate(cell)).map(|line| line as i32);
        let points = (0..goal.size().cells()).map(point).collect();
        Self { rule, points, homes: goal.places().into_iter().map(point).collect() }
    }

    pub(super) fn is_informed(&self) -> bool {
        !matches!(self.rule, Rule::Zero)
    }

    pub(super) fn is_own(&self) -> bool {
        matches!(self.rule, Rule::Own(_))
    }

    #[inline(never)]
    pub(super) fn estimate(&self, board: &Board) -> f64 {
        let tiles = board.cells().iter().enumerate().filter(|&(_, &tile)| tile != 0);
        let distances = tiles.map(|(cell, &tile)| self.distance(tile, cell));
        match &self.rule {
            Rule::Zero => 0.0,
            Rule::Misplaced => distances.filter(|&distance| distance != 0).count() as f64,
            Rule::Manhattan => distances.map(f64::from).sum(),
            Rule::LinearConflict => {
                distances.map(f64::from).sum::<f64>() + 2.0 * self.tiles_in_the_way(board) as f64
            }
            Rule::Pdb(pdbs, symmetry) => pdbs.estimate(&symmetry.homes(board)) as f64,
            Rule::Own(function) => function(board),
        }
    }

    /// [`Self::estimate`] of a board on which a tile has just slid from one cell to another, given the
    /// estimate from before. The two plainest heuristics are sums over tiles, so one term changes.
    #[inline(always)]
    pub(super) fn update(&self, before: f64, board: &Board, tile: u16, cells: [usize; 2]) -> f64 {
        let [old, new] = [self.distance(tile, cells[0]), self.distance(tile, cells[1])];
        if let Rule::Manhattan = self.rule {
            before + f64::from(new - old)
        } else if let Rule::Misplaced = self.rule {
            before + f64::from(new.min(1) - old.min(1))
        } else {
            self.estimate(board)
        }
    }

    /// From a cell to a tile's home.
    #[inline(always)]
    fn distance(&self, tile: u16, cell: usize) -> i32 {
        let (point, home) = (self.points[cell], self.homes[usize::from(tile)]);
        (point[0] - home[0]).abs() + (point[1] - home[1]).abs()
    }

    /// The fewest tiles that must leave their home row, and likewise their home column, so that no
    /// two which stay are in the wrong order (Hansson, Mayer and Yung, 1992). Counting two slides for
    /// each *pair* in the wrong order would overestimate.
    fn tiles_in_the_way(&self, board: &Board) -> usize {
        let (size, mut count) = (board.size(), 0);
        // Those that stay are a longest increasing subsequence. This holds the least value with
        // which one of each length can end.
        let mut least_ends = Vec::new();
        for (axis, lines, length, line_step, step) in [
            (0, size.rows(), size.columns(), size.columns(), 1),
            (1, size.columns(), size.rows(), 1, size.columns()),
        ] {
            for line in 0..lines {
                let tiles = (0..length).map(|index| board.cells()[line * line_step + index * step]);
                let homes = tiles.filter(|&tile| tile != 0).map(|tile| self.homes[tile as usize]);
                least_ends.clear();
                for place in homes.filter(|home| home[axis] as usize == line).map(|h| h[1 - axis]) {
                    match least_ends.iter_mut().find(|end| **end > place) {
                        Some(end) => (*end, count) = (place, count + 1),
                        None => least_ends.push(place),
                    }
                }
            }
        }
        count
    }
}
