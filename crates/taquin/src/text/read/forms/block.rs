//! What a form is given, and what it gives back.

use std::cell::OnceCell;

use super::list::List;
use crate::board::Size;
use crate::text::read::cell::{Cell, Row};
use crate::text::read::error::{ReadError, Span};
use crate::text::read::layout::{Layout, Margins};

/// One way to write a board.
pub struct Form {
    /// As it stands in "this could be … or …".
    pub name: &'static str,
    /// The blocks that it is asked about.
    pub(super) kinds: &'static [Kind],
    pub(super) recognise: fn(&Block) -> Found,
    /// Texts in this form, each with what it is as slash rows.
    #[cfg(test)]
    pub examples: &'static [(&'static str, &'static str)],
}

/// The layouts that a form sees in a block, which are none if the block is not in that form. An
/// error says that it is, but cannot be laid out.
pub(super) type Found = Result<Vec<Layout>, ReadError>;

/// How the text of a block is arranged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A line that has not been cut into cells.
    Uncut,
    /// One line of cells.
    List,
    /// Several lines of cells.
    Lines,
    /// Rows that are marked by slashes or brackets.
    Marked,
    /// Numbers below a title that calls them positions.
    Positions,
}

/// What is known of a board from outside its own text.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// The size that was asked for, that a header gives, or that the start of this goal has.
    pub size: Option<Size>,
    /// Those of the last line that could have any.
    pub margins: Option<Margins>,
    /// Whether it is a goal, or has one that may let its labels repeat or skip.
    pub expects_labels: bool,
}

/// The text of one board.
pub struct Block<'a> {
    pub(super) kind: Kind,
    /// At least one.
    pub(super) rows: &'a [Row],
    pub(super) context: Context,
    /// Several forms need it, and unpacking a word takes time.
    list: OnceCell<List<'a>>,
}

impl<'a> Block<'a> {
    pub fn new(kind: Kind, rows: &'a [Row], context: Context) -> Self {
        Self { kind, rows, context, list: OnceCell::new() }
    }

    pub(super) fn at(&self) -> &Span {
        &self.rows[0].at
    }

    pub(super) fn list(&self) -> &List<'a> {
        self.list.get_or_init(|| List::new(&self.rows[0], self.context.size))
    }

    /// The cells, if each row has just one.
    pub(super) fn column(&self) -> Option<Vec<Cell>> {
        self.rows.iter().map(|row| row.lone().cloned()).collect()
    }

    /// These cells as the only layout, or the error that they do not fill the size.
    pub(super) fn lay_out(&self, size: Size, cells: Vec<Cell>) -> Found {
        match cells.len() {
            found if found == size.cells() => Ok(vec![Layout::new(size, cells, self.at())]),
            found => Err(self.at().miscount(size, found)),
        }
    }
}
