//! A search tree in memory, which grows by a batch of edges at a time.

mod expand;
mod frontier;

pub(super) use frontier::search;

use super::heuristic::{AdditivePdbs, Table};
use super::node::{Edge, Node};
use crate::board::Move;
use crate::optimal::ida::Search;
use crate::platform::lock;

/// The memory of a tree, which outlives it for the next one to use.
#[derive(Default)]
struct Buffers<const CELLS: usize, const SLOTS: usize> {
    nodes: Vec<Node<CELLS, SLOTS>>,
    /// The edges to try, the next one last.
    stack: Vec<Edge>,
    /// The edges that went over the threshold, by the depth of their node.
    deferred: Vec<Vec<Edge>>,
}

/// Nodes and their untried edges. A node has room for `CELLS` cells and `SLOTS` words, and there
/// are `PARTS` partitions.
///
/// `expand` skips bounds checks. It relies on every edge on the stack naming one of the nodes and a
/// slide that is legal there, and on every node's slots describing its position. So no edge or node
/// ever leaves this module.
struct Tree<'a, const CELLS: usize, const SLOTS: usize, const PARTS: usize> {
    pdbs: &'a AdditivePdbs,
    search: &'a Search<'a>,
    tables: [Table<'a>; SLOTS],
    buffers: Box<Buffers<CELLS, SLOTS>>,
    /// How many of the first nodes are roots, whose parents are not in this tree.
    roots: usize,
    /// The nodes of the last batch that are the goal.
    goals: Vec<usize>,
    /// The greatest depth of any node so far.
    deepest: u32,
}

impl<'a, const CELLS: usize, const SLOTS: usize, const PARTS: usize> Tree<'a, CELLS, SLOTS, PARTS> {
    fn empty(pdbs: &'a AdditivePdbs, search: &'a Search) -> Self {
        assert!(pdbs.layout.size.cells() <= CELLS && pdbs.partitions == PARTS);
        let spare = lock(&pdbs.spare_buffers).pop().and_then(|spare| spare.downcast().ok());
        let mut buffers: Box<Buffers<CELLS, SLOTS>> = spare.unwrap_or_default();
        buffers.nodes.clear();
        buffers.stack.clear();
        buffers.deferred.iter_mut().for_each(Vec::clear);
        Self { pdbs, search, tables: pdbs.tables(), buffers, roots: 1, goals: vec![], deepest: 0 }
    }

    fn len(&self) -> usize {
        self.buffers.nodes.len()
    }

    /// Drops the nodes that no edge on the stack descends from, and moves the others together.
    fn collect_garbage(&mut self) {
        const DEAD: u32 = u32::MAX;
        let Buffers { nodes, stack, .. } = &mut *self.buffers;
        let mut new_indexes: Vec<u32> = (0..self.roots as u32).collect();
        new_indexes.resize(nodes.len(), DEAD);
        for mut node in stack.iter().map(|edge| edge.node()) {
            while new_indexes[node] == DEAD {
                new_indexes[node] = 0;
                node = nodes[node].origin.node();
            }
        }
        // No node comes before its parent, so the parent has moved by the time that it does.
        let moved = |edge: Edge, new: &[u32]| Edge::new(new[edge.node()] as usize, edge.slide());
        let mut count = self.roots;
        for node in self.roots..nodes.len() {
            if new_indexes[node] != DEAD {
                let origin = moved(nodes[node].origin, &new_indexes);
                (nodes[count], new_indexes[node]) = (Node { origin, ..nodes[node] }, count as u32);
                count += 1;
            }
        }
        nodes.truncate(count);
        stack.iter_mut().for_each(|edge| *edge = moved(*edge, &new_indexes));
    }

    /// The root above a node, and the slides from there.
    fn path(&self, mut node: usize) -> (usize, Vec<Move>) {
        let mut moves = Vec::new();
        while node >= self.roots {
            let origin = self.buffers.nodes[node].origin;
            moves.push(Move::ALL[origin.direction()]);
            node = origin.node();
        }
        moves.reverse();
        (node, moves)
    }
}

impl<const CELLS: usize, const SLOTS: usize, const PARTS: usize> Drop
    for Tree<'_, CELLS, SLOTS, PARTS>
{
    fn drop(&mut self) {
        let buffers = std::mem::take(&mut self.buffers);
        lock(&self.pdbs.spare_buffers).push(buffers);
    }
}

#[cfg(test)]
mod tests {
    impl super::AdditivePdbs {
        /// The room for nodes in each buffer that searches with one partition of 4×4 have left.
        pub(in crate::optimal) fn spare_capacities(&self) -> Vec<usize> {
            let spares = super::lock(&self.spare_buffers);
            let buffers =
                spares.iter().map(|b| b.downcast_ref::<super::Buffers<32, 10>>().unwrap());
            buffers.map(|buffers| buffers.nodes.capacity()).collect()
        }
    }
}
