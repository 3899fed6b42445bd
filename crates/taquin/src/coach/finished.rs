//! Which tiles are finished. Being home is not enough, as a tile may be home by chance and have to
//! move again. A player may work in from any edge, so this accepts more than the method's own order,
//! which `Step::is_finished` follows.

use std::ops::Range;

use itertools::iproduct;

use crate::board::Board;

/// The fewest rows and columns in which tiles can still pass each other.
const LEAST_ROOM: usize = 2;

/// Some rows and some columns.
type Area = [Range<usize>; 2];

impl Board {
    /// For each cell, whether the board can be solved without moving its tile again. Those are the
    /// complete lines along the edges, and the start of the next row.
    #[doc(hidden)] // For the pictures and the page.
    pub fn finished_cells(&self, goal: &Self) -> Vec<bool> {
        let size = self.size();
        if self == goal {
            return vec![true; size.cells()];
        }
        let is_home = |(row, column): (usize, usize)| {
            let cell = size.cell(row, column);
            self.cells()[cell] != 0 && self.cells()[cell] == goal.cells()[cell]
        };
        let mut open = [0..size.rows(), 0..size.columns()];
        while let Some((_, rest)) = edges(&open)
            .find(|([rows, columns], _)| iproduct!(rows.clone(), columns.clone()).all(is_home))
        {
            open = rest;
        }

        // The last two of a row go in together, and the last two rows go in by columns.
        let [rows, columns] = open;
        let has_singles = rows.len() > LEAST_ROOM && goal.gap().0 != rows.start;
        let singles = columns.start..columns.end.saturating_sub(LEAST_ROOM);
        let placed = singles.take_while(|&column| has_singles && is_home((rows.start, column)));
        let first_open = (rows.start, columns.start + placed.count());
        let is_open = |cell @ (row, column): (usize, usize)| {
            rows.contains(&row) && columns.contains(&column) && cell >= first_open
        };
        (0..size.cells()).map(|cell| !is_open(size.locate(cell))).collect()
    }
}

/// Each edge that an area can spare, with the rest of the area.
fn edges(area: &Area) -> impl Iterator<Item = (Area, Area)> + use<> {
    let area = area.clone();
    iproduct!([0, 1], [true, false]).filter_map(move |(axis, is_first)| {
        let (Range { start, end }, mut edge, mut rest) =
            (area[axis].clone(), area.clone(), area.clone());
        (edge[axis], rest[axis]) = match is_first {
            true => (start..start + 1, start + 1..end),
            false => (end - 1..end, start..end - 1),
        };
        (rest[axis].len() >= LEAST_ROOM).then_some((edge, rest))
    })
}
