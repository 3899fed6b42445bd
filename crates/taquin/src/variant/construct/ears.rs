//! Reduces a block to a small core, by filling its ears (Kornhauser, Miller and Spirakis, 1984).
//!
//! A block grows from a cycle by *ears*: paths whose two ends are in what has grown so far. They are
//! filled in reverse order, so the open cells stay 2-connected, and any tile can go anywhere in them.

use super::mover::{Limits, Mover};
use crate::limits::Limit;
use crate::variant::blocks::Block;

pub(super) struct Ear {
    /// The older cells at its ends. Tiles go in at the entrance, which is next to its first cell.
    entrance: usize,
    exit: usize,
    pub(super) cells: Vec<usize>,
}

/// The *core*, which is a shortest cycle through the door with one ear, less the door itself; and the
/// other ears, nearest first. It leaves just the block's cells open.
pub(super) fn decompose(mover: &mut Mover, block: &Block) -> (Vec<usize>, Vec<Ear>) {
    let (room, door) = (mover.room, block.door);
    let mut is_waiting = vec![false; room.cells.len()];
    block.cells.iter().for_each(|&cell| is_waiting[cell] = true);
    let is_beside = |cell: usize, other: usize| room.neighbours[cell].contains(&other);
    let firsts = room.neighbours[door].iter().copied().filter(|&cell| is_waiting[cell]);
    let cycles = firsts.filter_map(|first| {
        mover.route(
            first,
            |_, cell| is_waiting[cell],
            |_, cell| cell != first && is_beside(cell, door),
        )
    });
    let mut cycle = cycles.min_by_key(Vec::len).expect("a block has a cycle through each cell");
    cycle.push(door);

    mover.is_open.fill(false);
    cycle.iter().for_each(|&cell| (mover.is_open[cell], is_waiting[cell]) = (true, false));
    let (mut grown, mut ears) = (std::collections::VecDeque::from(cycle.clone()), Vec::new());
    while let Some(entrance) = grown.pop_front() {
        while let Some(&first) = room.neighbours[entrance].iter().find(|&&cell| is_waiting[cell]) {
            let exit = |mover: &Mover, cell: usize| {
                room.neighbours[cell]
                    .iter()
                    .copied()
                    .find(|&next| mover.is_open[next] && next != entrance)
            };
            let cells = mover.route(
                first,
                |_, cell| is_waiting[cell],
                |mover, cell| exit(mover, cell).is_some(),
            );
            let cells = cells.expect("no single cell cuts a block in two");
            let exit = exit(mover, cells[cells.len() - 1]).expect("the route ends beside it");
            cells.iter().for_each(|&cell| (mover.is_open[cell], is_waiting[cell]) = (true, false));
            grown.extend(&cells);
            ears.push(Ear { entrance, exit, cells });
        }
    }
    cycle.pop();
    cycle.extend(ears.remove(0).cells);
    (cycle, ears)
}

impl Ear {
    /// Gives each of its cells a tile that `fits` it, and closes them.
    pub(super) fn fill(
        &self,
        mover: &mut Mover,
        fits: impl Fn(usize, usize) -> bool,
        limits: Limits,
    ) -> Result<(), Limit> {
        if self.cells.contains(&mover.gap()) {
            mover.walk(self.exit, None);
        }
        self.cells.iter().for_each(|&cell| mover.is_open[cell] = false);
        if self.cells.iter().all(|&cell| fits(mover.tiles[cell], cell)) {
            return Ok(());
        }
        // Each tile that goes in pushes the earlier ones on, so the last cell's comes first.
        for (placed, &home) in self.cells.iter().rev().enumerate() {
            let nearest = |mover: &mut Mover| {
                let is_it =
                    |mover: &Mover, cell| cell != mover.gap() && fits(mover.tiles[cell], home);
                mover.route(self.entrance, |mover, cell| mover.is_open[cell], is_it)
            };
            let route = nearest(mover).or_else(|| {
                let index = (placed..self.cells.len())
                    .rfind(|&index| fits(mover.tiles[self.cells[index]], home))?;
                self.extract(mover, index);
                nearest(mover)
            });
            mover.carry(&Vec::from_iter(route.expect("the block has the tile").into_iter().rev()));
            self.push(mover, Some(self.entrance));
            mover.check_limits(0, limits)?;
        }
        Ok(())
    }

    /// Moves the tile at the entrance in, and all those inside on by one cell.
    fn push(&self, mover: &mut Mover, avoided: Option<usize>) {
        mover.walk(self.exit, avoided);
        mover.go(self.cells.iter().rev().copied().chain([self.entrance]));
    }

    /// Takes the tile at an index out, and leaves those before it where they were: it pushes until
    /// the tile drops out, sets that aside, and pushes back as often.
    fn extract(&self, mover: &mut Mover, index: usize) {
        let pushes = self.cells.len() - index;
        (0..pushes).for_each(|_| self.push(mover, None));
        let aside = mover.room.neighbours[self.exit]
            .iter()
            .copied()
            .find(|&cell| mover.is_open[cell] && cell != self.entrance);
        let aside = aside.expect("the exit is on a cycle of open cells");
        mover.carry(&[self.exit, aside]);
        for _ in 0..pushes {
            mover.walk(self.entrance, Some(aside));
            mover.go(self.cells.iter().copied().chain([self.exit]));
        }
    }
}
