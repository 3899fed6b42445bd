//! The inner loop.
//!
//! A table read that the next step waits for costs ten times as much as one of many in flight.
//! So a batch of edges goes through short loops without branches: one works out each entry's
//! address and prefetches it, and a later one reads them all. The near view goes first, as its
//! entries tend to be in the cache, and only the edges that survive it pay for the far view.
//! A batch has two halves, and each half waits for memory while the other one works.
//!
//! This is the only code that reads tables without bounds checks. [`Tree`] states what that
//! relies on. Debug builds, and so the tests, check every index all the same.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use super::Tree;
use crate::machine::prefetch;
use crate::search::guide::{Effect, Lane, MAX_PASSED, Push, Step};
use crate::search::node::{Edge, Node};
use crate::tables::Rows;

/// A set of the edges in a half.
type Set = u64;

const HALF: usize = Set::BITS as usize;

/// By set of allowed directions, its members.
#[rustfmt::skip]
static DIRECTIONS: [[u32; 4]; 16] = [
    [0, 0, 0, 0], [0, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0],
    [2, 0, 0, 0], [0, 2, 0, 0], [1, 2, 0, 0], [0, 1, 2, 0],
    [3, 0, 0, 0], [0, 3, 0, 0], [1, 3, 0, 0], [0, 1, 3, 0],
    [2, 3, 0, 0], [0, 2, 3, 0], [1, 2, 3, 0], [0, 1, 2, 3],
];

/// An edge on its way through a batch.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Trial<'a> {
    edge: Edge,
    node: *const Node,
    step: &'a Step,
    push: &'a Push<'a>,
    /// In the near view, then in the far view: the child's slot, and whether its distance rises.
    slots: [u32; 2],
    uphill: [u8; 2],
    probe: Probe<'a>,
}

/// An entry that is on its way from memory.
#[derive(Clone, Copy)]
struct Probe<'a> {
    byte: &'a u8,
    bit: u8,
    /// The parent's count for the pattern: see [`Node::counts`].
    count: u8,
    /// The parent's total in the view.
    total: u8,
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

impl<'a> Probe<'a> {
    /// # Safety
    /// `slot` describes the child of `node` by a legal slide with that `effect` in that `lane`.
    #[inline(always)]
    unsafe fn send(node: &Node, lane: &Lane<'a>, effect: Effect, slot: u32) -> Self {
        // SAFETY: a real arrangement has a record in the directory and an entry in the table.
        unsafe {
            let row = Rows::select(*at(lane.directory, slot as u16), effect.shift);
            let index = (slot >> 16) as usize * lane.stride as usize + row;
            let byte = at(lane.bits, index / 8);
            prefetch(byte);
            let (count, total) = (*at(&node.counts, lane.slot), *at(&node.counts, lane.total));
            Self { byte, bit: index as u8 % 8, count, total }
        }
    }
}

/// Reads the entries for view `VIEW` (near, far) and returns the edges that stay within `bound`.
///
/// # Safety
/// The trials in `set` are initialised.
#[inline(always)]
unsafe fn judge<const VIEW: usize>(
    trials: &mut [MaybeUninit<Trial>; HALF],
    set: Set,
    bound: u8,
) -> Set {
    let mut over = 0;
    for_members(set, |index| {
        // SAFETY: the caller's promise.
        let trial = unsafe { trials[index].assume_init_mut() };
        let Probe { byte, bit, count, total } = trial.probe;
        let uphill = !(u32::from(*byte) >> bit ^ u32::from(count) >> 1) & 1;
        trial.uphill[VIEW] = uphill as u8;
        // Totals have the parity of the bound, and a step uphill adds 2.
        over += Set::from(uphill & u32::from(total == bound)) << index;
    });
    set - over
}

