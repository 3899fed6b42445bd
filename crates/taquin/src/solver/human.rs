//! Runs the human method within a solver's limits, for its own sake or as the best solution so far.

use std::convert::Infallible;

use crate::answer::Findings;
use crate::board::{Board, simplify};
use crate::engine::Target;
use crate::limits::{Limit, Stop};
use crate::method::{Step, Steps};
use crate::platform::Instant;

/// A board that needs more slides than this is refused, as its solution would be too long to be of
/// use.
pub(super) const MAX_SLIDES: usize = 50_000_000;

/// What a slide takes in an answer: a byte in its step, and one in the whole solution, with room to
/// grow.
const SLIDE_BYTES: u64 = 3;

/// A solution of up to this many slides takes only a moment, and is finished even after a stop.
const ALWAYS_FINISHED: usize = 100_000;

/// Hands each step to `take` as soon as it is worked out, and returns the whole solution. An error
/// from `take` ends it.
pub(super) fn explain<E>(
    &Target { resources, goal, metric, .. }: &Target,
    board: &Board,
    stop: Option<&Stop>,
    mut take: impl FnMut(Step) -> Result<(), E>,
) -> Result<Findings, E> {
    let mut findings = Findings::begin(board, goal, metric);
    if findings.lower_bound.is_none() {
        return Ok(findings);
    }
    if board.manhattan(goal) > MAX_SLIDES {
        return Ok(Findings { limit: Some(Limit::Length), ..findings });
    }
    let (mut moves, mut start) = (Vec::new(), Instant::now());
    for step in Steps::new(board, goal) {
        findings.time += start.elapsed();
        if moves.len() as u64 * SLIDE_BYTES > resources.memory.limit() {
            return Ok(Findings { limit: Some(Limit::Memory), ..findings });
        }
        if moves.len() > ALWAYS_FINISHED && stop.is_some_and(Stop::is_stopped) {
            return Ok(Findings { limit: Some(Limit::Stop), ..findings });
        }
        moves.extend(&step.moves);
        take(step)?;
        start = Instant::now();
    }
    Ok(Findings { solutions: vec![moves], ..findings })
}

/// Gives `findings` the method's solution of a solvable board, less the slides that undo each
/// other.
pub(super) fn fall_back(
    target: &Target,
    board: &Board,
    findings: &mut Findings,
) -> Result<(), Limit> {
    let Ok(method) = explain(target, board, None, |_| Ok::<_, Infallible>(()));
    findings.solutions = method.solutions;
    findings.solutions.iter_mut().for_each(simplify);
    findings.time += method.time;
    method.limit.map_or(Ok(()), Err)
}
