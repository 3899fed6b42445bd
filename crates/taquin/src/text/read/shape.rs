//! Cells to a board: which is the gap, what the size is, and which numbers are not tiles at all.

use super::cell::{Cell, Row, Value};
use super::error::{ReadError, Span};
use super::token::hexadecimal;
use crate::board::{Board, BoardError, Size};
use crate::text::quote;

/// How many numbers a line has before and after its tiles: a running number, a known length.
pub(super) type Margins = (usize, usize);

const MARGINS: [Margins; 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

/// A board from its cells in reading order.
pub(super) fn fill(size: Size, cells: &[Cell], at: &Span) -> Result<Board, ReadError> {
    if let Some(word) = cells.iter().find(|cell| cell.value == Value::Word) {
        return Err(word
            .at
            .error(format!("{} is neither a tile nor a gap", quote(word.at.text()))));
    }
    let count = size.cells() as i64;
    let has = |number| cells.iter().any(|cell| cell.value == Value::Number(number));
    let counts_from_0 = has(-1) && has(0) && !has(count - 1);
    let has_gap = cells.iter().any(|cell| cell.is_gap() || cell.is_empty());
    let number = |cell: &Cell| match cell.value {
        Value::Number(number @ 0..) if counts_from_0 => number.saturating_add(1),
        Value::Number(number) if number != -1 && (has_gap || number != count) => number,
        _ => 0,
    };
    Board::new(size, &cells.iter().map(number).collect::<Vec<_>>()).map_err(|error| {
        let note = match error {
            BoardError::Repeated { tile: 0, .. } if !has_gap => {
                format!(" ({count} stands for the gap)")
            }
            _ if counts_from_0 => " (adding 1 to each, as the tiles count from 0)".into(),
            _ => String::new(),
        };
        match error {
            BoardError::Repeated { cell, .. } | BoardError::OutOfRange { cell, .. } => {
                &cells[cell].at
            }
            _ => at,
        }
        .error(format!("{error}{note}"))
    })
}

/// A board from rows that are known to belong together.
pub(super) fn grid(rows: &[Row]) -> Result<Board, ReadError> {
    if let Some(board) = unpacked(rows).and_then(|rows| grid(&rows).ok()) {
        return Ok(board);
    }
    // Columns that are empty throughout are only separators.
    let filled = || rows.iter().filter(|row| row.extent() > 0);
    let left = filled().map(|row| row.extent() - row.filled().len()).min().unwrap_or(0);
    let right = filled().map(Row::extent).max().unwrap_or(0);
    let has_gap = rows.iter().flat_map(|row| &row.cells).any(Cell::is_gap);
    let trim = |row: &Row| {
        // Beside a written gap, an empty cell at the end of a row is more likely a missing one.
        let end = if has_gap { row.extent() } else { right.min(row.cells.len()) };
        row.cells[left.min(end)..end].to_vec()
    };
    let mut cells: Vec<Vec<Cell>> = rows.iter().map(trim).collect();
    if !has_gap {
        find_unwritten_gap(rows, &mut cells);
    }
    let widths: Vec<usize> = cells.iter().map(Vec::len).collect();
    let size = Board::size_of_rows(&widths).map_err(|error| {
        let row = if let BoardError::Ragged { row, .. } = error { row } else { 0 };
        let word = cells[row].iter().find(|cell| cell.value == Value::Word);
        match word {
            Some(word) => {
                word.at.error(format!("{} is neither a tile nor a gap", quote(word.at.text())))
            }
            None => rows[row].at.error(error.to_string()),
        }
    })?;
    fill(size, &cells.concat(), &rows[0].at)
}

/// `123/456/780` with a cell for each character.
fn unpacked(rows: &[Row]) -> Option<Vec<Row>> {
    let unpack = |row: &Row| {
        let cell = row.lone().filter(|cell| cell.at.text().chars().nth(1).is_some())?;
        Some(Row { cells: cell.unpacked(16)?, at: row.at.clone() })
    };
    rows.iter().map(unpack).collect()
}

/// In a picture whose columns line up, a blank space where one cell belongs is the gap.
fn find_unwritten_gap(rows: &[Row], cells: &mut [Vec<Cell>]) {
    let width = cells.iter().map(Vec::len).max().unwrap_or(0);
    let mut short = (0..cells.len()).filter(|&row| cells[row].len() != width);
    let (Some(short), None) = (short.next(), short.next()) else { return };
    let full = usize::from(short == 0);
    if cells[short].len() + 1 != width
        || width > 256
        || rows[short].at.line.number == rows[full].at.line.number
    {
        return;
    }
    let ends = |row: &[Cell]| row.iter().map(|cell| cell.at.columns().1).collect::<Vec<_>>();
    let (mut columns, present) = (ends(&cells[full]), ends(&cells[short]));
    let place = columns.iter().zip(&present).take_while(|(a, b)| a == b).count();
    columns.remove(place);
    // Without a frame, a row that just stops is a short row.
    let is_framed =
        rows[short].at.text().ends_with(|c: char| !c.is_ascii_alphanumeric() && !"[{(".contains(c));
    if columns == present && (place + 1 < width || is_framed) {
        cells[short].insert(place, Cell { value: Value::Empty, at: rows[short].at.clone() });
    }
}

/// A board from marked rows, which may have a running number before them and a length after.
pub(super) fn marked(rows: &[Row], habit: &mut Option<Margins>) -> Result<Board, ReadError> {
    grid(rows).or_else(|error| {
        let cut = |margins @ (before, after): Margins| {
            let mut rows = rows.to_vec();
            let mut extra: Vec<Cell> = rows[0].cells.get(..before)?.to_vec();
            rows[0].cells.drain(..before);
            let last = rows.last_mut()?;
            extra.extend(last.cells.split_off(last.cells.len().checked_sub(after)?));
            let board = grid(&rows).ok().filter(|board| !board.size().is_line())?;
            // One number too many that could be a tile is more likely a slip.
            let is_clear = |cell: &Cell| cell.tile() > Some(board.size().cells());
            let is_sure = extra.len() == 2 || extra.iter().all(is_clear) || *habit == Some(margins);
            (is_sure && extra.iter().all(|cell| cell.value != Value::Word))
                .then_some((margins, board))
        };
        let is_slashed = rows[0].at.line.text.contains('/');
        let (margins, board) =
            MARGINS[1..].iter().copied().filter(|_| is_slashed).find_map(cut).ok_or(error)?;
        *habit = Some(margins);
        Ok(board)
    })
}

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
