//! What a line, or an array, can be.

use super::title::Role;
use crate::board::Size;
use crate::puzzle::Target;
use crate::text::read::cell::{Cell, Row};
use crate::text::read::error::{ReadError, Span};
use crate::text::read::forms::Reading;

pub enum Token {
    Blank,
    /// Words: a title, a row of labels, or a mistake.
    Text(Span),
    /// What the next board is.
    Title(Title),
    /// A goal by its name, as in `Goal: snail`.
    Goal(Target, Span),
    /// A row of a grid, a flat board or a header. Only its neighbours can tell.
    Row(Row),
    /// A whole board whose rows are marked, by slashes or by brackets.
    Rows(Vec<Row>),
    /// A whole board that gives its own size.
    Sized(Box<Reading>, Span),
    /// `2x3` on a line of its own.
    Size(Size, Span),
    Error(ReadError),
}

pub struct Title {
    pub role: Role,
    pub at: Span,
    /// Whether it is a line of text, rather than a comment or a name in front of its board.
    pub is_line: bool,
}

impl Token {
    /// A title that does not have a line of text to itself.
    pub(super) fn name(role: Role, at: Span) -> Self {
        Self::Title(Title { role, at, is_line: false })
    }

    pub fn as_row(&self) -> Option<&Row> {
        if let Self::Row(row) = self { Some(row) } else { None }
    }

    /// The cells of a [`Self::Row`] or of [`Self::Rows`], without the empty ones at the ends of a
    /// row.
    pub fn cells(&self) -> Option<Vec<&Cell>> {
        match self {
            Self::Row(row) => Some(row.filled().iter().collect()),
            Self::Rows(rows) => Some(rows.iter().flat_map(Row::filled).collect()),
            _ => None,
        }
    }
}
