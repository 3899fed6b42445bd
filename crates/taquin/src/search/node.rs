//! The nodes and edges of a search tree.

use super::automaton::State;
use crate::tables::{Entry, MAX_PATTERNS, Position, Rows};

const SLOTS: usize = 2 * MAX_PATTERNS;

/// Where a node keeps what it knows of one pattern in one view.
pub(super) fn slot(view: usize, pattern: usize) -> usize {
    view * MAX_PATTERNS + pattern
}

/// A board in the search tree. It fills one cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Node {
    pub(super) position: Position,
    /// By slot: the pattern's order in the high half, and [`Rows::key`] of its cells in the low.
    pub(super) slots: [u32; SLOTS],
    /// By slot, the pattern's distance plus 1, whose bit 1 is what an entry uphill would hold.
    /// Then by view, the total: the slides made, plus the view's bound on those to come.
    /// One addition, as a little-endian number, updates them all.
    pub(super) counts: [u8; SLOTS + 2],
    pub(super) state: State,
    pub(super) depth: u32,
    /// The edge that led here.
    pub(super) origin: Edge,
}

impl Node {
    pub(super) fn root(position: &Position, entries: &[Vec<Entry>; 2], state: State) -> Self {
        let (mut slots, mut counts) = ([0; SLOTS], [0; SLOTS + 2]);
        for (view, entries) in entries.iter().enumerate() {
            for (pattern, entry) in entries.iter().enumerate() {
                let key = u32::from(Rows::key(entry.occupied));
                slots[slot(view, pattern)] = (u32::from(entry.order) << 16) + key;
                counts[slot(view, pattern)] = entry.distance + 1;
                counts[Self::total_place(view)] += entry.distance;
            }
        }
        Self { position: *position, slots, counts, state, depth: 0, origin: Edge(0) }
    }

    /// Where [`Self::counts`] has the total of a view.
    pub(super) fn total_place(view: usize) -> usize {
        SLOTS + view
    }

    /// What a slide adds to [`Self::counts`] when a pattern's distance falls, and when it rises.
    pub(super) fn changes(view: usize, pattern: usize) -> [u64; 2] {
        let one: u64 = 1 << (8 * slot(view, pattern));
        [one.wrapping_neg(), one + (2 << (8 * Self::total_place(view)))]
    }

    /// No solution through this node is shorter than this.
    pub(super) fn bound(&self) -> u8 {
        self.counts[Self::total_place(0)].max(self.counts[Self::total_place(1)])
    }
}

/// A slide from a node: the node's index, above six bits for the number of a step.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Edge(pub(super) u32);

impl Edge {
    pub(super) const MAX_NODES: usize = 1 << 26;

    #[inline(always)]
    pub(super) fn new(node: usize, step: usize) -> Self {
        Self((64 * node + step) as u32)
    }

    #[inline(always)]
    pub(super) fn node(self) -> usize {
        self.0 as usize / 64
    }

    #[inline(always)]
    pub(super) fn step(self) -> usize {
        self.0 as usize % 64
    }

    #[inline(always)]
    pub(super) fn direction(self) -> usize {
        self.0 as usize % 4
    }
}
