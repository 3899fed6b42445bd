//! Best-first search, which is greedy search or A* according to its evaluation function f.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::breadth_first::SOLVABLE;
use super::problem::{Node, Problem};
use super::reached::{Id, Reached};
use crate::board::Move;
use crate::limits::Limit;

/// Expands the node that looks nearest to the goal, and never returns to a board.
pub(super) fn greedy(problem: &mut Problem) -> Result<Vec<Move>, Limit> {
    best_first(problem, |node| node.h, |_, _| false)
}

/// Expands the node with the least g + weight × h, and reopens a board on finding a shorter way to it.
pub(super) fn a_star(problem: &mut Problem, weight: f64) -> Result<Vec<Move>, Limit> {
    best_first(problem, |node| f64::from(node.g) + weight * node.h, |new, old| new.g < old.g)
}

fn best_first(
    problem: &mut Problem,
    f: impl Fn(&Node) -> f64,
    is_better: impl Fn(&Node, &Node) -> bool,
) -> Result<Vec<Move>, Limit> {
    let mut reached = Reached::new(problem.start.size(), problem.memory);
    let (root, mut frontier) = (problem.root(problem.start)?, Frontier::default());
    frontier.push(reached.insert(problem.start, root)?, f(&root), root.h);
    loop {
        let (parent_board, parent) = reached.get(frontier.pop().expect(SOLVABLE));
        if parent_board == *problem.goal {
            return Ok(reached.path_to(parent_board));
        }
        for action in problem.expand(&parent_board, &parent) {
            let mut board = parent_board.clone();
            let child = problem.generate(&mut board, &parent, action)?;
            match reached.find(&board) {
                None => frontier.push(reached.insert(&board, child)?, f(&child), child.h),
                Some(id) if is_better(&child, &reached.node(id)) => {
                    reached.replace(id, child);
                    frontier.push(id, f(&child), child.h);
                }
                Some(_) => problem.discard(&child),
            }
            problem.note_frontier(frontier.len());
        }
    }
}

/// A priority queue of boards. One that is pushed again leaves a stale entry, which is skipped.
#[derive(Default)]
struct Frontier {
    heap: BinaryHeap<Entry>,
    /// By board.
    is_waiting: Vec<bool>,
    waiting: usize,
    pushes: u64,
}

struct Entry {
    f: f64,
    h: f64,
    /// How many were pushed before it.
    number: u64,
    id: Id,
}

impl Frontier {
    fn len(&self) -> usize {
        self.waiting
    }

    fn push(&mut self, id: Id, f: f64, h: f64) {
        self.heap.push(Entry { f, h, number: self.pushes, id });
        self.is_waiting.resize(self.is_waiting.len().max(id as usize + 1), false);
        self.waiting += usize::from(!std::mem::replace(&mut self.is_waiting[id as usize], true));
        self.pushes += 1;
    }

    fn pop(&mut self) -> Option<Id> {
        let mut ids = std::iter::from_fn(|| self.heap.pop()).map(|entry| entry.id);
        let id = ids.find(|&id| std::mem::take(&mut self.is_waiting[id as usize]))?;
        self.waiting -= 1;
        Some(id)
    }
}

/// The greatest entry is expanded first: that with the least f, then the least h, then the newest.
impl Ord for Entry {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_cost = (other.f, other.h).partial_cmp(&(self.f, self.h));
        by_cost.unwrap_or(Ordering::Equal).then(self.number.cmp(&other.number))
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Entry {}
