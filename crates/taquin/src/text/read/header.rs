//! A lone number above a board: its size, a count of the boards to come, or a label.

use super::error::{ReadError, Span};
use crate::board::Size;

pub(super) struct Header {
    pub(super) at: Span,
    pub(super) number: usize,
    /// The second number of `rows columns`.
    pub(super) columns: Option<usize>,
}

impl Header {
    pub(super) fn is_size(&self, size: Size) -> bool {
        (self.number, self.columns.unwrap_or(self.number)) == (size.rows(), size.columns())
    }

    pub(super) fn disagrees(&self, size: Size) -> ReadError {
        let says = self
            .columns
            .map_or(self.number.to_string(), |columns| format!("{}x{columns}", self.number));
        self.at.error(format!("the header says {says}, but one board of {size} follows"))
    }
}

/// A header that has turned out to count the boards.
pub(super) struct Count {
    pub(super) header: Header,
    pub(super) seen: usize,
}

impl Count {
    /// The error, if the boards that it counts have ended at another number.
    pub(super) fn settle(self) -> Option<ReadError> {
        let Self { header, seen } = self;
        let message = || format!("the header says {}, but {seen} boards follow", header.number);
        (seen != header.number).then(|| header.at.error(message()))
    }
}
