//! Makes any even permutation of a block's core, which is a cycle with one ear.
//!
//! The gap's *loops* from the door generate the alternating group. A short product of them is a
//! 3-cycle, and a conjugate of that cycles any three cells. Such 3-cycles sort the tiles.

use std::collections::{HashSet, VecDeque};

use itertools::Itertools;

use super::mover::{Limits, Mover};
use crate::limits::Limit;
use crate::variant::room::follow;

/// Loops by their numbers. Loop n ^ 1 undoes loop n.
type Word = Vec<usize>;

/// The table of triples has a byte for each, and its queue at most four more.
const BYTES_PER_TRIPLE: u64 = 5;

/// A core of up to this many cells is solved whatever the memory limit.
const ALWAYS_ALLOWED_CELLS: usize = 64;

const UNSEEN: u8 = u8::MAX;

/// Its cells are numbered by their places in `cells`, which leaves out the door.
pub(super) struct Core<'a> {
    cells: &'a [usize],
    /// For each loop, the gap's cells in the room, and where it takes the tile of each cell.
    loops: Vec<(Vec<usize>, Vec<usize>)>,
}

fn inverse(word: &[usize]) -> Word {
    word.iter().rev().map(|number| number ^ 1).collect()
}

impl<'a> Core<'a> {
    /// The gap is at the door, and just the core is open. There is a loop for each edge that is not
    /// in a tree of shortest routes, and its reverse.
    pub(super) fn new(mover: &mut Mover, cells: &'a [usize]) -> Self {
        let (door, room) = (mover.gap(), mover.room);
        let mut route_to = |end| {
            mover
                .route(door, |mover, cell| mover.is_open[cell], |_, cell| cell == end)
                .expect("it is connected")
        };
        let routes = cells.iter().map(|&cell| route_to(cell)).collect_vec();
        let mut loops = Vec::new();
        for (out, back) in routes.iter().tuple_combinations() {
            let (a, b) = (out[out.len() - 1], back[back.len() - 1]);
            if room.neighbours[a].contains(&b) && !out.contains(&b) && !back.contains(&a) {
                for (out, back) in [(out, back), (back, out)] {
                    let path = out.iter().chain(back.iter().rev()).copied().collect_vec();
                    let mut tiles = Vec::from_iter(0..room.cells.len());
                    follow(&mut tiles, &path);
                    let image = |tile: &usize| {
                        cells.iter().take_while(|&&cell| tiles[cell] != *tile).count()
                    };
                    loops.push((path, cells.iter().map(image).collect()));
                }
            }
        }
        Self { cells, loops }
    }

    /// Where a word takes the tile of a cell.
    fn image(&self, word: &[usize], cell: usize) -> usize {
        word.iter().fold(cell, |cell, &number| self.loops[number].1[cell])
    }

    /// The cells whose tiles a word moves.
    fn support(&self, word: &[usize]) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| self.image(word, cell) != cell).collect()
    }

    /// A word that moves just three tiles.
    ///
    /// The commutator of two loops that overlap moves only the tiles where they part: it is a
    /// 3-cycle, or two swaps. Two swaps times a conjugate that shares one cell with them, squared,
    /// is a 3-cycle. Breadth-first search over the conjugates finds such a one.
    fn three_cycle(&self) -> Word {
        let commutators =
            (0..self.loops.len()).tuple_combinations().map(|(a, b)| vec![a, b, a ^ 1, b ^ 1]);
        let moving = commutators.filter(|word| !self.support(word).is_empty());
        let commutator =
            moving.min_by_key(|word| self.support(word).len()).expect("two loops overlap");
        let support = self.support(&commutator);
        if support.len() == 3 {
            return commutator;
        }
        let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([Word::new()]));
        loop {
            let shift = queue.pop_front().expect("the loops take any four cells to any others");
            let images = support.iter().map(|&cell| self.image(&shift, cell)).collect_vec();
            if images.iter().filter(|cell| support.contains(cell)).count() == 1 {
                return [&commutator[..], &inverse(&shift), &commutator, &shift].concat().repeat(2);
            }
            if seen.insert(images) {
                queue.extend((0..self.loops.len()).map(|number| [&shift[..], &[number]].concat()));
            }
        }
    }

    /// Takes the tile on each cell to the cell that `homes` gives for it.
    pub(super) fn sort(
        &self,
        mover: &mut Mover,
        mut homes: Vec<usize>,
        limits @ (memory, _): Limits,
    ) -> Result<(), Limit> {
        if homes.is_sorted() {
            return Ok(());
        }
        // 1. For each triple of cells, find the loop that takes it nearer to that of the 3-cycle.
        let count = self.cells.len();
        let _claim = memory
            .claim((count as u64).pow(3) * BYTES_PER_TRIPLE, count <= ALWAYS_ALLOWED_CELLS)?;
        let cycle = self.three_cycle();
        let first = self.support(&cycle)[0];
        let base = [0, 1, 2].map(|times| self.image(&cycle.repeat(times), first));
        let index = |[a, b, c]: [usize; 3]| (a * count + b) * count + c;
        let after =
            |triple: [usize; 3], number: usize| triple.map(|cell| self.loops[number].1[cell]);
        let (mut nearer, mut queue) =
            (vec![UNSEEN; count.pow(3)], VecDeque::from([base.map(|cell| cell as u16)]));
        nearer[index(base)] = 0;
        while let Some(triple) = queue.pop_front() {
            mover.check_limits(0, limits)?;
            for number in 0..self.loops.len() {
                let next = after(triple.map(usize::from), number);
                if nearer[index(next)] == UNSEEN {
                    nearer[index(next)] = (number ^ 1) as u8;
                    queue.push_back(next.map(|cell| cell as u16));
                }
            }
        }

        // 2. Bring each tile home by a 3-cycle. The last two are then home, as the parity is even.
        for home in 0..count - 2 {
            mover.check_limits(0, limits)?;
            let Some(from) = (home + 1..count).find(|&cell| homes[cell] == home) else { continue };
            let third = Some(homes[home])
                .filter(|&cell| cell != from)
                .unwrap_or(if from == count - 1 { count - 2 } else { count - 1 });
            let (mut triple, mut setup) = ([from, home, third], Vec::new());
            while triple != base {
                let number = usize::from(nearer[index(triple)]);
                setup.push(number);
                triple = after(triple, number);
            }
            let word = [&setup[..], &cycle, &inverse(&setup)].concat();
            mover.go(word.into_iter().flat_map(|number| self.loops[number].0.iter().copied()));
            (homes[home], homes[third], homes[from]) = (homes[from], homes[home], homes[third]);
        }
        Ok(())
    }
}
