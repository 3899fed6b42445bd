//! A lone number above a board: its size, a count of the boards to come, a label, or part of a
//! header that gives the goal.

use super::Records;
use crate::board::{Board, Size};
use crate::puzzle::Target;
use crate::text::read::cell::{Cell, Row};
use crate::text::read::error::{ReadError, Span};
use crate::text::read::forms::list::{List, square};
use crate::text::read::lines::{Source, Wait};
use crate::text::read::tokens::Token;

/// How a header holds −1, which puts the gap on the last cell.
pub(super) const LAST_CELL: usize = usize::MAX;

pub(super) struct Header {
    pub(super) at: Span,
    pub(super) number: usize,
    /// The second number of `rows columns`.
    pub(super) columns: Option<usize>,
}

impl Header {
    pub(super) fn of_size(size: Size, at: Span) -> Self {
        Self { at, number: size.rows(), columns: Some(size.columns()) }
    }

    /// For a size that was written with its columns first.
    pub(super) fn transpose(&mut self) {
        self.columns.iter_mut().for_each(|columns| std::mem::swap(columns, &mut self.number));
    }

    pub(super) fn is_size(&self, size: Size) -> bool {
        (self.number, self.columns.unwrap_or(self.number)) == (size.rows(), size.columns())
    }

    pub(super) fn disagrees(&self, size: Size) -> ReadError {
        let says = match self.columns {
            Some(columns) => format!("{}x{columns}", self.number),
            None if self.number == LAST_CELL => "-1".into(),
            None => self.number.to_string(),
        };
        self.at.error(format!("the header says {says}, but one board of {size} follows"))
    }
}

/// A header that has turned out to count the boards.
pub(super) struct Count {
    pub(super) header: Header,
    pub(super) seen: usize,
}

impl Count {
    /// At the end of the input: the error, if the number of boards was not the one stated.
    pub(super) fn settle(self, has_pairs: bool) -> Option<ReadError> {
        let Self { header, seen } = self;
        let message =
            || format!("the header says {}, but the boards that follow are {seen}", header.number);
        let is_right = seen == header.number || (has_pairs && seen.div_ceil(2) == header.number);
        (!is_right).then(|| header.at.error(message()))
    }
}

impl Records<Source<'_>> {
    /// Decides what the first of two headers is. It counts the boards, unless the two are the number
    /// of tiles and the gap's cell in the goal. Then both are used up, and this returns that goal.
    pub(super) fn settle_upper_header(
        &mut self,
        upper: Option<Header>,
        lower: &mut Option<Header>,
        size: Option<Size>,
    ) -> Option<Target> {
        let upper = upper?;
        let gap = lower.as_ref().zip(size).and_then(|(lower, size)| {
            let tiles = size.cells() - 1;
            let gap = if lower.number == LAST_CELL { tiles } else { lower.number };
            let fits =
                upper.number == tiles && gap <= tiles && upper.columns.or(lower.columns).is_none();
            // Eight boards of size 3 begin in the same way, but the next has only one header.
            let may_count = lower.is_size(size) || lower.number <= 1;
            (fits && !(may_count && self.is_batch_going_on())).then_some((size, gap))
        });
        let Some((size, gap)) = gap else {
            // After a faulty board, these two could be either, and a count would be a second error.
            let may_give_goal =
                upper.number == LAST_CELL || (size.is_none() && square(upper.number + 1).is_some());
            self.count = (!may_give_goal).then_some(Count { header: upper, seen: 0 });
            return None;
        };
        *lower = None;
        let mut cells = Vec::from_iter(1..size.cells());
        cells.insert(gap, 0);
        Board::new(size, &cells).ok().map(Target::from)
    }

    /// Whether another board follows, with fewer than two headers.
    fn is_batch_going_on(&mut self) -> bool {
        let (mut index, mut headers) = (0, 0);
        while headers < 2 {
            match self.tokens.peek(index, Wait::Briefly) {
                None => return false,
                Some(Token::Blank) => {}
                Some(Token::Row(row)) if is_lone_number(row) => headers += 1,
                Some(_) => return true,
            }
            index += 1;
        }
        false
    }

    /// Decides what a header is, given the first board below it.
    pub(super) fn settle(&mut self, header: Header, size: Size) -> Result<(), ReadError> {
        let previous = self.label.replace(header.number);
        if header.is_size(size) {
            // A size is remembered as a label only if it continues a run of labels.
            self.label.take_if(|&mut number| previous != Some(number - 1));
            return Ok(());
        }
        if header.columns.is_some() || header.number == LAST_CELL {
            return Err(header.disagrees(size));
        }
        if header.number <= 1 || (previous == Some(header.number - 1) && self.count.is_none()) {
            return Ok(());
        }
        let next = self.tokens.peek_content(Wait::Briefly);
        let lone = next.and_then(Token::as_row).filter(|row| !List::new(row, None).is_whole());
        // The next number of a run makes this header a label, and a board with no header a count.
        match (lone.and_then(Row::lone).map(Cell::tile), next.is_some()) {
            (Some(label), _) if label == header.number.checked_add(1) => Ok(()),
            (Some(_), _) => Err(header.disagrees(size)),
            (None, false) if self.tokens.has_ended() => Err(header.disagrees(size)),
            (None, _) => {
                self.count = Some(Count { header, seen: 1 });
                Ok(())
            }
        }
    }
}

/// Whether a row is one cell, and too short to be a packed board.
pub(super) fn is_lone_number(row: &Row) -> bool {
    row.lone().is_some() && !List::new(row, None).is_whole()
}
