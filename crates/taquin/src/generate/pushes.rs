//! Random boards at an exact distance in the multi-tile metric. As in `scramble`, every choice depends
//! only on the seed and on true distances, and the order of the draws must not change.

use super::nearby::{Nearby, after};
use crate::board::{Board, Metric, Move, Random};
use crate::limits::{Limit, SearchBudget};
use crate::solver::{ExactSearch, Solver};

/// A climb is given up after this many boards from which no push led further out. By then
/// the longest run of random pushes has left any region far behind.
const MAX_DEAD_ENDS: usize = 1_000;

/// Draws boards at one distance from a goal.
pub(super) struct PushScrambler {
    distance: usize,
    /// What proves distances on a size that has no exact search.
    nearby: Option<Nearby>,
}

impl PushScrambler {
    /// `None` if boards at that distance could not be proven.
    pub(super) fn new(
        goal: &Board,
        distance: usize,
        memory: u64,
        budget: SearchBudget,
    ) -> Result<Option<Self>, Limit> {
        if Solver::can_prove(goal.size(), Metric::Multi) {
            return Ok(Some(Self { distance, nearby: None }));
        }
        Ok(Nearby::new(goal, distance, memory, budget)?
            .map(|nearby| Self { distance, nearby: Some(nearby) }))
    }

    /// Climbs away from the goal, by a random one of the pushes that lead further out. Where none does,
    /// it takes 1, 2, 1, 4, 1, 2, 1, 8, … random pushes: mostly a few, and now and then many.
    pub(super) fn draw(
        &self,
        search: &ExactSearch,
        random: &mut Random,
    ) -> Result<Option<Board>, Limit> {
        let is_within = |board: &Board, moves: usize| match &self.nearby {
            Some(nearby) => search.budget.check(0).map(|()| nearby.is_within(board, moves)),
            None => search.shortest(board, moves).map(|solution| solution.is_some()),
        };
        let (mut board, mut reached) = (search.target.goal.clone(), 0);
        let (mut dead_ends, mut random_pushes) = (0_usize, 0);
        while reached < self.distance && dead_ends < MAX_DEAD_ENDS {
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
        Ok((reached == self.distance).then_some(board))
    }
}
