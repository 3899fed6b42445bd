//! The two stages of the search, as the IDA* driver sees them: growing a stored tree, and then
//! depth-first search below that tree's frontier.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{Buffers, Tree};
use crate::board::Move;
use crate::optimal::additive::heuristic::AdditivePdbs;
use crate::optimal::additive::node::{Edge, Node};
use crate::optimal::ida::{Kernel, Meter, Outcome, Search, SearchTree};
use crate::pdb::position;

/// The edges in a batch of the stored tree. Wider batches overlap more reads, but run further past
/// the first solution.
const STORED_BATCH: usize = 40;

/// The edges in a batch of the depth-first search, which is as many as the kernel takes. A work
/// unit starts with one full batch.
const DEPTH_FIRST_BATCH: usize = 128;

/// The finished nodes that a depth-first search lets pile up before it drops them. This many still
/// fit the CPU's second-level cache. Tests have few, so as to drop them often.
const SPARE_NODES: usize = if cfg!(test) { 50 } else { 3_000 };

/// Runs a search with nodes of one size.
pub(crate) fn search<const CELLS: usize, const SLOTS: usize, const PARTS: usize>(
    pdbs: &AdditivePdbs,
    search: &Search,
) -> Outcome {
    let (mut tree, position) =
        (Tree::<CELLS, SLOTS, PARTS>::empty(pdbs, search), position(search.homes));
    let (root, gap) =
        (Node::root(&position, pdbs, search.pruning_state), pdbs.layout.gap(&position));
    let allowed = search.pruning_state as u8 & pdbs.layout.size.exits(gap);
    let directions = (0..4).filter(|direction| allowed >> direction & 1 == 1);
    tree.buffers.stack.extend(directions.map(|direction| Edge::new(0, 4 * gap + direction)));
    tree.buffers.nodes.push(root);
    let estimate = root.f_values[0].max(root.f_values[1]).into();
    search.run(Frontier { tree, edges: Vec::new(), units: Vec::new() }, estimate)
}

/// The stored tree and its frontier. Every solution that the tree does not hold leaves it by one of
/// the frontier's edges.
struct Frontier<'a, const CELLS: usize, const SLOTS: usize, const PARTS: usize> {
    tree: Tree<'a, CELLS, SLOTS, PARTS>,
    /// While the tree grows, the edges that wait for room on the stack, the next one last. After
    /// it, the whole frontier.
    edges: Vec<Edge>,
    /// There are none until the tree is frozen.
    units: Vec<WorkUnit>,
}

struct WorkUnit {
    edges: Range<usize>,
    /// How deep it reached in the last iteration. Units that came close to the goal go first.
    depth: AtomicU32,
}

impl<const CELLS: usize, const SLOTS: usize, const PARTS: usize> Frontier<'_, CELLS, SLOTS, PARTS> {
    fn is_full(&self) -> bool {
        self.tree.len() > self.tree.search.stored_nodes
    }

    /// Grows the stored tree until it is full, or holds every node within the threshold.
    fn grow(&mut self, threshold: usize, meter: &mut Meter) {
        // The edges that went over the last threshold are tried again, the deepest first. They have
        // the least way to go, so their h-values are the least likely to be too low.
        self.tree.buffers.deferred.iter_mut().for_each(|edges| self.edges.append(edges));
        meter.run(|found| {
            if self.is_full() {
                return None;
            }
            let Buffers { stack, deferred, .. } = &mut *self.tree.buffers;
            let room = STORED_BATCH.saturating_sub(stack.len());
            stack.extend(self.edges.drain(self.edges.len().saturating_sub(room)..));
            deferred.resize_with(deferred.len().max(threshold), Vec::new);
            let nodes = self.tree.expand::<true>(STORED_BATCH, threshold)?;
            found.extend(self.tree.goals.iter().map(|&goal| self.tree.path(goal).1));
            Some(nodes)
        });
    }

    /// Cuts the frontier into work units. Returns how many of the first have not been tried in this
    /// iteration.
    fn freeze(&mut self) -> usize {
        let Buffers { nodes, stack, deferred } = &*self.tree.buffers;
        self.edges.extend(stack);
        self.edges.reverse();
        let untried = self.edges.len();
        self.edges.extend(deferred.iter().flatten().rev());
        for part in [0..untried, untried..self.edges.len()] {
            for start in part.clone().step_by(DEPTH_FIRST_BATCH) {
                let edges = start..part.end.min(start + DEPTH_FIRST_BATCH);
                let depth = nodes[self.edges[start].node()].depth.into();
                self.units.push(WorkUnit { edges, depth });
            }
        }
        untried.div_ceil(DEPTH_FIRST_BATCH)
    }
}

impl<const CELLS: usize, const SLOTS: usize, const PARTS: usize> SearchTree
    for Frontier<'_, CELLS, SLOTS, PARTS>
{
    const THRESHOLD_STEP: usize = 2;

    fn begin_iteration(&mut self, threshold: usize, meter: &mut Meter) -> usize {
        if self.units.is_empty() {
            self.grow(threshold, meter);
            return if self.is_full() { self.freeze() } else { 0 };
        }
        self.units.sort_by_key(|unit| Reverse(unit.depth.load(Relaxed)));
        self.units.len()
    }

    fn kernel(&self, threshold: usize) -> impl Kernel {
        let tree = Tree::empty(self.tree.pdbs, self.tree.search);
        DepthFirst { frontier: self, threshold, unit: 0, tree, max_nodes: SPARE_NODES }
    }
}

/// One thread's search below the edges of a work unit. Its stack stays sorted by depth, with at
/// most a batch of nodes at each, so it needs little memory.
struct DepthFirst<'a, const CELLS: usize, const SLOTS: usize, const PARTS: usize> {
    frontier: &'a Frontier<'a, CELLS, SLOTS, PARTS>,
    threshold: usize,
    unit: usize,
    /// Its roots are copies of the nodes that the unit's edges start from.
    tree: Tree<'a, CELLS, SLOTS, PARTS>,
    /// How many nodes it may hold before it drops the finished ones.
    max_nodes: usize,
}

impl<const CELLS: usize, const SLOTS: usize, const PARTS: usize> Kernel
    for DepthFirst<'_, CELLS, SLOTS, PARTS>
{
    fn start(&mut self, unit: usize) {
        let edges = &self.frontier.edges[self.frontier.units[unit].edges.clone()];
        let Buffers { nodes, stack, .. } = &mut *self.tree.buffers;
        nodes.clear();
        stack.clear();
        for (root, edge) in edges.iter().enumerate() {
            nodes.push(self.frontier.tree.buffers.nodes[edge.node()]);
            stack.push(Edge::new(root, edge.slide()));
        }
        (self.unit, self.tree.roots, self.tree.deepest) = (unit, edges.len(), 0);
    }

    fn expand(&mut self, found: &mut Vec<Vec<Move>>) -> Option<usize> {
        let (Frontier { tree: stored, edges, units }, tree) = (self.frontier, &mut self.tree);
        if tree.len() > self.max_nodes {
            tree.collect_garbage();
            self.max_nodes = 2 * tree.len() + SPARE_NODES;
        }
        let Some(nodes) = tree.expand::<false>(DEPTH_FIRST_BATCH, self.threshold) else {
            units[self.unit].depth.store(tree.deepest, Relaxed);
            return None;
        };
        for &goal in &tree.goals {
            let (root, rest) = tree.path(goal);
            let edge = edges[units[self.unit].edges.start + root];
            found.push([stored.path(edge.node()).1, rest].concat());
        }
        Some(nodes)
    }
}