impl Tree<'_> {
    /// Tries up to `width` edges from the top of the stack, and returns how many.
    /// With `DEFER`, those that go over the bound are kept.
    pub(super) fn batch<const DEFER: bool>(&mut self, width: usize, bound: u8) -> usize {
        let count = width.min(2 * HALF).min(self.buffers.stack.len());
        let (size, first) = (self.guide.tables.tier.layout.size, self.buffers.nodes.len());
        assert!(first + count <= Edge::MAX_NODES);
        let deepest = if size.rows().max(size.columns()) <= 4 {
            self.simd.run(
                #[inline(always)]
                || self.expand::<DEFER, 3>(count, bound),
            )
        } else {
            self.simd.run(
                #[inline(always)]
                || self.expand::<DEFER, MAX_PASSED>(count, bound),
            )
        };
        self.deepest = self.deepest.max(deepest);
        self.goals.clear();
        if deepest == bound.into() {
            // A node as deep as the bound is within it only if every pattern is home.
            let nodes = &self.buffers.nodes;
            self.goals.extend((first..nodes.len()).filter(|&node| nodes[node].depth == deepest));
            self.buffers.stack.retain(|edge| nodes[edge.node()].depth != deepest);
        }
        count
    }

    /// Returns the depth of the deepest new node. `PASSED` is at least the longest side less one.
    #[inline(always)]
    fn expand<const DEFER: bool, const PASSED: usize>(&mut self, count: usize, bound: u8) -> u32 {
        let (steps, pushes, automaton) =
            (&self.guide.steps, &self.pushes, self.automaton.transitions());
        let buffers = &mut self.buffers;
        buffers.nodes.reserve(count);
        buffers.stack.reserve(3 * count);
        let (nodes, mut node_count) = (buffers.nodes.as_mut_ptr(), buffers.nodes.len());
        let (stack, mut open) = (buffers.stack.as_mut_ptr(), buffers.stack.len() - count);
        let mut halves = [const { [const { MaybeUninit::<Trial>::uninit() }; HALF] }; 2];
        let sizes = [count / 2, count.div_ceil(2)];
        let tried = sizes.map(|size| Set::MAX.unbounded_shr((HALF - size) as u32));
        let mut alive = tried;
        let mut deepest = 0;

        // SAFETY: by the invariant of `Tree`, each edge names a node and a legal step, so that
        // cells, tiles, slots and states index the arrays made for them. The first loop initialises
        // the trials in `tried`, and the others visit subsets of those. There is room for `count`
        // new nodes and for four edges each, and no edge is overwritten before it has been read.
        unsafe {
            let mut next = stack.add(open);
            for (trials, size) in halves.iter_mut().zip(sizes) {
                for trial in &mut trials[..size] {
                    let edge = next.read();
                    next = next.add(1);
                    debug_assert!(edge.node() < node_count);
                    let (node, step) = (&*nodes.add(edge.node()), &steps[edge.step()]);
                    let tile = usize::from(*at(&node.position, step.source));
                    let push = at(pushes, 4 * tile + edge.direction());
                    let slot = at(&node.slots, push.near.slot) ^ step.near.toggle;
                    let probe = Probe::send(node, &push.near, step.near, slot);
                    trial.write(Trial {
                        edge,
                        node,
                        step,
                        push,
                        slots: [slot, 0],
                        uphill: [0; 2],
                        probe,
                    });
                }
            }

            for (trials, alive) in halves.iter_mut().zip(&mut alive) {
                *alive = judge::<0>(trials, *alive, bound);
                for_members(*alive, |index| {
                    let trial = trials[index].assume_init_mut();
                    let (node, step, push) = (&*trial.node, trial.step, trial.push);
                    let passed =
                        step.passed[..PASSED].iter().map(|&cell| *at(&node.position, cell));
                    let gain: i32 = passed.map(|tile| i32::from(*at(push.passing, tile))).sum();
                    let slot = at(&node.slots, push.far.slot) ^ step.far.toggle;
                    trial.slots[1] = slot.wrapping_add_signed(gain << 16);
                    trial.probe = Probe::send(node, &push.far, step.far, trial.slots[1]);
                });
            }

            for ((trials, alive), tried) in halves.iter_mut().zip(alive).zip(tried) {
                let alive = judge::<1>(trials, alive, bound);
                for_members(alive, |index| {
                    let Trial { edge, node, step, push, slots, uphill, .. } =
                        *trials[index].assume_init_ref();
                    let node = &*node;
                    let counts = u64::from_le_bytes(node.counts)
                        .wrapping_add(*at(&push.near.change, uphill[0]))
                        .wrapping_add(*at(&push.far.change, uphill[1]));
                    let state = at(automaton, node.state as usize / 16)[edge.direction()];
                    let (counts, depth) = (counts.to_le_bytes(), node.depth + 1);
                    let (tile, gap) =
                        (*at(&node.position, step.source), *at(&node.position, step.gap));
                    let child = nodes.add(node_count);
                    child.write(Node { counts, state, depth, origin: edge, ..*node });
                    let child = &mut *child;
                    put(&mut child.position, step.gap, tile);
                    put(&mut child.position, step.source, gap);
                    put(&mut child.slots, push.near.slot, slots[0]);
                    put(&mut child.slots, push.far.slot, slots[1]);

                    let first = Edge::new(node_count, 4 * usize::from(step.source));
                    let edges =
                        DIRECTIONS[state as usize % 16].map(|direction| Edge(first.0 + direction));
                    stack.add(open).cast::<[Edge; 4]>().write(edges);
                    open += (state % 16).count_ones() as usize;
                    node_count += 1;
                    deepest = deepest.max(depth);
                });
                if DEFER {
                    for_members(tried - alive, |index| {
                        let trial = trials[index].assume_init_ref();
                        buffers.deferred[(*trial.node).depth as usize].push(trial.edge);
                    });
                }
            }
            buffers.nodes.set_len(node_count);
            buffers.stack.set_len(open);
        }
        deepest
    }
}
