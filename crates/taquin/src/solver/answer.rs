//! What a solver has found out about a board.

use std::path::PathBuf;
use std::time::Duration;

use super::{Limit, ProofError};
use crate::board::{Board, BoardError, GoalError, IllegalMove, Metric, Move, Size, is_solvable};
use crate::method::Step;

/// What a solver has found out about a board: that it is impossible, or a solution and a lower
/// bound. A solution is missing only where it is too long to hold, or to find within a limit.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(super) board: Board,
    pub(super) metric: Metric,
    /// `None` for an impossible board.
    pub(super) lower_bound: Option<usize>,
    /// All of one length.
    pub(super) solutions: Vec<Vec<Move>>,
    pub(super) steps: Vec<Step>,
    pub(super) complete: bool,
    pub(super) limit: Option<Limit>,
    pub(super) nodes: u64,
    pub(super) time: Duration,
}

/// Why a solver cannot take on a board. An impossible board is an [`Answer`], not an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The rows given to [`crate::sliding_puzzle`] are not a board.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// A call that can only return a proven result met a limit.
    #[error("there is no proof: {0}")]
    Limit(#[from] Limit),
    /// The goal has another size.
    #[error(transparent)]
    Goal(#[from] GoalError),
    /// The moves to review are not legal.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// A proof was asked for in [`Metric::Multi`], on a size that has none.
    #[error("in multi-tile moves, proofs cover up to 12 cells and 4x4, and not {0}")]
    Unsupported(Size),
    /// A [`crate::Proof`] or a checkpoint was asked for in [`Metric::Multi`].
    #[error("checkpoints and proofs in pieces count slides, and not multi-tile moves")]
    SlidesOnly,
    /// The file of [`crate::Options::checkpoint`] cannot be used. It has not been touched.
    #[error("cannot use the checkpoint {}: {error}", .path.display())]
    #[non_exhaustive]
    Checkpoint {
        /// The file.
        path: PathBuf,
        /// Why.
        error: ProofError,
    },
}

impl Answer {
    pub(super) fn new(board: &Board, lower_bound: Option<usize>) -> Self {
        Self {
            board: board.clone(),
            metric: Metric::Single,
            lower_bound,
            solutions: Vec::new(),
            steps: Vec::new(),
            complete: lower_bound.is_none(),
            limit: None,
            nodes: 0,
            time: Duration::ZERO,
        }
    }

    /// Knows whether the board can be solved, and the plainest bound.
    pub(super) fn begin(board: &Board, goal: &Board, metric: Metric) -> Self {
        let bound = is_solvable(board, goal).then(|| metric.plain_bound(board, goal));
        Self { metric, ..Self::new(board, bound) }
    }

    /// Takes up to `most` shortest solutions. With `is_whole`, the search for them was not cut short.
    pub(super) fn list(&mut self, mut solutions: Vec<Vec<Move>>, most: usize, is_whole: bool) {
        solutions.sort_by(|a, b| a.iter().map(|m| m.letter()).cmp(b.iter().map(|m| m.letter())));
        self.complete = is_whole && solutions.len() <= most;
        solutions.truncate(most);
        self.solutions = solutions;
    }

    /// A wrong solution is a fault of ours, and must never reach the caller.
    pub(super) fn replayed(self, goal: &Board) -> Self {
        for moves in self.solutions() {
            let mut board = self.board.clone();
            let is_legal = moves.iter().all(|&slide| board.slide(slide).is_some());
            assert!(is_legal && board == *goal, "a solution of {:?} is wrong", self.board);
        }
        self
    }

    /// The board that was asked about.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whether the board can reach the goal. This is always known.
    pub fn is_solvable(&self) -> bool {
        self.lower_bound.is_some()
    }

    /// The best solution found, slide by slide.
    pub fn moves(&self) -> Option<&[Move]> {
        self.solutions().next()
    }

    /// What its lengths count.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The length of that solution.
    pub fn length(&self) -> Option<usize> {
        self.moves().map(|slides| self.metric.length(slides))
    }

    /// The tiles that it pushes.
    pub fn tiles(&self) -> Option<Vec<u16>> {
        self.board.clone().play(self.moves()?).ok()
    }

    /// In [`crate::Mode::Human`], that solution as explained steps.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Whether there is a solution, and it is proven that none is shorter.
    pub fn is_shortest(&self) -> bool {
        self.is_solvable() && self.length() == self.lower_bound
    }

    /// For a solvable board, a length that is proven to be needed.
    pub fn lower_bound(&self) -> Option<usize> {
        self.lower_bound
    }

    /// The solutions found: at most one, unless [`crate::Options::all`] asked for more.
    pub fn solutions(&self) -> impl ExactSizeIterator<Item = &[Move]> {
        self.solutions.iter().map(Vec::as_slice)
    }

    /// Whether [`Self::solutions`] is proven to be every shortest solution.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// The limit that ended the search before the proof that was asked for.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// The boards that the search generated.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time of the search, without building or loading tables.
    pub fn time(&self) -> Duration {
        self.time
    }
}
