//! Search with additive pattern databases (Korf and Felner, 2002), looked up for the board and for
//! its reflection.
//!
//! The search stores the top of its tree, so that a higher threshold repeats no work, and tries the
//! most promising edges first. That visits nodes in the order of A*, though with no queue and no
//! detection of duplicates. Most 4×4 boards end there. Once the tree outgrows the CPU's cache it is
//! frozen, and plain IDA* goes on below its frontier.

mod heuristic;
mod node;
mod tree;

use super::ida::{Heuristic, Outcome, Search};
use crate::pdb::position;
pub(crate) use heuristic::AdditivePdbs;
pub(super) use heuristic::{MAX_PARTITIONS, Slot, Table};

impl Heuristic for AdditivePdbs {
    fn estimate(&self, homes: &[u16]) -> usize {
        // A pattern of all the tiles is exact, so its reflection has nothing to add.
        let slots = if self.slots.len() == 2 { 1 } else { self.slots.len() };
        let sums = self.sums(&self.entries(&position(homes), slots));
        let best = |partitions: [u16; MAX_PARTITIONS]| partitions.into_iter().fold(0, u16::max);
        let [own, reflected] = sums.map(|[first, second]| best(first) + best(second));
        own.max(reflected).into()
    }

    /// Takes the smallest node that these PDBs fit. The kernel is compiled for three sizes of node,
    /// each given by its cells, its slots and the number of partitions.
    fn search(&self, search: &Search) -> Outcome {
        if self.partitions > 1 {
            tree::search::<32, 26, MAX_PARTITIONS>(self, search)
        } else if self.layout.is_small() && self.slots.len() <= 4 {
            tree::search::<16, 4, 1>(self, search)
        } else {
            tree::search::<32, 10, 1>(self, search)
        }
    }
}
