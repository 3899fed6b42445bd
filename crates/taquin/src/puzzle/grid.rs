//! Cells as people label them, and rectangles of those.

use std::fmt::{self, Write};
use std::sync::Arc;

use itertools::Itertools;

use crate::board::{Board, BoardError, Move, Size};

/// What stands on a cell of a puzzle or of its goal. Labels are ordered as named goals lay them:
/// numbers, and then words.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// Written `0`.
    Gap,
    /// A tile with a number, from 1.
    Number(u32),
    /// A tile with a letter or a word.
    Word(Arc<str>),
    /// Written `=`. It never moves.
    Wall,
    /// Written `?`, and only in a goal: any tile that the goal does not name.
    Any,
}

/// The most characters in a word.
pub(crate) const MAX_WORD: usize = 24;

impl Cell {
    /// The cell that is written in this way: `0`, `=`, `?`, a number, or a word. A word has up to
    /// 24 letters and digits and begins with a letter, so it is safe in any output.
    pub fn new(text: &str) -> Option<Self> {
        let is_word = text.starts_with(char::is_alphabetic)
            && text.chars().all(char::is_alphanumeric)
            && text.chars().nth(MAX_WORD).is_none();
        match text {
            "=" => Some(Self::Wall),
            "?" => Some(Self::Any),
            _ if is_word => Some(Self::Word(text.into())),
            _ if text.starts_with('+') => None,
            _ => text.parse::<u32>().ok().map(Self::from),
        }
    }

    /// Whether it has a label.
    pub fn is_tile(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Word(_))
    }
}

/// 0 is the gap.
impl From<u32> for Cell {
    fn from(number: u32) -> Self {
        if number == 0 { Self::Gap } else { Self::Number(number) }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gap => f.pad("0"),
            Self::Number(number) => f.pad(&number.to_string()),
            Self::Word(word) => f.pad(word),
            Self::Wall => f.pad("="),
            Self::Any => f.pad("?"),
        }
    }
}

/// A rectangle of any cells: the start or the goal of a [`super::Puzzle`], which checks them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    cells: Arc<[Cell]>,
}

impl Grid {
    /// From its cells in reading order.
    pub fn new(size: Size, cells: impl IntoIterator<Item = Cell>) -> Result<Self, BoardError> {
        match Arc::<[Cell]>::from_iter(cells) {
            cells if cells.len() == size.cells() => Ok(Self { size, cells }),
            cells => Err(BoardError::Count { size, found: cells.len() }),
        }
    }

    /// From its rows, from the top.
    pub fn from_rows(rows: &[Vec<Cell>]) -> Result<Self, BoardError> {
        let size = Board::size_of_rows(&Vec::from_iter(rows.iter().map(Vec::len)))?;
        Self::new(size, rows.iter().flatten().cloned())
    }

    pub(crate) fn from_fn(size: Size, cell: impl FnMut(usize) -> Cell) -> Self {
        Self { size, cells: (0..size.cells()).map(cell).collect() }
    }

    /// Rows × columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// What each cell holds, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Cell]> {
        self.cells.chunks(self.size.columns())
    }

    /// The cells that can be reached from one without crossing a wall, in ascending order.
    pub(crate) fn area_round(&self, cell: usize) -> Vec<usize> {
        let (mut is_reached, mut stack) = (vec![false; self.size.cells()], vec![cell]);
        while let Some(cell) = stack.pop() {
            if self.cells[cell] != Cell::Wall && !std::mem::replace(&mut is_reached[cell], true) {
                stack
                    .extend(Move::ALL.into_iter().filter_map(|way| self.size.neighbour(cell, way)));
            }
        }
        is_reached.into_iter().positions(|is_reached| is_reached).collect()
    }

    /// If it has only numbers and gaps: the board that they are, or why they are none.
    pub(crate) fn to_board(&self) -> Option<Result<Board, BoardError>> {
        let number = |cell: &Cell| match *cell {
            Cell::Gap => Some(0),
            Cell::Number(number) => Some(number),
            _ => None,
        };
        Some(Board::new(self.size, &self.cells.iter().map(number).collect::<Option<Vec<_>>>()?))
    }
}

impl From<&Board> for Grid {
    fn from(board: &Board) -> Self {
        Self::from_fn(board.size(), |cell| u32::from(board.cells()[cell]).into())
    }
}

/// Slash rows, as a [`Board`] is written. The alternate form, `{:#}`, has a line for each row.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths = self.cells.iter().map(|cell| cell.to_string().chars().count());
        let (width, between) =
            if f.alternate() { (widths.max().unwrap_or(0), "\n") } else { (0, "/") };
        let line = |row: &[Cell]| row.iter().map(|cell| format!("{cell:>width$}")).join(" ");
        f.write_str(&self.rows().map(line).join(between))?;
        if self.size.rows() == 1 { f.write_char('/') } else { Ok(()) }
    }
}
