//! Multi-tile moves on the sizes that have no tables for them: a quick try at a proof, and then beams.

use std::time::Duration;

use super::beams::Beams;
use super::options::Mode;
use super::request::{AUTO_TIME, Request};
use super::turns::AnytimeTurns;
use crate::answer::{Findings, SolveError};
use crate::board::Metric;
use crate::engine::{Event, NodeCount};
use crate::limits::Limit;
use crate::optimal::pushes_within;
use crate::platform::Instant;

/// A proof gets this share of the time, for solutions of up to so many moves. A longer one is out of
/// its reach, and a shuffled board's lower bound is higher from the start.
const QUICK_PROOF_SHARE: f64 = 0.1;
const MAX_PROVEN_MOVES: usize = 14;

/// A board whose Manhattan distance is less than its number of cells is first
/// searched for slides, for this share of the time.
const SLIDES_SHARE: f64 = 0.25;

impl Request<'_> {
    /// For multi-tile moves, on the sizes that have no tables.
    pub(super) fn by_pushes_without_tables(&self) -> Result<Findings, SolveError> {
        if self.options.mode == Mode::Shortest || self.options.all.is_some() {
            return Err(SolveError::Unsupported(self.board.size()));
        }
        let mut findings = Findings::begin(self.board, &self.goal, Metric::Multi);
        if !self.needs_search() {
            return Ok(findings);
        }
        if let Err(limit) = self.check_room_for_solution() {
            return Ok(Findings { limit: Some(limit), ..findings });
        }
        let time = self.budget.time_left().unwrap_or(AUTO_TIME);
        let mut turns = AnytimeTurns::new(self.board, &self.goal, time);
        self.prove_if_short(time.mul_f64(QUICK_PROOF_SHARE), &mut findings);
        if findings.solutions.is_empty()
            && self.board.manhattan(&self.goal) < self.board.size().cells()
        {
            let Findings { solutions, nodes, time, .. } =
                self.in_slides(time.mul_f64(SLIDES_SHARE))?;
            findings = Findings {
                solutions,
                nodes: findings.nodes + nodes,
                time: findings.time + time,
                ..findings
            };
        }
        let (target, _core) = (self.target(), self.engine.resources.cores.take());
        let (mut beams, mut turn) = (Beams::new(&target, self.budget), Some(turns.first()));
        while let Some(time) = turn.filter(|_| !findings.is_proven(Metric::Multi)) {
            self.run_beam(&mut beams, time, &mut findings);
            turns.end(&beams);
            let goes_on = turns.has_next()
                && !beams.are_exhausted()
                && self.budget.check(findings.nodes).is_ok();
            turn = goes_on.then(|| turns.next());
        }
        let limit = self.budget.check(findings.nodes).err();
        let counts = |&limit: &Limit| {
            !findings.is_proven(Metric::Multi)
                && (limit == Limit::Stop || findings.solutions.is_empty())
        };
        Ok(Findings { limit: limit.filter(counts), ..findings })
    }

    /// Searches for few slides, for some time. That proves a lightly scrambled board of any size at
    /// once, and such a solution has few pushes too.
    fn in_slides(&self, time: Duration) -> Result<Findings, SolveError> {
        // The bounds that a search for slides reports are not those of this metric, so its progress
        // is held back.
        let (mut engine, resources) = (self.engine.clone(), self.engine.resources.clone());
        engine.resources.listener = Some(std::sync::Arc::new(move |event| match event {
            Event::Searching { .. } => {}
            _ => resources.report(event),
        }));
        let (options, budget) =
            (&self.options.plain().metric(Metric::Single), self.budget.within(time));
        Request { engine: &engine, options, goal: self.goal.clone(), budget, ..*self }
            .by_beam_and_proof(None)
    }

    /// Runs IDA* for some time, which finds a solution of a few moves, or raises the lower bound.
    fn prove_if_short(&self, time: Duration, findings: &mut Findings) {
        let (start, budget, count) =
            (Instant::now(), self.budget.within(time), NodeCount::default());
        let poll = |new| budget.check(count.add(new, drop));
        while let Some(bound) = findings
            .lower_bound
            .filter(|&bound| bound <= MAX_PROVEN_MOVES && findings.solutions.is_empty())
        {
            match pushes_within(self.board, &self.goal, bound, &poll) {
                Ok(Some(solution)) => findings.solutions.push(solution),
                Ok(None) => findings.lower_bound = Some(bound + 1),
                Err(_) => break,
            }
        }
        (findings.nodes, findings.time) = (count.get(), start.elapsed());
    }
}
