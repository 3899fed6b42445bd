//! A grid that is still being read, and whether another row belongs to it.
//!
//! A board holds each number once. So a line that mostly repeats the numbers above it starts
//! another board, and one that mostly does not is another row. That also holds for boards with a
//! typo in them, and so one bad board costs no other.
//!
//! Letters, words and identical tiles may repeat. There the sign of another board is another gap.

use std::collections::HashSet;

use crate::text::read::cell::{Cell, MAX_ROW, Row, Value};
use crate::text::read::tokens::MAX_BOARD_BYTES;

/// The rows of a board so far, with the totals that say whether another line belongs to it.
#[derive(Default)]
pub(super) struct PartialGrid {
    pub(super) rows: Vec<Row>,
    pub(super) tiles: HashSet<usize>,
    largest: usize,
    has_repeats: bool,
    pub(super) has_gap: bool,
    pub(super) has_any: bool,
    walls: usize,
    words: usize,
    /// Whether a word is longer than a letter.
    has_long_word: bool,
    pub(super) width: usize,
    cells: usize,
    bytes: usize,
}

impl PartialGrid {
    pub(super) fn add(&mut self, row: Row) {
        row.tiles().for_each(|tile| self.has_repeats |= !self.tiles.insert(tile));
        self.largest = row.tiles().fold(self.largest, usize::max);
        self.has_gap |= has_gap(&row);
        for cell in row.filled().iter().filter(|cell| cell.tile().is_none()) {
            self.has_any |= cell.value == Value::Any;
            self.walls += usize::from(cell.value == Value::Wall);
            self.words += usize::from(cell.is_word() && cell.is_label());
        }
        self.has_long_word |= has_long_word(&row);
        self.width = self.width.max(row.filled().len());
        self.cells += row.cells.len();
        self.bytes += row.at.line.text.len();
        self.rows.push(row);
    }

    /// Whether it has outgrown any board. Cells have a looser bound than tiles, as many may be
    /// empty.
    pub(super) fn is_too_large(&self) -> bool {
        self.tiles.len() > MAX_ROW || self.cells > 4 * MAX_ROW || self.bytes > MAX_BOARD_BYTES
    }

    /// Whether it holds the tiles of a whole board.
    pub(super) fn looks_complete(&self) -> bool {
        let tiles = self.tiles.len();
        self.rows.len() > 1
            && !self.has_repeats
            && self.largest == tiles
            && tiles + self.walls + 1 >= self.rows.len() * self.width
    }

    /// Whether it has more words than numbers.
    pub(super) fn is_lettered(&self) -> bool {
        self.words > self.tiles.len().max(1)
    }

    /// Whether the labels of `row` are of the same sort as those above it, rather than a title.
    pub(super) fn could_have(&self, row: &Row, is_text: bool, expects_labels: bool) -> bool {
        let has_blank = self.has_long_word && !self.has_gap && row.cells.len() == self.width;
        let is_exact =
            row.filled().len() == self.width || (has_blank && row.filled().len() + 1 == self.width);
        if !has_long_word(row) {
            return is_exact || self.is_lettered();
        }
        let is_numbered = is_text && self.words == 0 && !self.tiles.is_empty();
        is_exact
            && (expects_labels
                || self.has_long_word
                || !(is_numbered || (self.has_gap && self.words > 0)))
    }

    /// Whether `row` has a gap, or the first `?`, and so would begin or be part of another board.
    pub(super) fn is_rivalled_by(&self, row: &Row) -> bool {
        has_gap(row) || (row.has(Value::Any) && !self.has_any)
    }

    /// Whether `row` is the next row of this board, and not the start of another.
    pub(super) fn is_continued_by(&self, row: &Row) -> bool {
        let (width, tiles) = (row.filled().len(), row.tiles().count());
        let repeats = row.tiles().filter(|tile| self.tiles.contains(tile)).count();
        let is_new = 2 * repeats < tiles.max(1);
        // An empty cell at its end makes a row look one short.
        let is_as_wide = width == self.width || (width + 1 == self.width && !self.has_gap);
        if self.looks_complete() {
            // The first row of another board of this size would repeat every tile.
            return (is_as_wide && (is_new || (repeats == 1 && tiles == 2)))
                || (repeats == 0 && (2..=self.width + 1).contains(&width));
        }
        if self.rows.len() == self.width && self.width > 1 {
            return repeats == 0 && is_as_wide;
        }
        let is_packed = row.lone().is_some_and(|cell| cell.at.text().len() > 2) && !is_as_wide;
        let is_typo = repeats == 1 && (2..=3).contains(&width) && width + 1 >= self.width;
        (is_new || is_typo) && width <= 2 * self.width + 1 && !is_packed
    }
}

/// Among letters, `x` is no gap. Nor is it in a row of nothing else.
pub(super) fn has_gap(row: &Row) -> bool {
    let is_spelt =
        || is_lettered(row) || (row.filled().len() > 1 && row.filled().iter().all(Cell::is_letter));
    let is_gap = |cell: &Cell| cell.may_be_gap() && !(cell.is_letter() && is_spelt());
    row.filled().iter().any(is_gap)
}

pub(super) fn has_long_word(row: &Row) -> bool {
    row.cells.iter().any(|cell| cell.is_word() && !cell.is_letter())
}

pub(super) fn is_lettered(row: &Row) -> bool {
    row.cells.iter().any(Cell::is_word)
}
