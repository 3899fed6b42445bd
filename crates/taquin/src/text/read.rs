//! Slash rows and nested lists, one board a line.

use std::io::{BufRead, BufReader, Read};
use std::str::FromStr;

use crate::board::{Board, Goal, Size, SizeError};

/// Why some text is not a board, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ReadError {
    line: usize,
    message: String,
}

impl ReadError {
    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// Reads boards one at a time. A bad one does not cost those after it.
pub struct Reader<R> {
    lines: std::io::Split<BufReader<R>>,
    line: usize,
}

impl<R: Read> Reader<R> {
    /// Reads from `source`.
    pub fn new(source: R) -> Self {
        Self { lines: BufReader::new(source).split(b'\n'), line: 0 }
    }

    /// The line of the last board, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let bytes = self.lines.next()?.ok()?;
            self.line += 1;
            let text = String::from_utf8_lossy(&bytes);
            if !text.trim().is_empty() {
                return Some(text.parse().map_err(|error| ReadError { line: self.line, ..error }));
            }
        }
    }
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let fail = |message| ReadError { line: 1, message };
        let mut rows = Vec::new();
        for row in text.split(['/', ']']) {
            let words = row.split([' ', ',', '[', '\r']).filter(|word| !word.is_empty());
            let number =
                |word: &str| word.parse().map_err(|_| fail(format!("{word:?} is not a tile")));
            rows.push(words.map(number).collect::<Result<Vec<i64>, _>>()?);
        }
        rows.retain(|row| !row.is_empty());
        Self::from_rows(&rows).map_err(|error| fail(error.to_string()))
    }
}

/// `last`, `first`, `snail`, or a board.
impl FromStr for Goal {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        match Self::NAMED.into_iter().find(|(name, _)| text.eq_ignore_ascii_case(name)) {
            Some((_, goal)) => Ok(goal),
            None => text.parse().map(Self::Board),
        }
    }
}

/// `4x4`, rows first.
impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or(SizeError::Syntax)?;
        let side = |text: &str| text.trim().parse().map_err(|_| SizeError::Syntax);
        Self::new(side(rows)?, side(columns)?)
    }
}
