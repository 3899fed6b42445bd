//! Why a start and a goal are not a puzzle.

use super::grid::Cell;
use crate::board::{BoardError, GoalError};

/// Why a start and a goal are not a puzzle. A `cell` counts from 0, in reading order.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The start has only numbers, and they are not those that a named goal needs.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The goal has another size.
    #[error(transparent)]
    Goal(#[from] GoalError),
    /// Something is wrong on a cell of the start.
    #[error("{cause}")]
    #[non_exhaustive]
    Start {
        /// Where, unless it is about no one cell.
        cell: Option<usize>,
        /// What. The wording may change.
        cause: String,
    },
    /// The goal does not have the start's walls or tiles.
    #[error("the goal does not fit the board: {cause}")]
    #[non_exhaustive]
    Misfit {
        /// Where in the goal.
        cell: usize,
        /// What. The wording may change.
        cause: String,
    },
    /// It has walls, identical tiles or an open goal, and too many cells for those.
    #[error("with walls, identical tiles or an open goal, a puzzle has at most 4,096 cells")]
    TooLarge,
}

/// A cell in a sentence.
pub(crate) fn name(cell: &Cell) -> String {
    match cell {
        Cell::Gap => "the gap".into(),
        Cell::Wall => "a wall".into(),
        Cell::Any => "?".into(),
        _ => format!("tile {cell}"),
    }
}
