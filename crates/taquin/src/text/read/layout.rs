//! Cells in a rectangle, and what they mean as a plain board or as a grid of any labels.

use super::cell::{Cell, Value};
use super::error::{ReadError, Span};
use crate::board::BoardError::{OutOfRange, Repeated};
use crate::board::{Board, Size};
use crate::puzzle::{self, Grid};
use crate::text::quote;

/// How many numbers a line has before and after its tiles: a running number, a known length.
pub(super) type Margins = (usize, usize);

/// Letters that stand for "blank" and "empty" where they are the only word and there is no gap.
const GAP_LETTERS: [&str; 4] = ["b", "B", "e", "E"];

/// One way to lay out the text of a board.
#[derive(Clone)]
pub(super) struct Layout {
    pub(super) size: Size,
    /// In reading order.
    pub(super) cells: Vec<Cell>,
    /// What was cut from the ends of its line, in the forms that may do so.
    pub(super) margins: Option<Margins>,
    /// The plain board that the cells are, or why they are none.
    pub(super) board: Result<Board, ReadError>,
}

impl Layout {
    /// `at` is the place for an error that is about no one cell.
    pub(super) fn new(size: Size, mut cells: Vec<Cell>, at: &Span) -> Self {
        let mut words = (0..cells.len()).filter(|&index| cells[index].is_word());
        if let (Some(word), None) = (words.next(), words.next())
            && GAP_LETTERS.contains(&cells[word].at.text())
            && !cells.iter().any(|cell| cell.may_be_gap() || cell.value == Value::Any)
        {
            cells[word].value = Value::Mark;
        }
        Self { size, board: plain_board(size, &cells, at), cells, margins: None }
    }

    pub(super) fn with_margins(self, margins: Margins) -> Self {
        Self { margins: Some(margins), ..self }
    }

    pub(super) fn has(&self, value: Value) -> bool {
        self.cells.iter().any(|cell| cell.value == value)
    }

    /// Whether it is a start or a goal that is meant to be no plain board. One word or one repeat
    /// among numbers is more likely a slip, unless labels are expected.
    pub(super) fn is_labelled(&self, expects_labels: bool) -> bool {
        let is_meant = expects_labels
            || self.has(Value::Wall)
            || self.has(Value::Any)
            || self.cells.iter().filter(|cell| cell.is_word()).count() > 1;
        let has_gap = |grid: Grid| {
            let gaps = grid.cells().iter().filter(|cell| **cell == puzzle::Cell::Gap).count();
            gaps == 1 || (gaps == 0 && self.has(Value::Any))
        };
        is_meant && self.grid().is_ok_and(has_gap)
    }

    /// The cells under their own labels, whether or not they make a puzzle.
    pub(super) fn grid(&self) -> Result<Grid, ReadError> {
        if let Ok(board) = &self.board {
            return Ok(board.into());
        }
        let is_spelt = |cell: &Cell| cell.at.text().starts_with(char::is_alphabetic);
        let has_other_gap = self.cells.iter().any(|cell| cell.may_be_gap() && !is_spelt(cell));
        let is_open = self.has(Value::Any) && self.cells.iter().all(|cell| cell.tile().is_none());
        let has_words = self.has(Value::Word) || is_open;
        // `x` and `none` are labels beside another gap, and `x` is one among letters or `?` too.
        let is_label = |cell: &Cell| {
            is_spelt(cell) && (has_other_gap || (has_words && cell.at.text().len() == 1))
        };
        let label = |cell: &Cell| {
            let label = match cell.value {
                Value::Number(-1) | Value::Empty => Some(puzzle::Cell::Gap),
                Value::Number(number) => u32::try_from(number).ok().map(puzzle::Cell::from),
                Value::Mark if !is_label(cell) => Some(puzzle::Cell::Gap),
                _ => puzzle::Cell::new(cell.at.text()),
            };
            label.ok_or_else(|| neither_tile_nor_gap(cell))
        };
        let cells = self.cells.iter().map(label).collect::<Result<Vec<_>, _>>()?;
        Grid::new(self.size, cells).map_err(|error| self.cells[0].at.error(error.to_string()))
    }
}

fn neither_tile_nor_gap(cell: &Cell) -> ReadError {
    cell.at.error(format!("{} is neither a tile nor a gap", quote(cell.at.text())))
}

/// Fails at the first word.
pub(super) fn refuse_words(cells: &[Cell]) -> Result<(), ReadError> {
    cells.iter().find(|cell| cell.is_word()).map(neither_tile_nor_gap).map_or(Ok(()), Err)
}

/// Fails where a cell is no number and no gap, and says whether that seems to be meant.
fn refuse_labels(cells: &[Cell]) -> Result<(), ReadError> {
    for cell in cells {
        let cause = match cell.value {
            Value::Any => "? stands only in a goal",
            Value::Wall => "this puzzle has walls, so it is not a plain board",
            Value::Word if cell.is_label() && cells.iter().all(|cell| cell.tile().is_none()) => {
                "this puzzle has letters or words, so it is not a plain board"
            }
            Value::Word if cells.iter().all(|cell| cell.value != Value::Wall) => {
                return Err(neither_tile_nor_gap(cell));
            }
            Value::Word => "this puzzle has walls, so it is not a plain board",
            _ => continue,
        };
        return Err(cell.at.error(cause));
    }
    Ok(())
}

fn plain_board(size: Size, cells: &[Cell], at: &Span) -> Result<Board, ReadError> {
    refuse_labels(cells)?;
    let count = size.cells() as i64;
    let has = |number| cells.iter().any(|cell| cell.value == Value::Number(number));
    let counts_from_0 = has(-1) && has(0) && !has(count - 1);
    let has_gap = cells.iter().any(Cell::may_be_gap);
    let number = |cell: &Cell| match cell.value {
        Value::Number(number @ 0..) if counts_from_0 => number.saturating_add(1),
        Value::Number(number) if number != -1 && (has_gap || number != count) => number,
        _ => 0,
    };
    Board::new(size, &cells.iter().map(number).collect::<Vec<_>>()).map_err(|error| {
        let note = match error {
            Repeated { tile: 0, .. } if !has_gap => format!(" ({count} stands for the gap)"),
            _ if counts_from_0 => " (adding 1 to each, as the tiles count from 0)".into(),
            _ => String::new(),
        };
        let place = match error {
            Repeated { cell, .. } | OutOfRange { cell, .. } => &cells[cell].at,
            _ => at,
        };
        place.error(format!("{error}{note}"))
    })
}
