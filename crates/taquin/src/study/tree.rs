//! The first nodes of a search, kept so that they can be drawn.

use crate::board::{Board, Move};

/// A node of a recorded search tree: see [`super::Search::record`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TreeNode {
    /// Its board.
    pub board: Board,
    /// Its parent's index. A root has none: bidirectional search has a second root, which is the
    /// goal, and iterative deepening has one for each iteration.
    pub parent: Option<usize>,
    /// The slide from its parent.
    pub slide: Option<Move>,
    /// The slides from its root.
    pub g: usize,
    /// The heuristic's value, without any weight, where the search has one.
    pub h: Option<f64>,
    /// Its place in the order of expansion, from 1, if it was expanded.
    pub expansion: Option<u64>,
    /// For the root of an iteration, the limit on depth or on f.
    pub threshold: Option<f64>,
    /// Whether it was dropped, as its board had been reached before.
    pub is_duplicate: bool,
    /// Whether the solution that was found leads through it.
    pub is_on_solution: bool,
}

pub(super) struct Recorder {
    nodes: Vec<TreeNode>,
    max_nodes: usize,
    /// The root of the latest tree from the start, if that has been recorded.
    latest_root: Option<u32>,
}

impl Recorder {
    pub(super) fn new(max_nodes: usize) -> Self {
        Self { nodes: Vec::new(), max_nodes, latest_root: Some(0) }
    }

    #[inline]
    pub(super) fn has_room(&self) -> bool {
        self.nodes.len() < self.max_nodes
    }

    pub(super) fn add(&mut self, node: TreeNode) -> u32 {
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    pub(super) fn node(&mut self, record: u32) -> &mut TreeNode {
        &mut self.nodes[record as usize]
    }

    pub(super) fn begin_iteration(&mut self, root: Option<u32>, threshold: f64) {
        self.latest_root = root;
        if let Some(root) = root {
            self.node(root).threshold = Some(threshold);
        }
    }

    /// The nodes, with those of any solution marked.
    pub(super) fn finish(mut self, solution: Option<&[Move]>, is_two_ended: bool) -> Vec<TreeNode> {
        if let (Some(moves), Some(root)) = (solution, self.latest_root) {
            self.mark(root as usize, moves.iter().copied());
            if is_two_ended {
                self.mark(1, moves.iter().rev().map(|slide| slide.opposite()));
            }
        }
        self.nodes
    }

    /// Follows some slides down from a root, as far as they were recorded. Children come after
    /// their parents, so one pass will do.
    fn mark(&mut self, root: usize, mut moves: impl Iterator<Item = Move>) {
        let mut wanted = (None, None);
        for (index, node) in self.nodes.iter_mut().enumerate().skip(root) {
            if (node.parent, node.slide) == wanted {
                node.is_on_solution = true;
                wanted = (Some(index), moves.next());
            }
        }
    }
}
