//! The puzzle as a search problem. Every search generates its nodes here, so that all of them count
//! alike and heed the same limits.

use super::actions::{Action, Actions};
use super::heuristics::Estimator;
use super::tree::{Recorder, TreeNode};
use crate::board::{Board, Move};
use crate::limits::{Limit, MemoryBudget, SearchBudget};

/// The clock is read after this many cells' worth of boards, which is every 1,024 nodes on 4×4.
const CELLS_BETWEEN_CHECKS: usize = 16_384;

/// What a search knows of a board, besides the board itself.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The slides from the root.
    pub(super) g: u32,
    pub(super) h: f64,
    /// The slide that led here.
    pub(super) slide: Option<Move>,
    /// Its place in the recorded tree, if it is in there.
    record: Option<u32>,
}

/// The work so far. [`super::SearchResult`] has the definitions.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub(super) expanded: u64,
    pub(super) generated: u64,
    pub(super) frontier: usize,
}

pub(super) struct Problem<'a> {
    pub(super) start: &'a Board,
    pub(super) goal: &'a Board,
    pub(super) memory: &'a MemoryBudget,
    pub(super) counts: Counts,
    pub(super) recorder: Recorder,
    /// The board for which the caller's heuristic gave no finite number, which ends the search.
    pub(super) not_finite: Option<Board>,
    estimator: Estimator<'a>,
    budget: SearchBudget<'a>,
    /// The number of generated nodes at which the limits are next checked.
    next_check: u64,
    actions: &'a Actions,
}

impl<'a> Problem<'a> {
    pub(super) fn new(
        [start, goal]: [&'a Board; 2],
        actions: &'a Actions,
        estimator: Estimator<'a>,
        recorder: Recorder,
        (budget, memory): (SearchBudget<'a>, &'a MemoryBudget),
    ) -> Self {
        let (counts, not_finite, next_check) = Default::default();
        Self {
            start,
            goal,
            memory,
            counts,
            recorder,
            not_finite,
            estimator,
            budget,
            next_check,
            actions,
        }
    }

    /// The node from which a tree grows. It does not count as generated.
    pub(super) fn root(&mut self, board: &Board) -> Result<Node, Limit> {
        let h = self.estimator.estimate(board);
        self.note_frontier(1);
        self.admit(board, Node { g: 0, h, slide: None, record: None }, None)
    }

    /// Counts an expansion, and returns the actions that lead to the node's successors.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        board: &Board,
        node: &Node,
    ) -> impl Iterator<Item = Action> + use<'a> {
        self.counts.expanded += 1;
        if let Some(record) = node.record {
            self.recorder.node(record).expansion = Some(self.counts.expanded);
        }
        self.actions.after(board.gap_cell(), node.slide).iter().copied()
    }

    /// Generates a successor, by changing its parent's board into its own.
    #[inline(always)]
    pub(super) fn generate(
        &mut self,
        board: &mut Board,
        parent: &Node,
        Action { slide, source }: Action,
    ) -> Result<Node, Limit> {
        if self.counts.generated == self.next_check {
            self.check_limits()?;
        }
        self.counts.generated += 1;
        let arrival = board.gap_cell();
        let tile = board.swap_gap_with(source.into());
        let h = self.estimator.update(parent.h, board, tile, [source.into(), arrival]);
        self.admit(
            board,
            Node { g: parent.g + 1, h, slide: Some(slide), record: None },
            parent.record,
        )
    }

    /// Says that a node is dropped, as its board has been reached before.
    pub(super) fn discard(&mut self, node: &Node) {
        if let Some(record) = node.record {
            self.recorder.node(record).is_duplicate = true;
        }
    }

    /// Says what limit on g or f applies to the tree below a root.
    pub(super) fn note_threshold(&mut self, root: &Node, threshold: f64) {
        self.recorder.begin_iteration(root.record, threshold);
    }

    /// Says how many nodes are waiting now.
    #[inline(always)]
    pub(super) fn note_frontier(&mut self, waiting: usize) {
        if waiting > self.counts.frontier {
            self.counts.frontier = waiting;
        }
    }

    /// Checks a new node's h-value, and records the node while the tree has room.
    #[inline(always)]
    fn admit(&mut self, board: &Board, node: Node, parent: Option<u32>) -> Result<Node, Limit> {
        if !node.h.is_finite() {
            return Err(self.reject(board));
        }
        let record = self.recorder.has_room().then(|| self.record(board, node, parent));
        Ok(Node { record, ..node })
    }

    /// Ends the search as if it had been stopped. The caller then finds the true cause here.
    #[cold]
    fn reject(&mut self, board: &Board) -> Limit {
        self.not_finite = Some(board.clone());
        Limit::Stop
    }

    #[cold]
    fn record(&mut self, board: &Board, node: Node, parent: Option<u32>) -> u32 {
        self.recorder.add(TreeNode {
            board: board.clone(),
            parent: parent.map(|parent| parent as usize),
            slide: node.slide,
            g: node.g as usize,
            h: self.estimator.is_informed().then_some(node.h),
            expansion: None,
            threshold: None,
            is_duplicate: false,
            is_on_solution: false,
        })
    }

    /// Fails if one more node would pass a limit. The node limit is kept exactly.
    #[cold]
    fn check_limits(&mut self) -> Result<(), Limit> {
        let next = self.counts.generated + 1;
        self.budget.check(next)?;
        // The caller's own heuristic may take any time.
        let quick_nodes = CELLS_BETWEEN_CHECKS / self.goal.size().cells();
        let unchecked = if self.estimator.is_own() { 0 } else { quick_nodes as u64 };
        self.next_check = (next + unchecked).min(self.budget.node_limit.unwrap_or(u64::MAX));
        Ok(())
    }
}
