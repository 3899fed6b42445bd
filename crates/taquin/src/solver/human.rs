//! Solutions from the human method: for their own sake, and as the best so far.

use super::{Answer, Limit, Solver};
use crate::board::{Board, Move};
use crate::method::Steps;

/// A board that needs more slides than this is refused.
const MAX_SLIDES: usize = 50_000_000;

/// What a slide takes in an answer: a byte in its step, and one in the whole, with room to grow.
const SLIDE_BYTES: u64 = 3;

impl Solver {
    /// Gives `answer` the method's solution. That takes too little time to heed a limit on it.
    pub(super) fn follow_method(
        &self,
        answer: &mut Answer,
        goal: &Board,
        explain: bool,
    ) -> Result<(), Limit> {
        if answer.lower_bound > Some(MAX_SLIDES) {
            return Err(Limit::Length);
        }
        let start = std::time::Instant::now();
        let mut moves: Vec<Move> = Vec::new();
        for step in Steps::new(&answer.board, goal) {
            if moves.len() as u64 * SLIDE_BYTES > self.budget.limit() {
                answer.steps = Vec::new();
                return Err(Limit::Memory);
            }
            if explain {
                moves.extend(&step.moves);
                answer.steps.push(step);
                continue;
            }
            // Without steps to keep whole, a slide that undoes the last one can go.
            for slide in step.moves {
                if moves.pop_if(|last| *last == slide.opposite()).is_none() {
                    moves.push(slide);
                }
            }
        }
        answer.solutions = vec![moves];
        answer.time += start.elapsed();
        Ok(())
    }
}
