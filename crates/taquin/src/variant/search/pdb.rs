//! Small pattern databases, built on the spot for one maze. Each sees a few tiles and the gap, and
//! so knows the walls, and the order in which those tiles must pass through a corridor.

use super::maze::{Cells, Maze, State, members, place};
use crate::limits::{Limit, SearchBudget};

/// The most tiles in a pattern.
pub(super) const MAX_TILES: usize = 4;

const UNSEEN: u8 = u8::MAX;

/// Which slides a PDB counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Counting {
    /// Those of its own tiles, so that the values of disjoint patterns can be added.
    Own,
    All,
}

/// An entry's index has the gap's cell as its lowest digit, and then the cell of each tile, in the
/// base of the maze's cells.
pub(super) struct Pdb {
    /// The pattern's kinds, each with the weight of its digit. Unused places have the weight 0.
    digits: [(u8, u32); MAX_TILES],
    pub(super) values: Vec<u8>,
}

/// The cells of a pattern's tiles, and that of the gap.
type Placement = ([u8; MAX_TILES], u8);

impl Pdb {
    /// Searches breadth first from the states at one end. Each of `kinds` has a single tile.
    pub(super) fn new(
        maze: &Maze,
        kinds: &[u8],
        end: &[State],
        counting: Counting,
        budget: SearchBudget,
    ) -> Result<Self, Limit> {
        let weight = |index: usize| maze.cells().pow(index as u32 + 1);
        let digits =
            std::array::from_fn(|n| kinds.get(n).map_or((0, 0), |&kind| (kind, weight(n) as u32)));
        let mut pdb = Self { digits, values: vec![UNSEEN; weight(kinds.len())] };
        let placement = |state: &State| {
            (digits.map(|(kind, _)| place(state, kind) as u8), place(state, 0) as u8)
        };
        let masks = Vec::from_iter(
            maze.neighbours.iter().map(|cells| cells.iter().map(|&cell| 1 << cell).sum()),
        );
        let (mut layer, mut next) = (Vec::from_iter(end.iter().map(placement)), Vec::new());
        for &(tiles, gap) in layer.iter().filter(|_| counting == Counting::All) {
            let index = pdb.row_of(tiles) + usize::from(gap);
            pdb.values[index] = 0;
        }
        let mut distance = 0;
        while !layer.is_empty() {
            budget.check(0)?;
            for placement in layer.drain(..) {
                match counting {
                    Counting::Own => {
                        pdb.visit_region(&masks, kinds.len(), placement, distance, &mut next)
                    }
                    Counting::All => pdb.visit(maze, placement, distance, &mut next),
                }
            }
            // Cutting the values off at a ceiling keeps them consistent.
            (layer, next, distance) = (next, layer, (UNSEEN - 1).min(distance + 1));
        }
        Ok(pdb)
    }

    /// The index of the entry with the gap on cell 0, given the cell of each kind.
    #[inline(always)]
    pub(super) fn row(&self, places: &[u8; 256]) -> usize {
        self.digits
            .iter()
            .map(|&(kind, weight)| u32::from(places[usize::from(kind)]) * weight)
            .sum::<u32>() as usize
    }

    /// What an index gains when a kind's tile goes up by one cell.
    pub(super) fn weight(&self, kind: u8) -> usize {
        self.digits.iter().find(|digit| digit.0 == kind).map_or(0, |digit| digit.1 as usize)
    }

    #[inline(always)]
    fn row_of(&self, tiles: [u8; MAX_TILES]) -> usize {
        tiles
            .iter()
            .zip(self.digits)
            .map(|(&cell, (_, weight))| u32::from(cell) * weight)
            .sum::<u32>() as usize
    }

    /// Gives their value to the entries that are one slide away and have none, and queues them.
    #[inline(always)]
    fn visit(
        &mut self,
        maze: &Maze,
        (tiles, gap): Placement,
        distance: u8,
        next: &mut Vec<Placement>,
    ) {
        for &cell in &maze.neighbours[usize::from(gap)] {
            let moved = tiles.map(|tile| if tile == cell { gap } else { tile });
            let index = self.row_of(moved) + usize::from(cell);
            if self.values[index] == UNSEEN {
                self.values[index] = (UNSEEN - 1).min(distance + 1);
                next.push((moved, cell));
            }
        }
    }

    /// Gives its value to every entry that the gap reaches without moving the pattern's first
    /// `count` tiles, and queues those that are one slide of such a tile away.
    #[inline(always)]
    fn visit_region(
        &mut self,
        neighbours: &[Cells],
        count: usize,
        (tiles, gap): Placement,
        distance: u8,
        next: &mut Vec<Placement>,
    ) {
        let row = self.row_of(tiles);
        if self.values[row + usize::from(gap)] != UNSEEN {
            return;
        }
        let occupied: Cells = tiles[..count].iter().map(|&cell| 1 << cell).sum();
        let (mut region, mut edge): (Cells, Cells) = (1 << gap, 1 << gap);
        while edge != 0 {
            let mut around = 0;
            for cell in members(edge) {
                self.values[row + cell] = distance;
                around |= neighbours[cell];
            }
            edge = around & !occupied & !region;
            region |= edge;
        }
        for (index, &cell) in tiles[..count].iter().enumerate() {
            let weight = self.digits[index].1 as usize;
            let entry_from_0 = row - usize::from(cell) * weight + usize::from(cell);
            for target in members(neighbours[usize::from(cell)] & region) {
                if self.values[entry_from_0 + target * weight] == UNSEEN {
                    let mut moved = tiles;
                    moved[index] = target as u8;
                    next.push((moved, cell));
                }
            }
        }
    }
}
