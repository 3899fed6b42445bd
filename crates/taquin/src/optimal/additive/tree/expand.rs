//! The inner loop, which generates the children at the ends of a batch of edges.
//!
//! A read from memory that the next instruction waits for costs ten times as much as one of many in
//! flight. So the batch goes through short loops without branches: one prefetches each child's
//! record in the directory, the next prefetches its PDB entry, and a third reads the entries.
//!
//! A slide is horizontal on either the board or its reflection. That lookup goes first, as its
//! entry tends to be in the cache, and only the children that stay within the threshold pay for the
//! vertical one. A batch has two halves, and each half waits for memory while the other one works.
//!
//! This is the only code that reads tables without bounds checks. [`Tree`] states what that relies
//! on. Debug builds, and so the tests, check every index all the same.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use super::Tree;
use crate::optimal::additive::heuristic::{Effect, Slide, Table, TileSlots};
use crate::optimal::additive::node::{Edge, H_SHIFT, Node, PatternState, RANK_SHIFT};
use crate::pdb::zero_aware::Record;
use crate::platform::prefetch;

/// The two lookups for a child, in the order of [`Slide::effects`].
const HORIZONTAL: usize = 0;
const VERTICAL: usize = 1;

/// A set of the edges in a half.
type Set = u64;

const HALF: usize = Set::BITS as usize;

/// For each set of directions, given as four bits, a list of its members.
#[rustfmt::skip]
static DIRECTIONS: [[u32; 4]; 16] = [
    [0, 0, 0, 0], [0, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0],
    [2, 0, 0, 0], [0, 2, 0, 0], [1, 2, 0, 0], [0, 1, 2, 0],
    [3, 0, 0, 0], [0, 3, 0, 0], [1, 3, 0, 0], [0, 1, 3, 0],
    [2, 3, 0, 0], [0, 2, 3, 0], [1, 2, 3, 0], [0, 1, 2, 3],
];

/// On boards up to five wide a tile passes no more cells than this, so the loop over that many is
/// unrolled.
const PASSED: usize = 4;

