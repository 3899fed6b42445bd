//! The lenient parser for boards and puzzles. `docs/input.md` lists what it reads.
//!
//! | stage                             | where                                                |
//! |-----------------------------------|------------------------------------------------------|
//! | bytes to lines                    | `lines`, `encoding`                                  |
//! | lines to rows of cells and titles | `tokens`, with `split` and `cell`                    |
//! | rows to the text of one board     | `records`                                            |
//! | that text to cells in a rectangle | `forms`: a table of small recognisers, with examples |
//! | those cells to a board or a grid  | `layout`                                             |
//! | boards to starts and their goals  | `pairs`                                              |
//! | starts to puzzles                 | `puzzles`                                            |
//!
//! This file has [`Reader`], and `parse` implements `FromStr` on top of it.

mod cell;
mod encoding;
mod error;
#[cfg(test)]
mod examples;
mod forms;
mod layout;
mod lines;
mod pairs;
mod parse;
mod puzzles;
mod records;
mod split;
mod tokens;

use std::io::Read;

pub use error::ReadError;
use lines::Source;
use pairs::{Starts, is_usual, own_goal};
pub use puzzles::{Entry, Puzzles};
use records::Records;

use crate::board::{Board, Size};
use crate::puzzle::Target;

/// Reads boards the way people write them, one at a time and in constant memory: slash rows, grids,
/// arrays from code, flat lists, spreadsheets, course and benchmark files. There is no format to
/// choose. Text that fits two readings is an error, never a guess, and a bad board does not cost
/// those after it.
///
/// ```
/// let text = "1 2 3/4 _ 5\n\n3\n4 1 3\n0 2 6 # a comment\n7 5 8\n\ntray = [[1, 2], [2, 0]]";
/// let mut reader = taquin::Reader::new(text.as_bytes());
/// assert_eq!(reader.next().unwrap()?.to_string(), "1 2 3/4 0 5");
/// assert_eq!(reader.next().unwrap()?.to_string(), "4 1 3/0 2 6/7 5 8");
/// let error = reader.next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "line 8, column 18: tile 2 appears twice and 3 is missing");
/// # Ok::<(), taquin::ReadError>(())
/// ```
///
/// A board is yielded as soon as its end is certain, so the source may be a conversation. A source
/// that has nothing for a while may fail with [`std::io::ErrorKind::WouldBlock`]: the reader then
/// skips a look ahead that it can do without, or else sleeps for up to 10 ms and asks again. For
/// text that holds exactly one board, use [`str::parse`].
///
/// It yields only plain boards for [`crate::Goal::Last`] or for a goal that is given apart. For walls,
/// labels, and goals in the input, see [`Self::puzzles`].
pub struct Reader<R>(Starts<R>);

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("line", &self.0.line).finish_non_exhaustive()
    }
}

impl<R: Read> Reader<R> {
    /// Reads from `source`, which needs no buffering.
    pub fn new(source: R) -> Self {
        Self(Starts::new(Records::new(source, usize::MAX)))
    }

    /// Gives flat lists this size, and refuses boards of any other.
    #[must_use]
    pub fn with_size(mut self, size: Size) -> Self {
        self.0.records.size = Some(size);
        self
    }

    /// The line, from 1, on which the last board began.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// Reads input that must hold exactly one board.
    pub fn only(mut self) -> Result<Board, ReadError> {
        let board = self.next().unwrap_or_else(|| Err(ReadError::no_board(self.line())))?;
        match self.next().transpose()? {
            Some(_) => Err(ReadError::second_board(self.line())),
            None => Ok(board),
        }
    }

    /// Reads puzzles, with any walls and labels. They have this goal unless the input gives them
    /// another.
    ///
    /// ```
    /// let text = "A B =/C 0 D\n\nStart:\n1 2\n0 3\nGoal:\n1 ?\n? ?";
    /// let mut puzzles = taquin::Reader::new(text.as_bytes()).puzzles(Default::default());
    /// assert_eq!(puzzles.next().unwrap()?.puzzle.goal().to_string(), "A B =/C D 0");
    /// assert_eq!(puzzles.next().unwrap()?.puzzle.goal().to_string(), "1 ?/? ?");
    /// # Ok::<(), taquin::ReadError>(())
    /// ```
    pub fn puzzles(self, goal: Target) -> Puzzles<R> {
        Puzzles::new(self.0, goal)
    }

    /// Reads puzzles from input in which each board is followed by its goal. Titles may say that
    /// the goal comes first.
    pub fn pairs(mut self) -> Puzzles<R> {
        self.0.is_paired = true;
        self.puzzles(Target::default())
    }

    /// Reads input that must hold exactly one goal, written cell by cell. It may have `?`, walls,
    /// words, identical tiles and no gap.
    pub fn target(mut self) -> Result<Target, ReadError> {
        only_target(&mut self.0.records)
    }
}

impl<'a> Reader<&'a [u8]> {
    /// Like [`Self::new`], with a buffer no larger than the text.
    fn of_text(text: &'a str) -> Self {
        Self(Starts::new(Records::new(text.as_bytes(), text.len())))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        next_board(&mut self.0)
    }
}

fn next_board(starts: &mut Starts<Source>) -> Option<Result<Board, ReadError>> {
    Some(starts.next()?.and_then(|start| match start.goal {
        Some(goal) if !is_usual(&goal.target) => Err(goal.at.unexpected_goal()),
        _ => start.layout.board,
    }))
}

fn only_target(records: &mut Records<Source>) -> Result<Target, ReadError> {
    records.expects_labels = true;
    let goal = own_goal(records.next(None).ok_or_else(|| ReadError::no_board(1))?)?;
    match records.next(None).map(own_goal).transpose()? {
        Some(second) => Err(ReadError::second_board(second.at.line.number)),
        None => Ok(goal.target),
    }
}
