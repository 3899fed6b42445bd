//! Places in the input, and what is wrong there.

use std::sync::Arc;

use crate::text::escape;

pub(super) struct Line {
    /// From 1.
    pub(super) number: usize,
    pub(super) text: String,
}

/// A stretch of a line.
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

    /// How many characters come before it, and how many before its end.
    pub(super) fn columns(&self) -> (usize, usize) {
        let before = self.line.text[..self.start as usize].chars().count();
        (before, before + self.text().chars().count())
    }

    pub(super) fn error(&self, message: impl Into<String>) -> ReadError {
        const CONTEXT: usize = 36;
        let (before, after) = self.line.text.split_at(self.start as usize);
        let column = before.chars().count();
        let mut shown: Vec<char> =
            before.chars().skip(column.saturating_sub(CONTEXT)).flat_map(escape).collect();
        if column > CONTEXT {
            shown.insert(0, '…');
        }
        let pointer = " ".repeat(shown.len())
            + &"^".repeat(self.text().chars().take(CONTEXT).flat_map(escape).count().max(1));
        shown.extend(after.chars().take(CONTEXT).flat_map(escape));
        shown.extend(after.chars().nth(CONTEXT).map(|_| '…'));
        let excerpt = format!("{}\n{pointer}", String::from_iter(shown).trim_end());
        let excerpt = if self.line.text.is_empty() { String::new() } else { excerpt };
        ReadError { line: self.line.number, column: column + 1, message: message.into(), excerpt }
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
}

impl ReadError {
    pub(super) fn on_line(number: usize, message: impl Into<String>) -> Self {
        Span::whole(Line { number, text: String::new() }).error(message)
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

    /// Two lines that show the place: the text round it, and `^` below. Empty where there is no text.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }
}