/// The child at the end of an edge, on its way through a batch.
#[repr(align(64))]
struct Candidate<'a, N, const PARTS: usize> {
    edge: Edge,
    tile: u8,
    node: *const N,
    slide: &'a Slide,
    lookups: [Lookup<PARTS>; 2],
    /// For each partition, the record of the directory that is on its way from memory.
    records: [&'a Record; PARTS],
    /// For each partition, the byte of the PDB that is on its way from memory, and the entry's bit
    /// in it.
    bytes: [&'a u8; PARTS],
    bits: [u8; PARTS],
}

/// What changes in the child for either the board or its reflection.
#[derive(Clone, Copy)]
struct Lookup<const PARTS: usize> {
    /// For each partition, the state of the tile's pattern.
    slots: [PatternState; PARTS],
    owner: TileSlots,
    f_value: u16,
    /// The slacks of the tile's group, until the entries have been read, and then the change to
    /// them.
    slacks: u32,
}

/// # Safety
/// `index` is in bounds.
#[inline(always)]
unsafe fn at<T>(items: &[T], index: impl Into<usize>) -> &T {
    // SAFETY: the caller's promise.
    unsafe { items.get_unchecked(index.into()) }
}

/// # Safety
/// `index` is in bounds.
#[inline(always)]
unsafe fn put<T>(items: &mut [T], index: u8, value: T) {
    // SAFETY: the caller's promise.
    unsafe { *items.get_unchecked_mut(usize::from(index)) = value };
}

#[inline(always)]
fn for_members(mut set: Set, mut visit: impl FnMut(usize)) {
    while set != 0 {
        visit(set.trailing_zeros() as usize % HALF);
        set &= set - 1;
    }
}

/// Works out the cells and ranks of the child's patterns for one lookup, and prefetches their
/// records. `rank_gain` is what the slide adds to the ranks.
///
/// # Safety
/// `candidate` has its node, slide and tile, and the slide is legal there.
#[inline(always)]
unsafe fn fetch_records<
    'a,
    const LOOKUP: usize,
    const CELLS: usize,
    const SLOTS: usize,
    const PARTS: usize,
>(
    candidate: *mut Candidate<'a, Node<CELLS, SLOTS>, PARTS>,
    (node, effect, owner): (&Node<CELLS, SLOTS>, Effect, TileSlots),
    rank_gain: i64,
    (tables, split): (&[Table<'a>; SLOTS], u32),
) {
    // Adding half its range to each partition's field keeps a negative change from borrowing from
    // the next field.
    const OFFSETS: i64 = 0x8000_8000_8000;
    // SAFETY: a real arrangement has a record in the directory.
    unsafe {
        let lookup = &raw mut (*candidate).lookups[LOOKUP];
        for part in 0..PARTS {
            let table = at(tables, owner.slots[part]);
            let mut slot = at(&node.slots, owner.slots[part]) ^ PatternState::from(effect.toggle);
            if LOOKUP == VERTICAL {
                let own = ((rank_gain + OFFSETS) >> (16 * part) & 0xffff) - 0x8000;
                let gain = if PARTS == 1 { rank_gain } else { own };
                slot = slot.wrapping_add_signed(gain << RANK_SHIFT);
            }
            let cells = slot as u32 as usize;
            let set =
                at(table.high, cells >> split) + u32::from(*at(table.low, cells % (1 << split)));
            (*candidate).records[part] = at(table.records, set as usize);
            prefetch((*candidate).records[part]);
            (*lookup).slots[part] = slot;
        }
        (*lookup).owner = owner;
        (*lookup).f_value = *at(&node.f_values, effect.reflection);
        if PARTS > 1 {
            let slacks = node.slots[Node::<CELLS, SLOTS>::slack_slot(effect.reflection.into())];
            (*lookup).slacks = (slacks >> owner.group_shift) as u32;
        }
    }
}

/// Reads the records, and prefetches the entries.
///
/// # Safety
/// `candidate` has been through [`fetch_records`] for that lookup.
#[inline(always)]
unsafe fn fetch_entries<'a, const LOOKUP: usize, N, const SLOTS: usize, const PARTS: usize>(
    candidate: *mut Candidate<'a, N, PARTS>,
    tables: &[Table<'a>; SLOTS],
) {
    // SAFETY: a real arrangement has an entry in the table.
    unsafe {
        let (lookup, gap_field) =
            (&raw const (*candidate).lookups[LOOKUP], (*candidate).slide.effects[LOOKUP].gap_field);
        for part in 0..PARTS {
            let table = at(tables, (*lookup).owner.slots[part]);
            let rank = usize::from(((*lookup).slots[part] >> RANK_SHIFT) as u16);
            let index = rank * table.stride + gap_field.placement((*candidate).records[part]);
            let byte = at(table.bits, index / 8);
            prefetch(byte);
            ((*candidate).bytes[part], (*candidate).bits[part]) = (byte, index as u8 % 8);
        }
    }
}

/// Reads the entries of one lookup, updates the h-values, and returns the edges that stay within
/// `threshold`.
///
/// # Safety
/// The candidates in `set` have been through [`fetch_entries`] for that lookup.
#[inline(always)]
unsafe fn read_entries<const LOOKUP: usize, N, const PARTS: usize>(
    candidates: &mut [MaybeUninit<Candidate<N, PARTS>>; HALF],
    set: Set,
    threshold: u16,
) -> Set {
    let ones: u32 = 0x0101_0101 >> (8 * (4 - PARTS));
    let mut over = 0;
    for_members(set, |index| {
        let candidate = candidates[index].as_mut_ptr();
        // SAFETY: the caller's promise.
        unsafe {
            let lookup = &raw mut (*candidate).lookups[LOOKUP];
            // This gets a byte for each partition, which is 1 if its h-value rises.
            let mut rising = 0;
            for part in 0..PARTS {
                let (entry, slot) = (*(*candidate).bytes[part], (*lookup).slots[part]);
                let up = !(u64::from(entry) >> (*candidate).bits[part] ^ slot >> (H_SHIFT + 1)) & 1;
                (*lookup).slots[part] = slot.wrapping_add((2 * up).wrapping_sub(1) << H_SHIFT);
                rising |= (up as u32) << (8 * part);
            }
            let mut rises = rising;
            if PARTS > 1 {
                // The group's h-value rises if a partition without slack does. Adding 127 carries
                // into the top bit of every byte but theirs.
                let has_slack = ((*lookup).slacks + 127 * ones) >> 7;
                rises = u32::from(rising & !has_slack != 0);
                (*lookup).slacks = (rises * ones).wrapping_sub(rising);
            }
            // The depth has risen by 1, so f rises by 2 or stays as it is.
            (*lookup).f_value += 2 * rises as u16;
            over += Set::from((*lookup).f_value > threshold) << index;
        }
    });
    set - over
}

impl<const CELLS: usize, const SLOTS: usize, const PARTS: usize> Tree<'_, CELLS, SLOTS, PARTS> {
    /// Tries up to `batch` edges from the top of the stack, and returns how many, unless there are
    /// none. The children within `threshold` become nodes, whose edges are tried next. With
    /// `DEFER`, the other edges are kept for later.
    pub(super) fn expand<const DEFER: bool>(
        &mut self,
        batch: usize,
        threshold: usize,
    ) -> Option<usize> {
        let count = batch.min(2 * HALF).min(self.buffers.stack.len());
        if count == 0 {
            return None;
        }
        // No board that PDBs cover needs anywhere near as many slides as would overflow an f-value.
        let (first, threshold) = (self.len(), threshold.min(0x7fff) as u16);
        assert!(first + count <= Edge::MAX_NODES);
        let deepest = self.search.simd.run(
            #[inline(always)]
            || self.generate::<DEFER>(count, threshold),
        );
        self.deepest = self.deepest.max(deepest);
        self.goals.clear();
        if deepest == threshold.into() {
            // A node that is as deep as the threshold, and within it, has an h-value of 0.
            let nodes = &self.buffers.nodes;
            self.goals.extend((first..nodes.len()).filter(|&node| nodes[node].depth == deepest));
            self.buffers.stack.retain(|edge| nodes[edge.node()].depth != deepest);
        }
        Some(count)
    }

    /// Returns the depth of the deepest new node.
    #[inline(always)]
    fn generate<const DEFER: bool>(&mut self, count: usize, threshold: u16) -> u32 {
        let (pdbs, transitions) = (self.pdbs, &self.search.pruning.transitions[..]);
        let (size, tables) = (pdbs.layout.size, (&self.tables, pdbs.directory_split()));
        let passed = (size.rows().max(size.columns()) - 1).max(PASSED);
        let buffers = &mut *self.buffers;
        buffers.nodes.reserve(count);
        buffers.stack.reserve(3 * count);
        let (nodes, mut node_count) = (buffers.nodes.as_mut_ptr(), buffers.nodes.len());
        let (stack, mut open) = (buffers.stack.as_mut_ptr(), buffers.stack.len() - count);
        let mut halves = [const {
            [const { MaybeUninit::<Candidate<Node<CELLS, SLOTS>, PARTS>>::uninit() }; HALF]
        }; 2];
        let sizes = [count / 2, count.div_ceil(2)];
        let tried = sizes.map(|size| Set::MAX.unbounded_shr((HALF - size) as u32));
        let mut alive = tried;
        let mut deepest = 0;

        // SAFETY: by the invariant of `Tree`, each edge names a node and a legal slide, so that
        // cells, tiles, slots and states index the arrays made for them. The first loop begins the
        // candidates in `tried`, and the others visit subsets of those and read only what has been
        // written. There is room for `count` new nodes and for four edges each, and no edge is
        // overwritten before it has been read.
        unsafe {
            // 1. Take the edges off the stack, and prefetch the records of the horizontal lookups.
            let mut next = stack.add(open);
            for (candidates, size) in halves.iter_mut().zip(sizes) {
                for candidate in &mut candidates[..size] {
                    let edge = next.read();
                    next = next.add(1);
                    debug_assert!(edge.node() < node_count);
                    let (node, slide) = (&*nodes.add(edge.node()), &pdbs.slides[edge.slide()]);
                    let (tile, candidate) =
                        (*at(&node.position, slide.source), candidate.as_mut_ptr());
                    ((*candidate).edge, (*candidate).tile) = (edge, tile);
                    ((*candidate).node, (*candidate).slide) = (node, slide);
                    let owner = *at(
                        &pdbs.tile_slots[usize::from(slide.effects[HORIZONTAL].reflection) % 2],
                        tile,
                    );
                    fetch_records::<HORIZONTAL, _, _, _>(
                        candidate,
                        (node, slide.effects[HORIZONTAL], owner),
                        0,
                        tables,
                    );
                }
            }

            // 2. Prefetch their entries.
            for (candidates, tried) in halves.iter_mut().zip(tried) {
                for_members(
                    tried,
                    #[inline(always)]
                    |index| {
                        fetch_entries::<HORIZONTAL, _, _, _>(
                            candidates[index].as_mut_ptr(),
                            tables.0,
                        )
                    },
                );
            }

            // 3. Read those. For the children that survive, work out the new ranks, and prefetch
            // the records of the vertical lookups.
            for (candidates, alive) in halves.iter_mut().zip(&mut alive) {
                *alive = read_entries::<HORIZONTAL, _, _>(candidates, *alive, threshold);
                for_members(
                    *alive,
                    #[inline(always)]
                    |index| {
                        let candidate = candidates[index].as_mut_ptr();
                        let (node, slide, tile) =
                            (&*(*candidate).node, (*candidate).slide, (*candidate).tile);
                        let effect = slide.effects[VERTICAL];
                        let reflection = usize::from(effect.reflection) % 2;
                        let changes = at(&pdbs.rank_changes[reflection], tile);
                        let gain = |&cell: &u8| *at(changes, *at(&node.position, cell));
                        let mut rank_gain: i64 = slide.passed[..PASSED].iter().map(gain).sum();
                        if passed > PASSED {
                            rank_gain += slide.passed[PASSED..passed].iter().map(gain).sum::<i64>();
                        }
                        // Going back undoes what going forward adds, so this negates the sum.
                        let rank_gain =
                            (rank_gain ^ i64::from(slide.goes_back)) - i64::from(slide.goes_back);
                        let owner = *at(&pdbs.tile_slots[reflection], tile);
                        fetch_records::<VERTICAL, _, _, _>(
                            candidate,
                            (node, effect, owner),
                            rank_gain,
                            tables,
                        );
                    },
                );
            }

            // 4. Prefetch their entries.
            for (candidates, alive) in halves.iter_mut().zip(alive) {
                for_members(
                    alive,
                    #[inline(always)]
                    |index| {
                        fetch_entries::<VERTICAL, _, _, _>(candidates[index].as_mut_ptr(), tables.0)
                    },
                );
            }

            // 5. Read those. Store the children that survive, and push the edges that move pruning
            // allows from them.
            for ((candidates, alive), tried) in halves.iter_mut().zip(alive).zip(tried) {
                let alive = read_entries::<VERTICAL, _, _>(candidates, alive, threshold);
                for_members(
                    alive,
                    #[inline(always)]
                    |index| {
                        let candidate = candidates[index].as_ptr();
                        let (edge, node, slide) =
                            ((*candidate).edge, &*(*candidate).node, (*candidate).slide);
                        let state =
                            at(transitions, node.pruning_state as usize / 16)[edge.direction()];
                        let (gap, depth) = (*at(&node.position, slide.gap), node.depth + 1);
                        let child = nodes.add(node_count);
                        child.copy_from_nonoverlapping(node, 1);
                        let child = &mut *child;
                        (child.pruning_state, child.depth, child.origin) = (state, depth, edge);
                        put(&mut child.position, slide.gap, (*candidate).tile);
                        put(&mut child.position, slide.source, gap);
                        for (side, effect) in slide.effects.iter().enumerate() {
                            let lookup = &raw const (*candidate).lookups[side];
                            let owner = (*lookup).owner;
                            put(&mut child.f_values, effect.reflection, (*lookup).f_value);
                            for part in 0..PARTS {
                                put(&mut child.slots, owner.slots[part], (*lookup).slots[part]);
                            }
                            if PARTS > 1 {
                                let slot =
                                    Node::<CELLS, SLOTS>::slack_slot(effect.reflection.into());
                                let change =
                                    i64::from((*lookup).slacks as i32) << owner.group_shift;
                                child.slots[slot] = node.slots[slot].wrapping_add_signed(change);
                            }
                        }

                        let allowed = state & u32::from(slide.legal_next % 16);
                        let first = Edge::new(node_count, 4 * usize::from(slide.source));
                        let edges =
                            DIRECTIONS[allowed as usize].map(|direction| Edge(first.0 + direction));
                        stack.add(open).cast::<[Edge; 4]>().write(edges);
                        open += allowed.count_ones() as usize;
                        node_count += 1;
                        deepest = deepest.max(depth);
                    },
                );
                if DEFER {
                    for_members(tried - alive, |index| {
                        let candidate = candidates[index].as_ptr();
                        buffers.deferred[(*(*candidate).node).depth as usize]
                            .push((*candidate).edge);
                    });
                }
            }
            buffers.nodes.set_len(node_count);
            buffers.stack.set_len(open);
        }
        deepest
    }
}
