//! Which lines belong to one board.

use std::collections::HashSet;

use super::header::is_lone_number;
use super::labels::is_as_wide;
use super::partial::{PartialGrid, has_gap, has_long_word, is_lettered};
use crate::board::Size;
use crate::text::read::cell::{Cell, MAX_ROW, Row, Value};
use crate::text::read::error::ReadError;
use crate::text::read::forms::is_plain_board;
use crate::text::read::forms::list::List;
use crate::text::read::lines::{Source, Wait};
use crate::text::read::split;
use crate::text::read::tokens::{MAX_BOARD_BYTES, Token, Tokens};

/// How many lines are searched for the gap of another board, where labels may repeat.
const MAX_SEARCHED: usize = 64;

/// What is known of the next board.
#[derive(Clone, Copy, Default)]
pub(super) struct Expectation {
    pub(super) size: Option<Size>,
    /// Whether a number came before, so that a square needs no empty line after it.
    pub(super) has_header: bool,
    /// Whether the last board was flat, and about as long as this line.
    pub(super) is_flat: bool,
    /// Whether numbers may repeat, and words may stand among them.
    pub(super) has_labels: bool,
}

impl Tokens<Source<'_>> {
    /// `first` and the rows that go with it. One row alone is a flat board.
    pub(super) fn gather(
        &mut self,
        first: Row,
        expected: Expectation,
    ) -> Result<Vec<Row>, ReadError> {
        let width = first.filled().len();
        let flat = List::new(&first, expected.size);
        if expected.size.is_some_and(|size| width >= size.cells()) {
            return Ok(vec![first]);
        }
        let seems_flat =
            flat.is_whole() || expected.is_flat || (expected.size.is_some() && flat.is_board());
        let mut partial = PartialGrid::default();
        partial.add(first);
        loop {
            let height = partial.rows.len();
            let may_be_over = match expected.size {
                _ if height == 1 && seems_flat => true,
                Some(size) => height >= size.rows(),
                None => expected.has_header && height == partial.width,
            };
            let wait = if may_be_over { Wait::No } else { Wait::Yes };
            let goes_on = |row: &Row| {
                let is_other_list =
                    row.filled().len() + 1 < width || (row.has(Value::Any) && width > 4);
                !partial.is_lettered()
                    && partial.is_continued_by(row)
                    && !(height == 1 && seems_flat && is_other_list && !partial.has_any)
            };
            let is_full =
                expected.has_labels && expected.size.is_some_and(|it| it.rows() == height);
            if is_full && !partial.looks_complete() {
                return Ok(partial.rows);
            }
            let row = self
                .next_row_if(wait, goes_on)
                .or_else(|| self.labelled_row(&partial, expected, wait))
                .or_else(|| self.misspelt_row(&partial, wait));
            if let Some(row) = row.or_else(|| self.last_row_of_square(&partial)) {
                partial.add(row);
            } else if self.goes_on_after_blank(&partial) {
                self.next();
            } else {
                return Ok(partial.rows);
            }
            if partial.is_too_large() {
                // The remaining rows are skipped, so that the board costs only one error.
                let is_as_wide = |row: &Row| row.filled().len().abs_diff(partial.width) <= 1;
                while self.next_row_if(Wait::Yes, is_as_wide).is_some() {}
                return Err(partial.rows[0].at.too_large());
            }
        }
    }

    /// The next line, if it goes on with a grid of letters, words or identical tiles.
    fn labelled_row(
        &mut self,
        partial: &PartialGrid,
        expected: Expectation,
        wait: Wait,
    ) -> Option<Row> {
        let is_text = matches!(self.peek(0, wait)?, Token::Text(_));
        if !(is_text || expected.has_labels || partial.is_lettered()) {
            return None;
        }
        let row = self.peek_labels(0, wait).filter(|row| is_as_wide(row, &partial.rows[0]))?;
        if !partial.could_have(&row, is_text, expected.has_labels) {
            return None;
        }
        // Numbers from 1 with no gap are a board, unless rows with letters go on from them.
        if partial.looks_complete() && (is_text || !partial.has_gap) {
            let is_spelt = |row: &Row| is_lettered(row) && !has_long_word(row);
            let next = self.peek_labels(1, Wait::No).filter(|next| is_as_wide(next, &row));
            if partial.has_gap
                || !is_spelt(&row)
                || !(has_gap(&row) || next.is_some_and(|it| is_spelt(&it)))
            {
                return None;
            }
        }
        // Where another board follows at once, this one ends at its gap, or when it is a square.
        let mut below = (0..MAX_SEARCHED).map_while(|index| self.peek_labels(index, Wait::No));
        let is_over = partial.has_gap
            && (partial.is_rivalled_by(&row)
                || ((partial.looks_complete() || partial.rows.len() == partial.width)
                    && below.any(|row| partial.is_rivalled_by(&row))));
        // In a goal, the first `?` may come below the gap.
        let is_open_goal = row.has(Value::Any) && expected.size.is_some();
        if is_over && !is_open_goal {
            return None;
        }
        self.next().map(|_| row)
    }

    /// A single line that would make the grid a square is its last row, even if its numbers are
    /// wrong.
    fn last_row_of_square(&mut self, partial: &PartialGrid) -> Option<Row> {
        let lacks_one = partial.rows.len() > 1 && partial.rows.len() + 1 == partial.width;
        self.peek_row(0, Wait::No).filter(|_| lacks_one)?;
        let is_single = matches!(self.peek(1, Wait::Yes), None | Some(Token::Blank));
        self.next_row_if(Wait::No, |row| {
            is_single && row.filled().len() <= partial.width + 1 && !List::new(row, None).is_whole()
        })
    }

    /// A line of words as wide as the grid above it, and with a number in it, is a row with typos.
    fn misspelt_row(&mut self, partial: &PartialGrid, wait: Wait) -> Option<Row> {
        let Token::Text(at) = self.peek(0, wait)? else { return None };
        let row = split::row(at, at.text())
            .ok()
            .filter(|row| row.filled().len() == partial.width && partial.width > 2)?;
        row.tiles().next()?;
        if partial.looks_complete() && self.peek_row(1, Wait::Yes).is_some() {
            return None; // The title of the next board.
        }
        self.next();
        Some(row)
    }

    /// Whether the next lines are empty ones inside this board: all the rows after them fit it.
    fn goes_on_after_blank(&mut self, partial: &PartialGrid) -> bool {
        if !matches!(self.peek(0, Wait::No), Some(Token::Blank)) || partial.width <= 1 {
            return false;
        }
        if partial.is_lettered() && self.letters_go_on_after_blank(&partial.rows, 0) {
            return true;
        }
        let mut seen = HashSet::new();
        for index in 1..=MAX_ROW / partial.width {
            let Some(row) = self.peek_row(index, Wait::No) else { return index > 1 };
            let fits = (row.filled().len()..=row.cells.len()).contains(&partial.width)
                && row.tiles().next().is_some();
            if !fits || !row.tiles().all(|tile| !partial.tiles.contains(&tile) && seen.insert(tile))
            {
                return false;
            }
        }
        false
    }

    /// Whether a lone number is a row after all: the top of a grid two wide, beside an empty cell
    /// or a blank.
    pub(super) fn is_half_row(&mut self, first: &Row) -> bool {
        let is_new = |row: &Row| row.tiles().all(|tile| first.tiles().all(|own| own != tile));
        let is_indented = |row: &Row| {
            row.at.start_column() < first.at.start_column() && !has_gap(row) && !has_gap(first)
        };
        (first.cells.len() > 1 || self.peek_row(0, Wait::No).is_some_and(is_indented))
            && self.peek_row(0, Wait::Yes).is_some_and(|row| row.filled().len() == 2 && is_new(row))
            && self.peek_row(1, Wait::Yes).is_none_or(is_new)
    }

    /// `first`, a lone cell, and those on the lines below it.
    pub(super) fn gather_column(
        &mut self,
        first: Row,
        size: Option<Size>,
    ) -> Result<Vec<Row>, ReadError> {
        let side = first.lone().and_then(Cell::tile).filter(|&side| side > 1);
        let (mut rows, mut bytes) = (vec![first], 0);
        while let Some(row) =
            self.next_row_if(Wait::Yes, is_lone_number).or_else(|| self.packed_row(&rows))
        {
            bytes += row.at.line.text.len();
            rows.push(row);
            if rows.len() > MAX_ROW || bytes > MAX_BOARD_BYTES {
                while self.next_row_if(Wait::Yes, is_lone_number).is_some() {}
                return Err(rows[0].at.too_large());
            }
            // The next board may follow at once, if the size is known or stands in the first line.
            let is_sized = side.and_then(|side| side.checked_pow(2)) == Some(rows.len() - 1)
                && rows[1..].iter().any(|row| row.tiles().next() == side);
            if is_sized
                || (size.is_some_and(|it| it.cells() == rows.len()) && is_plain_board(&rows))
            {
                return Ok(rows);
            }
        }
        // A number straight above a wider row is that board's header.
        if rows.len() > 2 && self.peek_row(0, Wait::No).is_some() && !is_plain_board(&rows) {
            let header = rows.pop_if(|row| !is_lettered(row));
            header.into_iter().for_each(|row| self.put_back(Token::Row(row)));
        }
        Ok(rows)
    }

    /// Takes packed rows of digits or of capitals, if one has a blank inside it for the gap. They
    /// come with a cell for each character.
    pub(super) fn packed_rows_with_blank(&mut self) -> Option<Vec<Row>> {
        let (mut rows, mut blanks) = (Vec::<Row>::new(), 0);
        while rows.len() < MAX_SEARCHED
            && let Some(Token::Row(Row { at, .. }) | Token::Text(at)) =
                self.peek(rows.len(), Wait::No)
        {
            let text = at.text();
            let is_cell = |c| matches!(c, '1'..='9' | 'A'..='Z' | ' ');
            let is_as_long = rows.first().is_none_or(|first| first.cells.len() == text.len());
            if !is_as_long || text.len() > MAX_SEARCHED || !text.chars().all(is_cell) {
                break;
            }
            blanks += text.matches(' ').count();
            if blanks > 1 {
                return None;
            }
            let cell = |index| Cell::new(at, text[index..=index].trim());
            rows.push(Row { cells: (0..text.len()).map(cell).collect(), at: at.clone() });
        }
        let is_spelt = || rows.iter().all(|row| row.tiles().next().is_none());
        if blanks != 1
            || rows.len() < 2
            || !(is_plain_board(&rows) || (rows.len() > 2 && is_spelt()))
        {
            return None;
        }
        rows.iter().for_each(|_| drop(self.next()));
        Some(rows)
    }

    /// The next line, if it is a word as long as the packed rows above it, which are no board yet.
    fn packed_row(&mut self, above: &[Row]) -> Option<Row> {
        let row = self.peek_labels(0, Wait::No).filter(|row| is_as_wide(row, &above[0]))?;
        // Two digits above a short word are more likely a count above a title.
        let is_packed = above[0].at.text().len() > 2 || is_lettered(&above[0]);
        let has_digit = row.at.text().contains(|c: char| c.is_ascii_digit());
        let shows_gap = above.iter().any(|row| row.at.text().contains(['0', '_', '.']));
        let is_title = || above.len() > 1 && (shows_gap || !has_digit) && is_plain_board(above);
        if !is_packed || above.len() > MAX_SEARCHED || is_title() {
            return None;
        }
        self.next().map(|_| row)
    }
}
