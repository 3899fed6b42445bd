//! The nodes and edges of the search tree.

use super::heuristic::{self, AdditivePdbs};
use crate::optimal::pruning::State;
use crate::pdb::Position;

/// One pattern's state at a node, packed into a word to keep nodes small.
///
/// | bits  | field |
/// |---|---|
/// | 0–31  | the cells that its tiles occupy |
/// | 32–47 | the permutation rank of those tiles |
/// | 48–63 | h + 1. The PDB stores bit 1 of h, so a child whose entry equals bit 1 of this is farther from the goal |
pub(super) type PatternState = u64;

pub(super) const RANK_SHIFT: u32 = 32;
pub(super) const H_SHIFT: u32 = 48;

/// A board in the search tree. It fills whole cache lines, as few as its PDBs allow.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Node<const CELLS: usize, const SLOTS: usize> {
    pub(super) position: [u8; CELLS],
    /// The f-value by the board's own PDB entries, and that by its reflection's. The larger counts.
    pub(super) f_values: [u16; 2],
    pub(super) pruning_state: State,
    pub(super) depth: u32,
    /// The edge that led here.
    pub(super) origin: Edge,
    /// The state of each pattern of the board, and then of each pattern of its reflection.
    ///
    /// With several partitions, the last two words hold the *slacks* of the board and of its
    /// reflection instead. Each has four bytes for each group, and a byte says how far a
    /// partition's sum is behind the group's best, in pairs of slides.
    pub(super) slots: [PatternState; SLOTS],
}

impl<const CELLS: usize, const SLOTS: usize> Node<CELLS, SLOTS> {
    pub(super) fn root(position: &Position, pdbs: &AdditivePdbs, pruning_state: State) -> Self {
        let (entries, mut slots, mut f_values) =
            (pdbs.entries(position, SLOTS), [0; SLOTS], [0; 2]);
        let slack_words = if pdbs.partitions > 1 { 2 } else { 0 };
        assert!(pdbs.slots.len() + slack_words <= SLOTS, "the catalog has too many patterns");
        for (slot, entry) in slots.iter_mut().zip(&entries) {
            *slot = PatternState::from(entry.occupied)
                | PatternState::from(entry.rank) << RANK_SHIFT
                | PatternState::from(entry.h + 1) << H_SHIFT;
        }
        for (reflection, groups) in pdbs.sums(&entries).into_iter().enumerate() {
            for (group, sums) in groups.into_iter().enumerate() {
                let best = sums.into_iter().fold(0, u16::max);
                f_values[reflection] += best;
                for (partition, sum) in sums[..pdbs.partitions].iter().enumerate() {
                    let slack = PatternState::from(best - sum) / 2;
                    slots[Self::slack_slot(reflection)] += slack << (32 * group + 8 * partition);
                }
            }
        }
        let position = std::array::from_fn(|cell| position[cell]);
        Self { position, f_values, pruning_state, depth: 0, origin: Edge(0), slots }
    }

    /// The slot that holds the slacks of the board (0) or of its reflection (1).
    #[inline(always)]
    pub(super) fn slack_slot(reflection: usize) -> usize {
        SLOTS - 2 + reflection % 2
    }
}

/// A slide from a node.
///
/// | bits | field |
/// |---|---|
/// | 0–6 | the number of the slide, whose low two bits are its direction |
/// | 7–31 | the index of the node |
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Edge(pub(super) u32);

impl Edge {
    const SLIDES: usize = 4 * heuristic::CELLS;
    pub(super) const MAX_NODES: usize = 1 << 25;

    #[inline(always)]
    pub(super) fn new(node: usize, slide: usize) -> Self {
        Self((Self::SLIDES * node + slide) as u32)
    }

    #[inline(always)]
    pub(super) fn node(self) -> usize {
        self.0 as usize / Self::SLIDES
    }

    #[inline(always)]
    pub(super) fn slide(self) -> usize {
        self.0 as usize % Self::SLIDES
    }

    #[inline(always)]
    pub(super) fn direction(self) -> usize {
        self.0 as usize % 4
    }
}
