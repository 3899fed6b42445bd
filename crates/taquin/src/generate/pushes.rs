//! Random boards at an exact distance in the multi-tile metric. As in `scramble`, every choice depends
//! only on the seed and on true distances, and the order of the draws must not change.

use crate::board::{Board, Metric, Move, Random};
use crate::engine::NodeCount;
use crate::limits::{Limit, SearchBudget};
use crate::optimal::pushes_within;
use crate::solver::{ExactSearch, Solver};

/// A climb is given up after this many boards from which no push led further out. By then
/// the longest run of random pushes has left any region far behind.
const MAX_DEAD_ENDS: usize = 1_000;

/// On a size that has no tables, a climb is given up after this many nodes, which take a few seconds.
const MAX_NODES: u64 = 300_000_000;

/// A board at that distance from the search's goal, unless none is found and proven.
pub(super) fn draw(
    search: &ExactSearch,
    distance: usize,
    random: &mut Random,
) -> Result<Option<Board>, Limit> {
    let goal = search.target.goal;
    if Solver::can_prove(goal.size(), Metric::Multi) {
        return climb(goal, distance, random, |board, moves| {
            Ok(search.shortest(board, moves)?.is_some())
        });
    }
    let callers_limit = search.budget.node_limit.filter(|&limit| limit < MAX_NODES);
    let budget = SearchBudget { node_limit: callers_limit.or(Some(MAX_NODES)), ..search.budget };
    let nodes = NodeCount::default();
    let poll = |new| budget.check(nodes.add(new, drop));
    let is_within = |board: &Board, moves| {
        poll(goal.size().cells() as u64)?;
        Ok(pushes_within(board, goal, moves, &poll)?.is_some())
    };
    match climb(goal, distance, random, is_within) {
        Err(Limit::Nodes) if callers_limit.is_none() => Ok(None),
        result => result,
    }
}

/// Climbs away from the goal, by a random one of the pushes that lead further out. Where none does,
/// it takes 1, 2, 1, 4, 1, 2, 1, 8, … random pushes: mostly a few, and now and then many. `is_within`
/// says whether a board can be solved in so many moves.
fn climb(
    goal: &Board,
    distance: usize,
    random: &mut Random,
    is_within: impl Fn(&Board, usize) -> Result<bool, Limit>,
) -> Result<Option<Board>, Limit> {
    let (mut board, mut reached) = (goal.clone(), 0);
    let (mut dead_ends, mut random_pushes) = (0_usize, 0);
    while reached < distance && dead_ends < MAX_DEAD_ENDS {
        let mut pushes: Vec<Vec<Move>> = Metric::Multi.legal_moves(&board).collect();
        random.shuffle(&mut pushes);
        let tried = if random_pushes == 0 { &pushes[..] } else { &pushes[..1] };
        let mut farther = None;
        for next in tried.iter().map(|push| after(&board, push)) {
            if !is_within(&next, reached)? {
                farther = Some(next);
                break;
            }
        }
        if random_pushes > 0 {
            random_pushes -= 1;
        } else if farther.is_none() {
            dead_ends += 1;
            random_pushes = (1 << dead_ends.trailing_zeros()) - 1;
        }
        if let Some(next) = farther {
            (board, reached) = (next, reached + 1);
        } else {
            board = after(&board, &pushes[0]);
            reached -= usize::from(is_within(&board, reached - 1)?);
        }
    }
    Ok((reached == distance).then_some(board))
}

fn after(board: &Board, push: &[Move]) -> Board {
    let mut board = board.clone();
    push.iter().for_each(|&slide| _ = board.slide(slide));
    board
}
