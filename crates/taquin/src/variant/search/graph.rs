//! What the beam and the proof share: a graph search from both ends, which expands the nodes that
//! its caller chooses, and notices where the two sides meet.

use super::chains::Chains;
use super::closed::{Closed, Id, Node};
use super::heuristic::{Heuristic, Position, Slide};
use super::maze::{GOAL, MAX_SEARCHED_CELLS, Maze, START, place};
use crate::board::Random;
use crate::limits::{Limit, MemoryBudget};

/// Nodes are expanded this many at a time, so that their reads from memory overlap.
pub(super) const BATCH: usize = 64;

/// A node that has been generated. It is its parent with the gap moved.
#[derive(Clone, Copy)]
pub(super) struct Open {
    parent: Id,
    hash: u32,
    pub(super) g: u16,
    gap: u8,
    /// By end, its h-value and the heuristic's sum.
    pub(super) h: [u16; 2],
    pub(super) sums: [u16; 2],
    /// Towards the other end.
    pub(super) strain: i16,
}

/// A node that has just been closed, with its sums and its strain.
type Fresh = (Id, [u16; 2], i16);

pub(super) struct Graph<'a> {
    maze: &'a Maze,
    /// By end.
    heuristics: &'a [Heuristic; 2],
    chains: [Chains<'a>; 2],
    closed: Closed<'a>,
    /// Zobrist's keys, by kind and cell.
    keys: Vec<[u32; MAX_SEARCHED_CELLS]>,
    /// Only solutions that are shorter than this are of interest.
    pub(super) upper_bound: usize,
    /// The gap's cells along the best solution that this search has found.
    pub(super) path: Option<Vec<usize>>,
    pub(super) generated: u64,
    fresh: Vec<Fresh>,
    successors: Vec<Open>,
}

impl<'a> Graph<'a> {
    /// Closes the states at both ends, which must differ, and returns their successors by side.
    pub(super) fn new(
        maze: &'a Maze,
        heuristics: &'a [Heuristic; 2],
        upper_bound: usize,
        expected_nodes: usize,
        memory: &'a MemoryBudget,
    ) -> Result<(Self, [Vec<Open>; 2]), Limit> {
        let mut random = Random::new(0);
        let mut key = |kind| {
            if kind == 0 { 0 } else { (random.below(1 << 16) << 16 | random.below(1 << 16)) as u32 }
        };
        let keys = (0..maze.counts.len()).map(|kind| std::array::from_fn(|_| key(kind))).collect();
        let closed = Closed::new(maze.cells(), expected_nodes, memory)?;
        let chains = maze.ends.each_ref().map(|states| Chains::new(maze, &states[0]));
        let (path, generated, fresh, successors) = Default::default();
        let mut graph = Self {
            maze,
            heuristics,
            chains,
            closed,
            keys,
            upper_bound,
            path,
            generated,
            fresh,
            successors,
        };
        let roots = [START, GOAL].map(|side| {
            Vec::from_iter(maze.ends[side].iter().map(|cells| graph.add_root(side, cells)))
        });
        let mut opens = [Vec::new(), Vec::new()];
        for (side, roots) in roots.into_iter().enumerate() {
            graph.fresh = roots;
            graph.generate(side, |open| opens[side].push(open));
        }
        Ok((graph, opens))
    }

    pub(super) fn expanded(&self) -> usize {
        self.closed.len()
    }

    /// Makes room for some nodes. It must come before they are expanded.
    pub(super) fn reserve(&mut self, nodes: usize) -> Result<(), Limit> {
        self.closed.reserve(nodes)
    }

    fn add_root(&mut self, side: usize, cells: &[u8]) -> Fresh {
        let hash = cells
            .iter()
            .enumerate()
            .fold(0, |hash, (cell, &kind)| hash ^ self.keys[usize::from(kind)][cell]);
        let node = Node { hash, parent: 0, g: 0, gap: place(cells, 0) as u8, side: side as u8 };
        let places = &std::array::from_fn(|kind| place(cells, kind as u8) as u8);
        let sums = self
            .heuristics
            .each_ref()
            .map(|heuristic| heuristic.estimate(&Position { cells, places }).0);
        (
            self.closed.insert_root(node, cells),
            sums,
            self.chains[1 - side].strain(&Position { cells, places }),
        )
    }

    /// Closes those of a side's nodes that are not closed yet, and hands over their successors. It
    /// leaves out any that are closed, or that cannot lead to a shorter solution.
    #[inline(always)]
    pub(super) fn expand(&mut self, side: usize, batch: &[Open], take: impl FnMut(Open)) {
        for open in batch {
            self.closed.prefetch_record(open.parent);
            self.closed.prefetch_slot(open.hash);
        }
        for open @ &Open { parent, hash, g, gap, sums, strain, .. } in batch {
            if self.is_new(side, open) {
                self.fresh.push((
                    self.closed.insert(Node { hash, parent, g, gap, side: side as u8 }),
                    sums,
                    strain,
                ));
            }
        }
        self.generate(side, take);
    }

    /// Generates the successors of the nodes that have just been closed.
    #[inline(always)]
    fn generate(&mut self, side: usize, mut take: impl FnMut(Open)) {
        let (maze, mut places) = (self.maze, [0; 256]);
        let mut successors = std::mem::take(&mut self.successors);
        for (id, sums, strain) in self.fresh.drain(..) {
            let (node, cells) = self.closed.get(id);
            cells
                .iter()
                .enumerate()
                .for_each(|(cell, &kind)| places[usize::from(kind)] = cell as u8);
            let (position, gap) = (&Position { cells, places: &places }, usize::from(node.gap));
            let last_gap = self.closed.get(node.parent).0.gap;
            for &from in maze.neighbours[gap].iter().filter(|&&cell| cell != last_gap) {
                let slide = Slide { kind: cells[usize::from(from)], from: from.into(), gap };
                let keys = &self.keys[usize::from(slide.kind)];
                let hash = node.hash ^ keys[slide.from] ^ keys[gap];
                self.closed.prefetch_slot(hash);
                let to_start = self.heuristics[START].after(maze, position, sums[START], slide);
                let to_goal = self.heuristics[GOAL].after(maze, position, sums[GOAL], slide);
                let (sums, h) = ([to_start.0, to_goal.0], [to_start.1, to_goal.1]);
                successors.push(Open {
                    parent: id,
                    hash,
                    g: node.g.saturating_add(1),
                    gap: from,
                    h,
                    sums,
                    strain: strain + self.chains[1 - side].change(position, slide),
                });
            }
        }
        self.generated += successors.len() as u64;
        for open in successors.drain(..) {
            if self.is_new(side, &open) {
                take(open);
            }
        }
        self.successors = successors;
    }

    /// Whether a node is worth expanding. If the other side has closed its state, that is a solution.
    #[inline(always)]
    fn is_new(&mut self, side: usize, open: &Open) -> bool {
        if usize::from(open.g) + usize::from(open.h[1 - side]) >= self.upper_bound {
            return false;
        }
        let Some(id) = self.closed.find(open.parent, open.gap, open.hash) else { return true };
        let other = self.closed.get(id).0;
        let length = usize::from(open.g) + usize::from(other.g);
        if usize::from(other.side) != side && length < self.upper_bound {
            let [first, last] = if side == START { [open.parent, id] } else { [id, open.parent] };
            let path =
                self.closed.way_back(first).into_iter().rev().chain(self.closed.way_back(last));
            (self.upper_bound, self.path) = (length, Some(path.map(usize::from).collect()));
        }
        false
    }
}
