//! [`str::parse`] for boards, goals and sizes.

use std::str::FromStr;

use super::cell::is_digits;
use super::{ReadError, Reader};
use crate::board::{Board, Goal, Size, SizeError};
use crate::puzzle::Target;

/// Exactly one board, in any form that [`Reader`] knows.
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::with_length(text.as_bytes(), text.len()).only()
    }
}

impl<R: std::io::Read> Reader<R> {
    /// Reads input that must hold exactly one board.
    pub fn only(mut self) -> Result<Board, ReadError> {
        let board = self
            .next()
            .unwrap_or_else(|| Err(ReadError::on_line(self.line, "there is no board left")))?;
        match self.next().transpose()? {
            Some(_) => Err(ReadError::on_line(self.line, "there is more than one board")),
            None => Ok(board),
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
