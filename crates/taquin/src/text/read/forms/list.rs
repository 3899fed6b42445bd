//! The cells of a line that does not mark its rows, for the forms that read such lines.

use std::borrow::Cow;

use crate::board::Size;
use crate::text::read::cell::{Cell, Row, Value};
use crate::text::read::layout::{Layout, Margins};

const MARGINS: [Margins; 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

/// The square with this many cells, if there is one.
pub fn square(cells: usize) -> Option<Size> {
    Size::new(cells.isqrt(), cells.isqrt()).ok().filter(|size| size.cells() == cells)
}

/// A line that may hold a whole board.
pub struct List<'a> {
    row: &'a Row,
    pub(super) cells: Cow<'a, [Cell]>,
    size: Option<Size>,
}

impl<'a> List<'a> {
    pub fn new(row: &'a Row, size: Option<Size>) -> Self {
        let mut this = Self { row, cells: row.filled().into(), size };
        if let Some(word) = row.lone().filter(|cell| cell.at.text().len() > 1) {
            let letters = || word.characters().filter(|all| this.size_for(all.len()).is_some());
            let unpacked = word.hexadecimal().or_else(|| word.digits(10)).or_else(letters);
            this.cells = unpacked.map_or(this.cells, Cow::Owned);
        }
        // An empty cell at either end is the gap, if the list has no other and is one cell short.
        if this.lacks_gap() {
            match (row.cells.first(), row.cells.last()) {
                (Some(first), _) if first.is_empty() => {
                    this.cells.to_mut().insert(0, first.clone())
                }
                (_, Some(last)) if last.is_empty() => this.cells.to_mut().push(last.clone()),
                _ => {}
            }
        }
        this
    }

    /// Whether it has no gap, and is one cell short of a board.
    pub(super) fn lacks_gap(&self) -> bool {
        !self.cells.iter().any(Cell::may_be_gap) && self.size_for(self.cells.len() + 1).is_some()
    }

    /// The size that was asked for, or else a square, if it has this many cells.
    pub(super) fn size_for(&self, cells: usize) -> Option<Size> {
        self.size.or_else(|| square(cells)).filter(|size| size.cells() == cells)
    }

    /// What is left once the margins are removed, if it has the cells of a board.
    pub(super) fn cut(&self, margins @ (before, after): Margins) -> Option<Layout> {
        let cells = self.cells.get(before..self.cells.len().checked_sub(after)?)?;
        let mut extra = self.cells[..before].iter().chain(&self.cells[before + cells.len()..]);
        let is_count = |cell: &Cell| matches!(cell.value, Value::Number(0..));
        // Six numbers are a 2×3 or a 3×2, never a 2×2 with a number at each end.
        let is_allowed = before + after == 0
            || (self.row.lone().is_none()
                && extra.all(is_count)
                && (cells.len() > 4 || self.size.is_some()));
        let size = self.size_for(cells.len()).filter(|_| is_allowed)?;
        Some(Layout::new(size, cells.to_vec(), &self.row.at).with_margins(margins))
    }

    /// Whether it is a plain board with or without margins: a square, or of the size asked for.
    pub fn is_board(&self) -> bool {
        MARGINS.into_iter().filter_map(|margins| self.cut(margins)).any(|cut| cut.board.is_ok())
    }

    /// All of it as a board of one row. That is as sound as a board of any other shape would be.
    pub fn as_one_row(&self) -> Option<Layout> {
        let size = Size::new(1, self.cells.len()).ok()?;
        Some(Layout::new(size, self.cells.to_vec(), &self.row.at))
    }

    /// Whether this is very likely a whole board, valid or not, rather than the top row of a wider
    /// one.
    ///
    /// It needs the nine cells of a 3×3, or seven if they are packed into one word. The top row of
    /// a wider board would have many numbers above its length, where this may have one in each
    /// margin.
    pub fn is_whole(&self) -> bool {
        let count = self.cells.len();
        let too_large = self.cells.iter().filter(|cell| cell.tile() > Some(count)).count();
        count >= (if self.row.lone().is_some() { 7 } else { 9 }) && too_large <= 2
    }
}
