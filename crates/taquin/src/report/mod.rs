//! Serialisation with serde, behind the `serde` feature. No other folder uses this one.
//!
//! A result (an answer, a hint, a review or a step) is written as a map by [`Report`], with the
//! fields of the command's JSON. A plain value, such as a board or a mode, is written as its text.

mod results;
mod study;
mod values;

use crate::answer::Answer;
use crate::coach::Review;
use crate::puzzle::{Cell, Puzzle};
use crate::text::Notation;

/// An [`Answer`], [`Hint`], [`Review`] or [`Step`], with a choice of how to serialise it.
///
/// The fields are those of the command's JSON, without the `board` that the command puts first.
/// Later versions may add fields. Each of those types also serialises by itself, as its report in
/// [`Notation::Tile`]. Letters and tiles are produced as they are written, so a long solution
/// takes no more memory. The report of a [`crate::Lesson`] has its words. The results of
/// [`crate::study`] have reports too.
///
/// ```
/// use taquin::{Notation, Report};
///
/// let answer = taquin::solve(&"0 1 2/4 5 3".parse()?)?;
/// assert_eq!(serde_json::to_value(&answer)?["moves"], "LLU");
/// assert_eq!(serde_json::to_value(Report::new(&answer, Notation::Gap))?["moves"], "RRD");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// [`Hint`]: crate::Hint
/// [`Step`]: crate::Step
#[derive(Debug)]
#[must_use]
pub struct Report<'a, T> {
    result: &'a T,
    notation: Notation,
    /// Whether an answer lists its steps. `None` lists them if there are any.
    steps: Option<bool>,
    /// Whether an answer lists its shortest solutions.
    solutions: bool,
    /// The number of the illegal move at which a review's moves end, and why it is illegal.
    illegal: Option<(usize, String)>,
    /// The puzzle whose labels stand for the numbers of tiles.
    labels: Option<&'a Puzzle>,
}

impl<'a, T> Report<'a, T> {
    /// Moves are written as [`Notation::letters`].
    pub fn new(result: &'a T, notation: Notation) -> Self {
        Self { result, notation, steps: None, solutions: false, illegal: None, labels: None }
    }

    /// Writes tiles by the labels of the puzzle that the result is about.
    pub fn with_labels(self, puzzle: &'a Puzzle) -> Self {
        Self { labels: Some(puzzle), ..self }
    }

    fn label(&self, tile: u16) -> Cell {
        self.labels.map_or(u32::from(tile).into(), |puzzle| puzzle.label(tile))
    }
}

impl Report<'_, Answer> {
    /// Whether a solution comes with `steps`. By default it does if it has any.
    pub fn with_steps(self, steps: bool) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Whether to add `solutions` and `complete`, which go with [`crate::Options::all`].
    pub fn with_solutions(self, solutions: bool) -> Self {
        Self { solutions, ..self }
    }
}

impl Report<'_, Review> {
    /// Says that the review covers only the [`crate::MovesError::legal_part`] of the moves. It
    /// takes the number of the illegal move and the reason, in the caller's words. The report is
    /// then neither `legal` nor `solved`.
    pub fn with_illegal_move(self, illegal: Option<(usize, String)>) -> Self {
        Self { illegal, ..self }
    }
}
