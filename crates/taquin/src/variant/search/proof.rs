//! Optimal search from both ends: BAE* (Sadhukhan, 2013), also known as DIBBS (Sewell and Jacobson).
//!
//! Each side expands its nodes in the order of b = 2g + h(to the other end) − h(to its own end).
//!
//! # Why its bound holds
//!
//! Both heuristics are consistent, so b never falls along a path, and a state is closed with its
//! least g. At any node of a shortest solution of L slides, the two sides' values add up to 2L.
//! Unless the sides have met on such a solution, each has an open node on it, and the forward one
//! comes no later than the backward one. So the two least open values add up to at most 2L.

use super::graph::{BATCH, Graph, Open};
use super::heuristic::Heuristic;
use super::maze::{GOAL, Maze, START};
use crate::limits::{Limit, MemoryBudget, SearchBudget};

pub(super) struct Proof<'a> {
    pub(super) graph: Graph<'a>,
    queues: [Queue; 2],
    length_step: usize,
}

/// A bucket queue of open nodes, by b.
#[derive(Default)]
struct Queue {
    buckets: Vec<Vec<Open>>,
    /// No bucket before this one has a node.
    least: usize,
    /// The nodes that this bucket had when it became the first.
    first_size: usize,
}

impl Queue {
    #[inline(always)]
    fn push(&mut self, side: usize, open: Open) {
        let b = 2 * usize::from(open.g) + usize::from(open.h[1 - side]) - usize::from(open.h[side]);
        if b >= self.buckets.len() {
            self.buckets.resize_with(b + 1, Vec::new);
        }
        self.buckets[b].push(open);
    }

    /// The least b, unless it is empty.
    fn least(&mut self) -> Option<usize> {
        while self.buckets.get(self.least)?.is_empty() {
            self.buckets[self.least] = Vec::new();
            self.least += 1;
            self.first_size = self.buckets.get(self.least).map_or(0, Vec::len);
        }
        Some(self.least)
    }
}

impl<'a> Proof<'a> {
    pub(super) fn new(
        maze: &'a Maze,
        heuristics: &'a [Heuristic; 2],
        upper_bound: usize,
        memory: &'a MemoryBudget,
    ) -> Result<Self, Limit> {
        let (graph, opens) = Graph::new(maze, heuristics, upper_bound, 0, memory)?;
        let mut queues: [Queue; 2] = Default::default();
        for (side, opens) in opens.into_iter().enumerate() {
            opens.into_iter().for_each(|open| queues[side].push(side, open));
        }
        Ok(Self { graph, queues, length_step: maze.length_step() })
    }

    /// A length that is proven to be needed. It never passes the graph's upper bound, which must be
    /// the length of a solution.
    pub(super) fn lower_bound(&mut self) -> usize {
        let upper_bound = self.graph.upper_bound;
        let Some((forward, backward)) = self.queues[START].least().zip(self.queues[GOAL].least())
        else {
            return upper_bound;
        };
        let slack = upper_bound.saturating_sub((forward + backward).div_ceil(2));
        upper_bound - slack / self.length_step * self.length_step
    }

    /// Goes on until the bounds meet, or it has expanded `nodes` in all.
    pub(super) fn advance(&mut self, nodes: usize, budget: SearchBudget) -> Result<(), Limit> {
        let mut batch = Vec::with_capacity(BATCH);
        while self.lower_bound() < self.graph.upper_bound && self.graph.expanded() < nodes {
            budget.check(self.graph.generated)?;
            // The bound rises when either side empties its first bucket, so the smaller one goes.
            let waiting = self.queues.each_ref().map(|queue| queue.first_size);
            let side = usize::from(waiting[GOAL] < waiting[START]);
            // Nodes may leave the queue only once they are sure to be expanded, or the bound is wrong.
            self.graph.reserve(BATCH)?;
            let queue = &mut self.queues[side];
            let bucket = &mut queue.buckets[queue.least];
            batch.clear();
            batch.extend(bucket.drain(bucket.len().saturating_sub(BATCH)..));
            self.graph.expand(side, &batch, |open| queue.push(side, open));
        }
        Ok(())
    }
}
