//! Optimal search for the sizes on which it takes only moments.

use super::human;
use crate::answer::{Answer, Findings};
use crate::board::{Board, Move};
use crate::engine::{Event, NodeCount, Target};
use crate::limits::{Limit, SearchBudget};
use crate::platform::Instant;

/// Optimal solutions towards one goal, of a size that [`crate::Solver::can_prove`] accepts.
pub(crate) struct ExactSearch<'a> {
    pub(crate) target: Target<'a>,
    pub(crate) budget: SearchBudget<'a>,
}

impl ExactSearch<'_> {
    /// An optimal solution of a solvable board, unless that is longer than `max_length`. It has
    /// been replayed.
    pub(crate) fn shortest(
        &self,
        board: &Board,
        max_length: usize,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let Target { goal, metric, .. } = self.target;
        let mut findings = Findings::begin(board, goal, metric);
        self.run(board, None, max_length, &mut findings)?;
        let answer = Answer::new(board, goal, metric, findings);
        Ok(answer.moves().filter(|moves| metric.length(moves) <= max_length).map(Vec::from))
    }

    /// Adds up to `all` optimal solutions to `findings`, or else one, and raises its lower bound.
    /// Where a limit comes first, `findings` keeps what has been proven.
    pub(super) fn run(
        &self,
        board: &Board,
        all: Option<usize>,
        max_length: usize,
        findings: &mut Findings,
    ) -> Result<(), Limit> {
        let Self { target: target @ Target { resources, goal, .. }, budget } = self;
        if board.size().is_line() || board == *goal {
            // There is only one way, and the method takes it.
            findings.is_complete = true;
            return human::fall_back(target, board, findings);
        }
        let (count, _core) = (NodeCount::default(), resources.cores.take());
        let poll = |lower_bound, new| {
            let report =
                |nodes| resources.report(&Event::searching(board, lower_bound, None, nodes));
            budget.check(count.add(new, report)).is_ok()
        };
        // One solution more than was asked for shows whether the list is complete.
        let wanted = all.map_or(1, |most| most.saturating_add(1));
        // The search starts again, from the bound that it has proven, whenever better tables fall
        // due.
        loop {
            let searcher = target.searcher(wanted, 0, *budget)?;
            let (start, lengths) = (Instant::now(), findings.lower_bound.unwrap_or(0)..=max_length);
            let outcome = searcher.run(board, &[], lengths, &poll);
            findings.time += start.elapsed();
            (findings.nodes, findings.lower_bound) = (count.get(), Some(outcome.lower_bound));
            let is_finished = !outcome.is_interrupted;
            if is_finished || outcome.solutions.len() > findings.solutions.len() {
                findings.list(outcome.solutions, all.unwrap_or(1), all.is_some() && is_finished);
            }
            if is_finished {
                return Ok(());
            }
            budget.check(findings.nodes)?;
        }
    }
}
