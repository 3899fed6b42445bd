//! Breadth-first search, from the start and from both ends.

use std::collections::VecDeque;

use super::problem::Problem;
use super::reached::{Id, Reached};
use crate::board::{Board, Move};
use crate::limits::Limit;

/// The searches are given only boards that can be solved.
pub(super) const SOLVABLE: &str = "the goal is reached before the frontier runs out";

/// Expands the oldest node, and tests each successor as it is generated.
pub(super) fn breadth_first(problem: &mut Problem) -> Result<Vec<Move>, Limit> {
    let (mut search, goal) = (Bfs::new(problem, problem.start)?, problem.goal);
    if problem.start != goal {
        while search.expand_next(problem, 0, |board| board == goal)?.is_none() {}
    }
    Ok(search.reached.path_to(goal.clone()))
}

/// Expands a whole layer of whichever side has the smaller frontier, until the two meet.
///
/// The first meeting is on a shortest path. Before that layer the sides had reached all boards up
/// to depths a and b without meeting, so no path is shorter than the a + 1 + b slides of this one.
pub(super) fn bidirectional(problem: &mut Problem) -> Result<Vec<Move>, Limit> {
    let mut forward = Bfs::new(problem, problem.start)?;
    let mut backward = Bfs::new(problem, problem.goal)?;
    let mut meeting = Some(problem.goal.clone()).filter(|goal| goal == problem.start);
    while meeting.is_none() {
        let (side, other) = match forward.frontier.len() <= backward.frontier.len() {
            true => (&mut forward, &backward),
            false => (&mut backward, &forward),
        };
        let has_met = |board: &Board| other.reached.find(board).is_some();
        for _ in 0..side.frontier.len().max(1) {
            meeting = side.expand_next(problem, other.frontier.len(), has_met)?;
            if meeting.is_some() {
                break;
            }
        }
    }
    let [to_meeting, from_goal] =
        [forward, backward].map(|side| side.reached.path_to(meeting.clone().expect(SOLVABLE)));
    Ok(to_meeting.into_iter().chain(from_goal.into_iter().rev().map(Move::opposite)).collect())
}

/// A breadth-first search from one board.
struct Bfs<'a> {
    reached: Reached<'a>,
    frontier: VecDeque<Id>,
}

impl<'a> Bfs<'a> {
    fn new(problem: &mut Problem<'a>, root: &Board) -> Result<Self, Limit> {
        let mut reached = Reached::new(root.size(), problem.memory);
        let frontier = VecDeque::from([reached.insert(root, problem.root(root)?)?]);
        Ok(Self { reached, frontier })
    }

    /// Expands the oldest node, as far as the first successor that `is_wanted`, and returns that.
    /// `others` nodes are waiting on the other side.
    fn expand_next(
        &mut self,
        problem: &mut Problem,
        others: usize,
        is_wanted: impl Fn(&Board) -> bool,
    ) -> Result<Option<Board>, Limit> {
        problem.note_frontier(self.frontier.len() + others);
        let (parent_board, parent) = self.reached.get(self.frontier.pop_front().expect(SOLVABLE));
        for action in problem.expand(&parent_board, &parent) {
            let mut board = parent_board.clone();
            let child = problem.generate(&mut board, &parent, action)?;
            if self.reached.find(&board).is_some() {
                problem.discard(&child);
                continue;
            }
            let id = self.reached.insert(&board, child)?;
            if is_wanted(&board) {
                return Ok(Some(board));
            }
            self.frontier.push_back(id);
            problem.note_frontier(self.frontier.len() + others);
        }
        Ok(None)
    }
}
