//! Maps any goal onto a canonical [`Layout`], so that a few pattern databases serve all goals.

use super::{Board, Layout, Move};

/// One of the eight reflections and rotations of the rectangle: the first that makes a goal's
/// layout canonical.
///
/// This choice also fixes the alphabetical order of slides that move pruning keeps to, and stored
/// proofs rely on that order: see `proof/format.rs`.
pub(crate) struct Symmetry<'a> {
    goal: &'a Board,
    flips_rows: bool,
    flips_columns: bool,
    transposes: bool,
}

impl<'a> Symmetry<'a> {
    pub(crate) fn new(goal: &'a Board) -> Self {
        let symmetry = |bits: u8| {
            let [flips_rows, flips_columns, transposes] = [1, 2, 4].map(|bit| bits & bit != 0);
            Self { goal, flips_rows, flips_columns, transposes }
        };
        let first = (0..8).map(symmetry).find(|symmetry| symmetry.layout().is_canonical());
        first.expect("one of the eight symmetries is canonical")
    }

    /// Where a cell of the real board lies on the canonical one.
    pub(crate) fn cell(&self, cell: usize) -> usize {
        let size = self.goal.size();
        let (row, column) = size.locate(cell);
        let row = if self.flips_rows { size.rows() - 1 - row } else { row };
        let column = if self.flips_columns { size.columns() - 1 - column } else { column };
        if self.transposes { size.transposed().cell(column, row) } else { size.cell(row, column) }
    }

    pub(crate) fn layout(&self) -> Layout {
        let size = if self.transposes { self.goal.size().transposed() } else { self.goal.size() };
        Layout { size, home: self.cell(self.goal.gap_cell()) }
    }

    /// The canonical form of a board: for each cell, the home of the tile or gap that is on it.
    pub(crate) fn homes(&self, board: &Board) -> Vec<u16> {
        let mut homes = vec![0; board.cells().len()];
        for (cell, home) in board.homes(self.goal).enumerate() {
            homes[self.cell(cell)] = self.cell(home) as u16;
        }
        homes
    }

    /// The inverse of [`Self::homes`].
    pub(crate) fn board(&self, homes: &[u16]) -> Board {
        let mut tiles = vec![0; homes.len()];
        for (home, &tile) in self.goal.cells().iter().enumerate() {
            tiles[self.cell(home)] = tile;
        }
        let tile_on = |cell| tiles[usize::from(homes[self.cell(cell)])];
        Board::from_permutation(self.goal.size(), (0..homes.len()).map(tile_on).collect())
    }

    /// A slide on the real board, as a slide on the canonical one.
    pub(crate) fn canonical_slide(&self, slide: Move) -> Move {
        Move::ALL.into_iter().find(|&other| self.real_slide(other) == slide).unwrap_or(slide)
    }

    /// A slide on the canonical board, as a slide on the real one.
    pub(crate) fn real_slide(&self, slide: Move) -> Move {
        let slide = if self.transposes { slide.transposed() } else { slide };
        let is_flipped = if slide.is_vertical() { self.flips_rows } else { self.flips_columns };
        if is_flipped { slide.opposite() } else { slide }
    }
}
