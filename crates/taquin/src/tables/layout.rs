//! All that a table knows of a puzzle: its size and the gap's home.

use crate::board::Size;

/// The most cells that tables cover. A record of the directory has room for no more.
pub(crate) const MAX_CELLS: usize = 30;

/// Up to this many cells, a proof takes moments, and the smallest tables milliseconds.
pub(crate) const SMALL_CELLS: usize = 16;

/// A set of cells, one bit each in reading order.
pub(crate) type Cells = u32;

/// The members of a set, in reading order.
pub(crate) fn members(mut cells: Cells) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// What each cell holds. A tile is named by its home cell, and so is the gap: every goal with the
/// same [`Layout`] thus becomes the position 0, 1, 2, …
pub(crate) type Position = [u8; Cells::BITS as usize];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    pub(crate) size: Size,
    /// The gap's cell in the goal.
    pub(crate) home: usize,
}

impl Layout {
    /// The one layout that stands for this one's mirror images and transposes: at least as tall as
    /// wide, with the gap's home towards the bottom right, and on a square not above the diagonal.
    pub(crate) fn is_canonical(self) -> bool {
        let (rows, columns) = (self.size.rows(), self.size.columns());
        let (row, column) = self.size.locate(self.home);
        2 * row + 1 >= rows && 2 * column + 1 >= columns && (rows, row) >= (columns, column)
    }

    pub(crate) fn is_small(self) -> bool {
        self.size.cells() <= SMALL_CELLS
    }

    pub(crate) fn transposed(self) -> Self {
        Self { size: self.size.transposed(), home: self.size.transpose_cell(self.home) }
    }

    /// The same position on the transposed layout.
    pub(crate) fn transpose(self, position: &Position) -> Position {
        let mut result = Position::default();
        for (cell, &tile) in position[..self.size.cells()].iter().enumerate() {
            result[self.size.transpose_cell(cell)] = self.size.transpose_cell(tile.into()) as u8;
        }
        result
    }

    pub(crate) fn gap(self, position: &Position) -> usize {
        position.iter().take_while(|&&tile| usize::from(tile) != self.home).count()
    }

    /// A board whose gap is at home, with the tiles in reading order round it.
    #[cfg(any(test, feature = "trainer"))]
    pub(crate) fn goal_board(self) -> crate::Board {
        let mut cells: Vec<u16> = (0..self.size.cells()).map(|tile| tile as u16).collect();
        cells[..=self.home].rotate_left(1);
        crate::Board::from_permutation(self.size, cells.into())
    }

    /// Every tile.
    pub(crate) fn tiles(self) -> Cells {
        all_cells(self.size) & !(1 << self.home)
    }
}

pub(crate) fn all_cells(size: Size) -> Cells {
    (1 << size.cells()) - 1
}
