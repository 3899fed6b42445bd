//! The choice of a textbook search, and running it.

use std::fmt;
use std::ops::RangeInclusive;

use super::actions::Actions;
use super::best_first::{a_star, greedy};
use super::breadth_first::{bidirectional, breadth_first};
use super::depth_first::{ida_star, iterative_deepening};
use super::error::StudyError;
use super::heuristics::{Estimator, Heuristic, OwnFunction};
use super::problem::{Counts, Problem};
use super::result::SearchResult;
use super::tree::Recorder;
use crate::answer::{Answer, Findings};
use crate::board::{Board, Metric, is_solvable, names};
use crate::platform::Instant;
use crate::solver::{Options, Solver};

/// A recorded tree has at most this many cells in all its boards, which take 8 MB.
const MAX_RECORDED_CELLS: usize = 4_000_000;

/// A textbook search.
///
/// All of them generate successors in one order: the gap goes up, left, right, and down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Breadth-first search. It tests for the goal when it generates a board.
    Bfs,
    /// Breadth-first search from both ends, a whole layer at a time. The side with the smaller
    /// frontier goes next, and the start's side if they tie.
    Bidirectional,
    /// Iterative deepening, with the depth limits 0, 1, 2, …
    Iddfs,
    /// Greedy best-first search. It expands the least h, and of those the newest. It never returns
    /// to a board.
    Greedy,
    /// A*. It expands the least f, of those the least h, and of those the newest. It tests for the
    /// goal when it takes a board from the frontier, and reopens one that it finds a shorter way to.
    AStar,
    /// Iterative-deepening A*.
    IdaStar,
}

names!(Algorithm: Bfs "bfs", Bidirectional "bidirectional", Iddfs "iddfs", Greedy "greedy",
    AStar "astar", IdaStar "idastar");

impl Algorithm {
    /// Whether it uses a heuristic.
    pub fn is_informed(self) -> bool {
        self == Self::Greedy || self.takes_weight()
    }

    /// Whether it uses [`Search::weight`].
    pub fn takes_weight(self) -> bool {
        matches!(self, Self::AStar | Self::IdaStar)
    }
}

/// An algorithm with its settings, for [`Solver::search`]. It ignores those that it has no use for.
#[derive(Clone, Copy)]
#[must_use]
pub struct Search<'a> {
    algorithm: Algorithm,
    heuristic: Heuristic,
    own: Option<OwnFunction<'a>>,
    weight: f64,
    recorded_nodes: usize,
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("algorithm", &self.algorithm).finish_non_exhaustive()
    }
}

impl<'a> Search<'a> {
    /// The weights that are allowed. A larger one would change nothing but the rounding of f.
    pub const WEIGHTS: RangeInclusive<f64> = 0.0..=1e6;

    /// With the Manhattan distance, and the weight 1.
    pub fn new(algorithm: Algorithm) -> Self {
        let heuristic = Heuristic::Manhattan;
        Self { algorithm, heuristic, own: None, weight: 1.0, recorded_nodes: 0 }
    }

    /// Guides it by one of the textbook heuristics.
    pub fn heuristic(self, heuristic: Heuristic) -> Self {
        Self { heuristic, own: None, ..self }
    }

    /// Guides it by your own function, which must return finite numbers. Nothing shows that one to
    /// be admissible, so no solution counts as shortest.
    pub fn own_heuristic(self, function: &'a (dyn Fn(&Board) -> f64 + Sync)) -> Self {
        Self { own: Some(function), ..self }
    }

    /// Makes f = g + `weight` × h. Above 1, a solution may be up to that many times too long.
    pub fn weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    /// Keeps the first `nodes` nodes in [`SearchResult::tree`], up to four million cells in all.
    pub fn record(self, nodes: usize) -> Self {
        Self { recorded_nodes: nodes, ..self }
    }

    fn is_optimal(&self) -> bool {
        let is_admissible = self.own.is_none() && self.weight <= 1.0;
        !self.algorithm.is_informed() || self.algorithm.takes_weight() && is_admissible
    }

    /// See [`Solver::search`].
    pub(crate) fn run(
        &self,
        solver: &Solver,
        board: &Board,
        options: &Options,
    ) -> Result<SearchResult, StudyError> {
        // 1. Settle what needs no search.
        let (goal, budget) = (&options.goal.board(board.size())?, options.budget());
        if !Self::WEIGHTS.contains(&self.weight) {
            return Err(StudyError::Weight);
        }
        let unsearched = SearchResult {
            solvable: is_solvable(board, goal),
            moves: None,
            is_shortest: false,
            expanded: 0,
            generated: 0,
            frontier: 0,
            time: Default::default(),
            limit: None,
            tree: Vec::new(),
        };
        if !unsearched.solvable {
            return Ok(unsearched);
        }

        // 2. Prepare the heuristic.
        let estimator = match self.own {
            _ if !self.algorithm.is_informed() => Estimator::zero(goal),
            Some(function) => Estimator::own(function, goal),
            None => match Estimator::new(self.heuristic, goal, solver, budget) {
                Err(StudyError::Limit(limit)) => {
                    return Ok(SearchResult { limit: Some(limit), ..unsearched });
                }
                estimator => estimator?,
            },
        };

        // 3. Search.
        let room = MAX_RECORDED_CELLS / board.size().cells();
        let (recorder, start) = (Recorder::new(self.recorded_nodes.min(room)), Instant::now());
        let limits = (budget, &solver.engine.resources.memory);
        let actions = Actions::new(board.size());
        let mut problem = Problem::new([board, goal], &actions, estimator, recorder, limits);
        let found = match self.algorithm {
            Algorithm::Bfs => breadth_first(&mut problem),
            Algorithm::Bidirectional => bidirectional(&mut problem),
            Algorithm::Iddfs => iterative_deepening(&mut problem),
            Algorithm::Greedy => greedy(&mut problem),
            Algorithm::AStar => a_star(&mut problem, self.weight),
            Algorithm::IdaStar => ida_star(&mut problem, self.weight),
        };
        let (time, limit) = (start.elapsed(), found.as_ref().err().copied());
        if let Some(board) = problem.not_finite {
            return Err(StudyError::NotFinite(board));
        }

        // 4. Have the solution replayed, as every answer is.
        let solutions = Vec::from_iter(found);
        let findings = Findings { solutions, ..Findings::begin(board, goal, Metric::Single) };
        let moves = Answer::new(board, goal, Metric::Single, findings).moves().map(Vec::from);
        let Counts { expanded, generated, frontier } = problem.counts;
        let is_two_ended = self.algorithm == Algorithm::Bidirectional;
        Ok(SearchResult {
            solvable: true,
            is_shortest: moves.is_some() && self.is_optimal(),
            tree: problem.recorder.finish(moves.as_deref(), is_two_ended),
            moves,
            expanded,
            generated,
            frontier,
            time,
            limit,
        })
    }
}
