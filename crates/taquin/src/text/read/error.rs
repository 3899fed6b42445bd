//! Places in the input, and what is wrong there.

use std::sync::Arc;

use crate::board::{BoardError, Size, SizeError};
use crate::text::{abridge, escape};

/// The characters that an excerpt shows on each side of an error, so that it fits 80 columns.
const CONTEXT: usize = 36;

pub(super) struct Line {
    /// From 1.
    pub(super) number: usize,
    pub(super) text: String,
}

/// A range of bytes in a line. Spans share their line, so that an error can show it.
#[derive(Clone)]
pub(super) struct Span {
    pub(super) line: Arc<Line>,
    start: u32,
    end: u32,
}

impl Span {
    pub(super) fn whole(line: Line) -> Self {
        Self { start: 0, end: line.text.len() as u32, line: Arc::new(line) }
    }

    pub(super) fn text(&self) -> &str {
        &self.line.text[self.start as usize..self.end as usize]
    }

    /// The place of `part`, which is a slice of this line.
    pub(super) fn part(&self, part: &str) -> Self {
        let start = (part.as_ptr().addr() - self.line.text.as_ptr().addr()) as u32;
        Self { line: self.line.clone(), start, end: start + part.len() as u32 }
    }

    /// What follows it on its line.
    pub(super) fn rest_of_line(&self) -> &str {
        &self.line.text[self.end as usize..]
    }

    /// How many characters of the line come before it.
    pub(super) fn start_column(&self) -> usize {
        self.line.text[..self.start as usize].chars().count()
    }

    /// How many characters of the line come before its end.
    pub(super) fn end_column(&self) -> usize {
        self.line.text[..self.end as usize].chars().count()
    }

    pub(super) fn error(&self, message: impl Into<String>) -> ReadError {
        let (line, column) = (self.line.number, self.start_column() + 1);
        let (message, excerpt) = (message.into(), self.excerpt());
        ReadError { line, column, message, excerpt, sizes: Vec::new(), found_goal: false }
    }

    pub(super) fn too_large(&self) -> ReadError {
        self.error(SizeError::TooLarge.to_string())
    }

    pub(super) fn miscount(&self, size: Size, found: usize) -> ReadError {
        self.error(BoardError::Count { size, found }.to_string())
    }

    /// The error for cells that are a board in each of several `sizes`.
    pub(super) fn ambiguous(&self, cause: &str, sizes: Vec<Size>, remedy: &str) -> ReadError {
        let names: Vec<String> = sizes.iter().map(Size::to_string).collect();
        ReadError { sizes, ..self.error(format!("{cause} ({}): {remedy}", names.join(" or "))) }
    }

    pub(super) fn unexpected_goal(&self) -> ReadError {
        ReadError { found_goal: true, ..self.error("a goal cannot be read from here") }
    }

    /// The text round this span, and a line of `^` below the span itself.
    fn excerpt(&self) -> String {
        if self.line.text.is_empty() {
            return String::new();
        }
        let (before, after) = self.line.text.split_at(self.start as usize);
        let hidden = before.chars().count().saturating_sub(CONTEXT);
        let mut shown = String::from(if hidden > 0 { "…" } else { "" });
        shown.extend(before.chars().skip(hidden).map(escape));
        let indent = " ".repeat(shown.chars().count());
        let marked: String = self.text().chars().take(CONTEXT).map(escape).collect();
        shown += &abridge(after, CONTEXT);
        format!("{}\n{indent}{}", shown.trim_end(), "^".repeat(marked.chars().count().max(1)))
    }
}

/// Why some text is not a board, and where. Control characters in it are escaped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct ReadError {
    line: usize,
    column: usize,
    message: String,
    excerpt: String,
    sizes: Vec<Size>,
    found_goal: bool,
}

impl ReadError {
    pub(super) fn on_line(number: usize, message: impl Into<String>) -> Self {
        Span::whole(Line { number, text: String::new() }).error(message)
    }

    pub(super) fn no_board(line: usize) -> Self {
        Self::on_line(line, "there is no board left")
    }

    pub(super) fn second_board(line: usize) -> Self {
        Self::on_line(line, "there is more than one board")
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Two lines that show the place: the text round it, and `^` below. Empty where there is no
    /// text.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }

    /// If the text is a board of several sizes: up to eight of them. [`crate::Reader::with_size`]
    /// chooses one. Empty for any other error.
    pub fn sizes(&self) -> &[Size] {
        &self.sizes
    }

    /// Whether the cause is a goal beside the board, as in `{"start": …, "goal": …}`. Boards alone
    /// were asked for, where [`crate::Reader::puzzles`] would read both.
    pub fn found_goal(&self) -> bool {
        self.found_goal
    }
}
