//! Iterative deepening, which is IDA* where it has a heuristic (Korf, 1985). It backtracks on one
//! board, and so keeps nothing but the path.

use super::problem::{Node, Problem};
use crate::board::{Board, Move};
use crate::limits::Limit;

/// The longest path that the recursion follows. It fits the smallest stack of a usual thread.
const MAX_DEPTH: u32 = 3_000;

/// Depth-limited search with the limits 0, 1, 2, … A node at the limit is tested, but not expanded.
pub(super) fn iterative_deepening(problem: &mut Problem) -> Result<Vec<Move>, Limit> {
    // A node other than the goal needs at least one slide more.
    let goal = problem.goal;
    deepen(problem, |node, board| f64::from(node.g + u32::from(board != goal)), |_| 0.0)
}

/// Depth-first search of the nodes whose g + weight × h is within a threshold. The first threshold
/// is the root's value, and each later one is the least value that was cut off.
pub(super) fn ida_star(problem: &mut Problem, weight: f64) -> Result<Vec<Move>, Limit> {
    deepen(problem, |node, _| f64::from(node.g) + weight * node.h, |root| weight * root.h)
}

fn deepen(
    problem: &mut Problem,
    f: impl Fn(&Node, &Board) -> f64,
    first_threshold: impl Fn(&Node) -> f64,
) -> Result<Vec<Move>, Limit> {
    let (board, mut root) = (problem.start.clone(), problem.root(problem.start)?);
    let (threshold, least_cut_off) = (first_threshold(&root), f64::INFINITY);
    let mut search = Dfs { problem, f, board, threshold, least_cut_off, way_back: Vec::new() };
    loop {
        search.problem.note_threshold(&root, search.threshold);
        if search.visit(&root)? {
            return Ok(search.way_back.into_iter().rev().collect());
        }
        (search.threshold, search.least_cut_off) = (search.least_cut_off, f64::INFINITY);
        root = search.problem.root(&search.board)?;
    }
}

struct Dfs<'p, 'a, F> {
    problem: &'p mut Problem<'a>,
    f: F,
    /// That of the node being visited.
    board: Board,
    threshold: f64,
    least_cut_off: f64,
    /// The solution, last slide first. It is written as the recursion returns.
    way_back: Vec<Move>,
}

impl<F: Fn(&Node, &Board) -> f64> Dfs<'_, '_, F> {
    /// Whether the goal is at or below a node, within the threshold.
    #[inline(always)]
    fn visit(&mut self, node: &Node) -> Result<bool, Limit> {
        let value = (self.f)(node, &self.board);
        if value > self.threshold {
            if value < self.least_cut_off {
                self.least_cut_off = value;
            }
            return Ok(false);
        }
        if self.board == *self.problem.goal { Ok(true) } else { self.visit_successors(*node) }
    }

    fn visit_successors(&mut self, node: Node) -> Result<bool, Limit> {
        if node.g == MAX_DEPTH {
            return Err(Limit::Memory);
        }
        // The path has this node, its g ancestors, and one successor at a time.
        self.problem.note_frontier(node.g as usize + 2);
        let gap = self.board.gap_cell();
        for action in self.problem.expand(&self.board, &node) {
            let child = self.problem.generate(&mut self.board, &node, action)?;
            if self.visit(&child)? {
                self.way_back.push(action.slide);
                return Ok(true);
            }
            self.board.swap_gap_with(gap);
        }
        Ok(false)
    }
}
