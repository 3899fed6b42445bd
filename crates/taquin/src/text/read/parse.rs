//! [`str::parse`] for boards, grids, goals and sizes.

use std::str::FromStr;

use super::cell::is_digits;
use super::{ReadError, Reader};
use crate::board::{Board, Goal, Size, SizeError};
use crate::puzzle::{Grid, Target};

/// Exactly one board, in any form that [`Reader`] knows.
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::of_text(text).only()
    }
}

/// A name that [`Target::named`] knows, or cells as [`Reader::target`] reads them.
impl FromStr for Target {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::named(text).map_or_else(|| Reader::of_text(text).target(), Ok)
    }
}

/// Exactly one grid, in any form that [`Reader`] knows. Text that is a plain board reads as that
/// board, so the gap of `1 2/3 4` is its last cell.
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        match Reader::of_text(text).target()? {
            Target::Goal(Goal::Board(board)) => Ok(Self::from(&board)),
            Target::Grid(grid) => Ok(grid),
            _ => Err(ReadError::no_board(1)),
        }
    }
}

/// `last`, `first`, `snail`, `snake`, or a board.
impl FromStr for Goal {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        match Target::named(text) {
            Some(Target::Goal(goal)) => Ok(goal),
            _ => text.parse().map(Self::Board),
        }
    }
}

/// `4x4`, rows first.
impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or(SizeError::Syntax)?;
        let side = |text: &str| {
            is_digits(text).then(|| text.parse().unwrap_or(usize::MAX)).ok_or(SizeError::Syntax)
        };
        Self::new(side(rows.trim())?, side(columns.trim())?)
    }
}
