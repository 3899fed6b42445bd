//! What a textbook search found, and what that cost.

use std::time::Duration;

use super::tree::TreeNode;
use crate::board::Move;
use crate::limits::Limit;

/// Each halves the interval in which the branching factor lies.
const BISECTIONS: usize = 80;

/// The result of [`crate::Solver::search`]. All but `time` is the same in every run, unless a limit
/// on time or memory ends it. An impossible board has no search, and all its counts are 0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchResult {
    /// Whether the board can reach the goal.
    pub solvable: bool,
    /// The solution, which has been replayed.
    pub moves: Option<Vec<Move>>,
    /// Whether there is a solution, and the algorithm and heuristic guarantee that it is shortest.
    pub is_shortest: bool,
    /// The boards whose successors were generated, each time that happened.
    pub expanded: u64,
    /// The successors, boards that had been reached before included. The start is not one, and nor
    /// is a node's parent: no search undoes the slide that it has just made.
    pub generated: u64,
    /// The most boards that waited at once. For iterative deepening and IDA*, which generate one
    /// successor at a time, these are the boards on the longest path.
    pub frontier: usize,
    /// The time of the search, without building or loading tables.
    pub time: Duration,
    /// The limit that ended the search.
    pub limit: Option<Limit>,
    /// The nodes that [`super::Search::record`] asked for, in the order of their generation.
    pub tree: Vec<TreeNode>,
}

impl SearchResult {
    /// The slides of the solution.
    pub fn length(&self) -> Option<usize> {
        self.moves.as_ref().map(Vec::len)
    }

    /// The effective branching factor: the b for which b + b² + … + bᵈ nodes were generated, where
    /// d is the solution's length. There is none without a solution of at least one slide.
    pub fn branching_factor(&self) -> Option<f64> {
        let (depth, generated) = (self.length().filter(|&d| d > 0)?, self.generated as f64);
        let nodes = |b: f64| (0..depth).fold(0.0, |below, _| b * (1.0 + below));
        let (mut low, mut high) = (1.0, generated);
        for _ in 0..BISECTIONS {
            let middle = (low + high) / 2.0;
            (low, high) = if nodes(middle) > generated { (low, middle) } else { (middle, high) };
        }
        Some(low)
    }
}
