//! The index of a zero-aware pattern database.
//!
//! A *placement* fixes which cells the pattern's k tiles occupy, and which region between them
//! holds the gap. It has an entry for each of the k! permutations of the tiles.

use super::directory::{Directory, RegionField, write_count};
use crate::board::Size;
use crate::pdb::cells::{Cells, all_cells, members, members_before};
use crate::pdb::permutation::{Jump, factorial};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub(crate) occupied: Cells,
    /// The cells that the gap reaches without moving a tile of the pattern.
    pub(crate) region: Cells,
}

/// All the placements of k tiles on a size, numbered from 0.
pub(crate) struct Placements {
    size: Size,
    pub(super) tiles: usize,
    /// The cells that have a neighbour to their left, and those that have one to their right.
    inner: [Cells; 2],
    /// The dark squares, if the board were a chessboard.
    dark: Cells,
    pub(crate) list: Vec<Placement>,
    pub(crate) directory: Directory,
}

impl Placements {
    pub(crate) fn new(size: Size, tiles: usize) -> Self {
        let columns = size.columns();
        let first: Cells = (0..size.rows()).map(|row| 1 << size.cell(row, 0)).sum();
        let inner = [first, first << (columns - 1)].map(|edge| all_cells(size) & !edge);
        let (directory, mut sets) = Directory::new(size, tiles);
        let dark =
            (0..size.cells()).map(|cell| (size.distance(0, cell) as Cells % 2) << cell).sum();
        let mut this = Self { size, tiles, inner, dark, list: Vec::new(), directory };

        // Horizontal slides keep the number of tiles in each row of the board. Sorting by those
        // numbers puts the placements that such slides join next to each other in memory.
        let line = |set: Cells, row| (set >> size.cell(row, 0)) & ((1 << columns) - 1);
        sets.sort_by_cached_key(|&set| {
            (0..size.rows()).fold(0, |key, row| key << 4 | u64::from(line(set, row).count_ones()))
        });
        for occupied in sets {
            let mut record = [this.list.len() as u32, 0, 0, 0];
            let (mut free, mut number) = (all_cells(size) & !occupied, 0);
            while free != 0 {
                let region = this.flood(free.trailing_zeros() as usize, free);
                // A blank record has every cell in region 0 already.
                for cell in members(if number == 0 { 0 } else { region }) {
                    RegionField::of(cell).write(&mut record, number);
                }
                this.list.push(Placement { occupied, region });
                (free, number) = (free & !region, number + 1);
            }
            write_count(&mut record, number);
            let rank = this.directory.rank(occupied);
            this.directory.records_mut()[rank] = record;
        }
        this
    }

    /// The cells of `free` that are connected to `start`.
    fn flood(&self, start: usize, free: Cells) -> Cells {
        let (mut region, columns): (Cells, _) = (1 << start, self.size.columns());
        loop {
            let sideways = (region << 1) & self.inner[0] | (region >> 1) & self.inner[1];
            let grown = region | (sideways | region << columns | region >> columns) & free;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// The bits of a table from one permutation to the next.
    pub(crate) fn stride(&self) -> usize {
        self.list.len().next_multiple_of(u64::BITS as usize)
    }

    pub(crate) fn entries(&self) -> u64 {
        self.list.len() as u64 * factorial(self.tiles) as u64
    }

    pub(crate) fn table_bytes(&self) -> usize {
        self.stride() / 8 * factorial(self.tiles)
    }

    /// The number of the placement with these cells occupied and the gap on a cell.
    #[inline]
    pub(crate) fn find(&self, occupied: Cells, gap: usize) -> usize {
        RegionField::of(gap).placement(&self.directory.records()[self.directory.rank(occupied)])
    }

    /// The parity of the distances from placement `a` to placement `b`. Every slide of a pattern's
    /// tile takes it from a dark square to a light one or back, so all ways between the two have
    /// this parity.
    pub(super) fn parity(&self, a: usize, b: usize) -> usize {
        ((self.list[a].occupied ^ self.list[b].occupied) & self.dark).count_ones() as usize % 2
    }

    /// For each slide of a pattern's tile, the horizontal ones first: the placement that it leads
    /// to, and what it does to the permutation.
    #[inline]
    pub(super) fn neighbours(&self, placement: usize) -> impl Iterator<Item = (usize, Jump)> {
        let Placement { occupied, region } = self.list[placement];
        let columns = self.size.columns();
        // These are the cells on each side of the gap's region, and the step from there into it.
        let beside = [
            ((region << 1) & self.inner[0], -1),
            ((region >> 1) & self.inner[1], 1),
            (region << columns, -(columns as isize)),
            (region >> columns, columns as isize),
        ];
        let records = self.directory.records();
        beside.into_iter().flat_map(move |(cells, step)| {
            members(cells & occupied).map(move |from| {
                let to = from.wrapping_add_signed(step);
                let next = occupied ^ (1 << from | 1 << to);
                let jump =
                    Jump { from: members_before(occupied, from), to: members_before(next, to) };
                (RegionField::of(from).placement(&records[self.directory.rank(next)]), jump)
            })
        })
    }
}
