//! Why a textbook search or a heuristic has no result.

use crate::board::{Board, GoalError, Size};
use crate::limits::Limit;

/// Why a search or a heuristic has no result. A search that meets a limit does have one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StudyError {
    /// The goal has another size.
    #[error(transparent)]
    Goal(#[from] GoalError),
    /// The solver has no pattern databases for this size.
    #[error("pattern databases cover up to 30 cells, and {0} has {cells}", cells = .0.cells())]
    NoPdb(Size),
    /// A limit came before the pattern databases were ready.
    #[error("the pattern databases are not ready: {0}")]
    Limit(#[from] Limit),
    /// The weight is negative, too large, or not a number.
    #[error("a weight is a number from 0 to 1,000,000")]
    Weight,
    /// The caller's heuristic gave infinity or NaN for this board.
    #[error("the heuristic's value for {0} is not a finite number")]
    NotFinite(Board),
}
