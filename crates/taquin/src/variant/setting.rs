//! A puzzle, divided into the room of its gap and the cells that can never change.

use std::collections::HashMap;

use super::room::{GAP, Room, UNNAMED};
use crate::puzzle::{Cell, Grid, Puzzle};

pub(super) struct Setting {
    pub(super) start: Grid,
    pub(super) goal: Grid,
    /// It means nothing unless [`Self::wrong_fixed_cell`] is `None`.
    pub(super) room: Room,
}

impl Setting {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let (start, goal, size) = (puzzle.start(), puzzle.goal(), puzzle.size());
        let cells = start.area_round(puzzle.board().gap_cell());
        let named = goal.cells().iter().filter(|cell| cell.is_tile()).zip(UNNAMED + 1..);
        let kinds: HashMap<&Cell, usize> = named.chain([(&Cell::Gap, GAP)]).collect();
        let kinds_on = |grid: &Grid| {
            cells.iter().map(|&cell| *kinds.get(&grid.cells()[cell]).unwrap_or(&UNNAMED)).collect()
        };
        let (start_kinds, goal_kinds) = (kinds_on(&start), kinds_on(&goal));
        Self { room: Room::new(size, cells, start_kinds, goal_kinds), start, goal }
    }

    /// A cell that the gap cannot reach, and that does not hold what the goal wants there. A ? there
    /// is wrong if it holds a tile that the goal names.
    pub(super) fn wrong_fixed_cell(&self) -> Option<usize> {
        let mut fixed = (0..self.start.size().cells())
            .filter(|cell| self.room.cells.binary_search(cell).is_err());
        fixed.find(|&cell| match (&self.start.cells()[cell], &self.goal.cells()[cell]) {
            (own, Cell::Any) => self.goal.cells().contains(own),
            (own, wanted) => own != wanted,
        })
    }
}
