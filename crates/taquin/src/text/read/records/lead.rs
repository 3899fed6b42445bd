//! Whether a line of cells starts a board, or is a header.

use itertools::Itertools;

use super::Records;
use super::gather::Expectation;
use super::header::{Header, LAST_CELL, is_lone_number};
use crate::text::read::cell::{Cell, Row, Value};
use crate::text::read::error::ReadError;
use crate::text::read::forms::list::List;
use crate::text::read::forms::{Context, is_plain_board, packed};
use crate::text::read::layout::Layout;
use crate::text::read::lines::{Source, Wait};
use crate::text::read::tokens::{Token, Tokens};

/// How many rows are searched for a tile or a gap that shows what the line above them is.
const MAX_SEARCHED: usize = 256;

/// What a line of cells starts.
pub(super) enum Lead {
    Header(Header),
    /// The moves that a DevQuiz file allows in each direction, which are of no interest.
    Budget,
    Board(Vec<Row>),
}

impl Records<Source<'_>> {
    /// Decides what a line of cells starts.
    pub(super) fn lead(
        &mut self,
        first: Row,
        header: &Option<Header>,
        context: Context,
    ) -> Result<Lead, ReadError> {
        if first.lone().is_some() && !self.tokens.is_half_row(&first) {
            return self.lone_cell(first, header.is_some(), context);
        }
        if let [rows, columns] = first.filled()
            && let (Some(rows), Some(columns @ 2..)) = (rows.tile(), columns.tile())
            && header.as_ref().is_none_or(|header| header.columns.is_none())
            && self.is_size(rows, columns, context)
        {
            return Ok(Lead::Header(Header { at: first.at, number: rows, columns: Some(columns) }));
        }
        if self.is_budget(&first) {
            return Ok(Lead::Budget);
        }
        // `812 043 765` is a board, unless the next line shows that it is a row of a large one.
        let is_packed = |row: &Row| packed::in_one_line(row).is_some();
        let is_row = |row: &Row| row.tiles().count() == first.filled().len() && !is_packed(row);
        if is_packed(&first) && !self.tokens.peek_row(0, Wait::No).is_some_and(is_row) {
            return Ok(Lead::Board(vec![first]));
        }
        // A flat list may differ from the last by its two margins, unless it is as short as a row.
        let is_as_long =
            |cells: usize| cells.abs_diff(first.filled().len()) <= if cells > 6 { 2 } else { 0 };
        let expected = Expectation {
            size: context.size,
            has_header: header.is_some() || self.count.is_some(),
            is_flat: self.flat_cells.is_some_and(is_as_long),
            has_labels: context.expects_labels,
        };
        self.tokens.gather(first, expected).map(Lead::Board)
    }

    /// Whether two numbers are the size of what follows: a title, a row of that width, a flat list
    /// of that many cells, or a cell a line.
    fn is_size(&mut self, rows: usize, columns: usize, context: Context) -> bool {
        if let Some(Token::Title(title)) = self.tokens.peek(0, Wait::Yes) {
            return title.role.is_sure();
        }
        let Some(next) = self.tokens.peek_labels(0, Wait::Yes) else { return false };
        let is_column = |tokens: &mut Tokens<Source>| {
            (0..3).all(|index| tokens.peek_row(index, Wait::No).is_some_and(is_lone_number))
        };
        match next.filled().len() {
            1 => rows > 1 && is_column(&mut self.tokens),
            // Two equal numbers may be identical tiles.
            2 if context.expects_labels && (rows, columns) == (2, 2) => {
                (0..3).take_while(|&at| self.tokens.peek_labels(at, Wait::No).is_some()).count()
                    == 2
                    && self.tokens.peek_row(0, Wait::No).is_none_or(|row| row.tiles().all_unique())
            }
            2 => (rows, columns) == (2, 2),
            width if width == columns => !self.is_row_with_blank([rows, columns]),
            width => width == rows.saturating_mul(columns),
        }
    }

    /// Whether two numbers are tiles beside a blank: the rows below have neither them nor a gap.
    fn is_row_with_blank(&mut self, tiles: [usize; 2]) -> bool {
        let is_own = |cell: &Cell| {
            cell.may_be_gap() || !cell.is_plain() || tiles.iter().any(|&it| cell.tile() == Some(it))
        };
        let mut has_own =
            |index| Some(self.tokens.peek_row(index, Wait::No)?.cells.iter().any(is_own));
        let mut below = (0..MAX_SEARCHED).map_while(&mut has_own).take(tiles[0]).peekable();
        tiles[0] != tiles[1] && below.peek().is_some() && below.all(|has_own| !has_own)
    }

    /// Whether a line is four numbers at the top, above a count and a board that gives its size.
    fn is_budget(&mut self, first: &Row) -> bool {
        self.yielded == 0
            && first.cells.len() == 4
            && first.tiles().filter(|&number| number > 4).count() == 4
            && self.tokens.peek_row(0, Wait::Yes).is_some_and(|row| row.lone().is_some())
            && matches!(self.tokens.peek(1, Wait::Yes), Some(Token::Sized(..)))
    }

    /// Decides what a line of one cell is: a packed board such as `812043765`, a header, or the top
    /// of a column.
    fn lone_cell(
        &mut self,
        first: Row,
        has_header: bool,
        context: Context,
    ) -> Result<Lead, ReadError> {
        let is_packed = |row: &Row| {
            let list = List::new(row, None);
            row.at.text().len() >= 4
                && (list.is_board() || list.as_one_row().is_some_and(|row| row.board.is_ok()))
        };
        let list = List::new(&first, context.size);
        if list.is_whole()
            || (context.size.is_some() && list.is_board())
            || (is_packed(&first) && self.tokens.peek_row(0, Wait::Yes).is_none_or(is_packed))
        {
            return Ok(Lead::Board(vec![first]));
        }
        let mut rows = self.tokens.gather_column(first, context.size)?;
        let wait = if rows.len() == 1 { Wait::Yes } else { Wait::No };
        let follows = self.tokens.peek_content(wait).is_some();
        let words = Vec::from_iter(rows.iter().take(2).filter_map(Row::lone).cloned());
        let is_labelled = |layout: Layout| layout.is_labelled(context.expects_labels);
        let is_header = match rows.len() {
            1 => follows || self.yielded > 0 || rows[0].tiles().next().is_some(),
            2 => {
                follows
                    && !is_plain_board(&rows)
                    && !packed::unpack(&words).is_some_and(is_labelled)
            }
            _ => false,
        };
        let number = match words[0].value {
            Value::Number(-1) if follows && has_header => Some(LAST_CELL),
            Value::Number(number) => number.try_into().ok(),
            _ => None,
        };
        let Some(number) = number.filter(|_| is_header) else { return Ok(Lead::Board(rows)) };
        rows.drain(1..).for_each(|row| self.tokens.put_back(Token::Row(row)));
        Ok(Lead::Header(Header { at: rows[0].at.clone(), number, columns: None }))
    }
}
