//! Boards written as one list, whose size and margins have to be found out.

use super::cell::{Cell, Row, Value};
use super::error::ReadError;
use super::shape::{MARGINS, Margins, fill};
use super::token::hexadecimal;
use crate::board::{Board, Size};

/// A line that holds a whole board and does not mark its rows.
pub(super) struct Flat<'a> {
    row: &'a Row,
    cells: Vec<Cell>,
    size: Option<Size>,
}

impl<'a> Flat<'a> {
    pub(super) fn new(row: &'a Row, size: Option<Size>) -> Self {
        let packed = row.lone().filter(|cell| cell.at.text().len() > 1);
        let unpacked = packed.and_then(|cell| hexadecimal(cell).or_else(|| cell.unpacked(10)));
        let mut this = Self { row, cells: unpacked.unwrap_or_else(|| row.filled().to_vec()), size };
        // An empty cell at either end is the gap, if a gap and a cell are lacking.
        let lacks_gap = !this.cells.iter().any(|cell| cell.is_gap() || cell.is_empty());
        if lacks_gap && this.size_for(this.cells.len() + 1).is_some() {
            match (row.cells.first(), row.cells.last()) {
                (Some(first), _) if first.is_empty() => this.cells.insert(0, first.clone()),
                (_, Some(last)) if last.is_empty() => this.cells.push(last.clone()),
                _ => {}
            }
        }
        this
    }

    fn size_for(&self, cells: usize) -> Option<Size> {
        self.size
            .or(Size::new(cells.isqrt(), cells.isqrt()).ok())
            .filter(|size| size.cells() == cells)
    }

    fn cut(&self, (before, after): Margins) -> Option<(Size, &[Cell])> {
        let cells = self.cells.get(before..self.cells.len().checked_sub(after)?)?;
        let extra = self.cells[..before].iter().chain(&self.cells[before + cells.len()..]);
        let is_count = |cell: &Cell| matches!(cell.value, Value::Number(0..));
        // Six numbers are a 2×3 or a 3×2, never a 2×2 with a number at each end.
        let is_allowed = before + after == 0
            || (self.row.lone().is_none()
                && extra.into_iter().all(is_count)
                && (cells.len() > 4 || self.size.is_some()));
        Some((self.size_for(cells.len()).filter(|_| is_allowed)?, cells))
    }

    /// Every way in which the line is a board, with a size of its own or the one asked for.
    pub(super) fn readings(&self) -> Vec<(Margins, Board)> {
        let read = |margins| {
            self.cut(margins).and_then(|(size, cells)| fill(size, cells, &self.row.at).ok())
        };
        MARGINS.into_iter().filter_map(|margins| Some((margins, read(margins)?))).collect()
    }

    /// The sizes to choose from, if the whole line is a board that is no square.
    pub(super) fn oblongs(&self) -> Vec<Size> {
        let count = self.cells.len();
        if self.size.is_some() || self.size_for(count).is_some() {
            return Vec::new();
        }
        let sizes = (1..=count).filter(|rows| count.is_multiple_of(*rows));
        let mut sizes: Vec<Size> =
            sizes.filter_map(|rows| Size::new(rows, count / rows).ok()).collect();
        if sizes.first().is_none_or(|&size| fill(size, &self.cells, &self.row.at).is_err()) {
            return Vec::new();
        }
        if sizes.len() > 2 {
            sizes.retain(|size| !size.is_line());
        }
        sizes
    }

    /// Whether this is all but surely a whole board, right or wrong, and not the top row of a wider one.
    pub(super) fn is_whole(&self) -> bool {
        let count = self.cells.len();
        let strays = self.cells.iter().filter(|cell| cell.tile() > Some(count)).count();
        count >= (if self.row.lone().is_some() { 7 } else { 9 }) && strays <= 2
    }

    /// The board, with `habit` to choose between readings.
    pub(super) fn board(&self, habit: &mut Option<Margins>) -> Result<Board, ReadError> {
        let (mut readings, at) = (self.readings(), &self.row.at);
        // Below boards that had no other numbers, one that could be a tile is more likely a slip.
        let is_slip = *habit == Some((0, 0))
            && self.cells.iter().all(|cell| cell.tile() < Some(self.cells.len()));
        readings.retain(|((before, after), _)| !is_slip || before == after);
        let oblongs: Vec<Size> = self.oblongs();
        let rival = oblongs.iter().any(|size| !size.is_line());
        let usual = readings.iter().position(|(margins, _)| Some(*margins) == *habit);
        let is_plain = !rival
            && !readings.is_empty()
            && readings.iter().all(|(_, board)| *board == readings[0].1);
        if let Some(index) = usual.or(is_plain.then_some(0)) {
            let (margins, board) = readings.swap_remove(index);
            *habit = Some(margins);
            return Ok(board);
        }
        let count = self.cells.len();
        if readings.len() > 1 && !rival {
            return Err(at.error(
                "either the first number or the last is not a tile: put a slash after each row",
            ));
        }
        if !oblongs.is_empty() {
            let sizes =
                oblongs.iter().copied().chain(readings.first().map(|(_, board)| board.size()));
            let options: Vec<String> = sizes.map(|size| format!("--size {size}")).collect();
            let options = options[options.len().saturating_sub(8) / 2..]
                .iter()
                .take(8)
                .cloned()
                .collect::<Vec<_>>();
            return Err(at.error(format!(
                "{count} cells could be several boards: give {}, or put a slash after each row",
                options.join(" or ")
            )));
        }
        // No reading fits. Blame the likeliest one.
        let likely = habit
            .iter()
            .copied()
            .chain(MARGINS)
            .filter(|margins| {
                *margins == (0, 0) || Some(*margins) == *habit || self.cells.len() > 16 && !is_slip
            })
            .find_map(|margins| self.cut(margins));
        match (likely, self.size) {
            (Some((size, cells)), _) => fill(size, cells, at),
            (None, Some(size)) => fill(size, &self.cells, at),
            (None, None) => {
                let size = Size::new(1, count).map_err(|error| at.error(error.to_string()))?;
                let cause = fill(size, &self.cells, at)
                    .err()
                    .filter(|_| self.cells.iter().any(|cell| cell.value == Value::Word));
                Err(cause.unwrap_or_else(|| {
                    at.error(format!(
                        "these {count} cells are not a square board, nor a row of a grid"
                    ))
                }))
            }
        }
    }
}
