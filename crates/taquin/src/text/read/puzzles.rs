//! Puzzles from text, each with its goal.

use std::io::Read;
use std::str::FromStr;

use super::{ReadError, Reader};
use crate::puzzle::{Cell, Grid, Puzzle, Target};

/// A puzzle as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The start and its goal.
    pub puzzle: Puzzle,
    /// The line, from 1, on which the start began.
    pub line: usize,
    /// Whether the input gave the goal.
    pub has_own_goal: bool,
}

/// The puzzles in some text: see [`Reader::puzzles`] and [`Reader::pairs`].
#[derive(Debug)]
pub struct Puzzles<R> {
    reader: Reader<R>,
    goal: Option<Target>,
}

impl<R: Read> Reader<R> {
    /// Reads puzzles, which have this goal unless the input gives them another.
    pub fn puzzles(self, goal: Target) -> Puzzles<R> {
        Puzzles { reader: self, goal: Some(goal) }
    }

    /// Reads puzzles from input in which each board is followed by its goal.
    pub fn pairs(self) -> Puzzles<R> {
        Puzzles { reader: self, goal: None }
    }

    /// Reads input that must hold exactly one goal.
    pub fn target(self) -> Result<Target, ReadError> {
        self.only().map(Target::from)
    }
}

impl<R: Read> Puzzles<R> {
    /// Reads input that must hold exactly one puzzle.
    pub fn only(mut self) -> Result<Entry, ReadError> {
        let entry =
            self.next().unwrap_or_else(|| Err(ReadError::on_line(1, "there is no board")))?;
        match self.next().transpose()? {
            Some(next) => Err(ReadError::on_line(next.line, "there is more than one board")),
            None => Ok(entry),
        }
    }

    /// Once the input has ended: whether it looked like a start and a goal without titles.
    pub fn looks_like_a_pair(&self) -> bool {
        false
    }
}

impl<R: Read> Iterator for Puzzles<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (board, line) = (self.reader.next()?, self.reader.line());
        let goal = match self.goal.clone() {
            Some(goal) => Ok(goal),
            None => self.reader.next()?.map(Target::from),
        };
        Some(board.and_then(|board| {
            let puzzle = Puzzle::of_board(board, &goal?)
                .map_err(|error| ReadError::on_line(line, error.to_string()))?;
            Ok(Entry { puzzle, line, has_own_goal: self.goal.is_none() })
        }))
    }
}

impl FromStr for Target {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::named(text).map_or_else(|| text.parse::<Grid>().map(Self::from), Ok)
    }
}

impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        text.parse().map(|board: crate::board::Board| Self::from(&board)).or_else(|error| {
            let row = |row: &str| row.split_whitespace().map(Cell::new).collect();
            let rows: Option<Vec<Vec<Cell>>> = text.split_terminator('/').map(row).collect();
            rows.and_then(|rows| Self::from_rows(&rows).ok()).ok_or(error)
        })
    }
}
