//! Shares a large board's time between beam searches, which lower the upper bound, and the proof,
//! which raises the lower one.
//!
//! The two take *turns*, or time slices. Each beam search gets several times as long as the last, so there always is a solution to give,
//! and the early searches cost little. A proof needs them too: with an optimal solution in hand,
//! its last and largest iteration is never run.

use std::time::Duration;

use super::beams::Beams;
use super::turns::{AnytimeTurns, FIRST_TURN};
use crate::limits::{Limit, SearchBudget};
use crate::pdb::MAX_CELLS;
use crate::platform::{Instant, lock};
use crate::proof::{Executor, Proof, Prover};

/// The first try at a proof takes as long as the beam's first turn, which is all that an easy board
/// needs, but no more than the whole time divided by this.
const QUICK_PROOF_DIVISOR: u32 = 8;

/// The beam's first turn when an executor runs the proof. Its workers idle during a turn, so turns
/// should be few.
const FIRST_TURN_WITH_EXECUTOR: Duration = Duration::from_millis(100);

/// In a proof, each of the beam's turns is this many times as long as the one before.
const TURN_GROWTH: u32 = 3;

/// Against a deadline or with an executor, the proof's turn is this many times as long as the
/// beam's, so the beam takes a ninth of the time.
const PROOF_PER_BEAM: u32 = 8;

/// Otherwise beams run *before* each iteration, each longer than the last, up to that iteration's
/// forecast time divided by this. That costs a few per cent. And where they have missed the optimal
/// solution so far, the longest comes just before the iteration that finding it would save.
const ITERATION_PER_BEAM: u32 = 20;

/// In a proof, the beam gets no turn after one this long, as a wider beam seldom finds a shorter
/// solution.
const LONGEST_TURN: Duration = Duration::from_secs(30);

/// Nor does it get another once the time left is less than this many times its turn, as the next
/// pair of turns would not fit.
const TIME_LEFT_PER_LAST_TURN: u32 = 20;

/// The share of the time left that a promising proof may take. The rest is for the beam, in case
/// the proof fails.
const PROOF_SHARE: f64 = 0.7;

/// An iteration that raises the lower bound is worth this share of the time, even where no proof is
/// in reach.
const BOUND_SHARE: f64 = 0.01;

/// A solution of up to this many slides can usually be proven optimal in a moment.
const EASY_LENGTH: usize = 60;

/// A cautious speed on one thread.
const PROOF_NODES_PER_SECOND: f64 = 2e7;

/// About how many times fewer nodes a search needs with the first tier of PDBs than with none.
const FIRST_TIER_GAIN: f64 = 20.0;

pub(super) struct Schedule<'a, 'b> {
    prover: &'a Prover<'b>,
    executor: Option<Executor<'a>>,
    beams: Beams<'a>,
}

impl<'a, 'b> Schedule<'a, 'b> {
    pub(super) fn new(prover: &'a Prover<'b>, executor: Option<Executor<'a>>) -> Self {
        Self { prover, executor, beams: Beams::new(&prover.target, prover.budget) }
    }

    /// Gives a proof that has no solution its first, by searching for some time. A small board gets
    /// no time, as its whole proof takes less.
    pub(super) fn find_first_solution(&mut self, time: Duration) -> Result<(), Limit> {
        if self.prover.proof().length().is_some() {
            return Ok(());
        }
        let is_small = self.prover.target.symmetry.layout().is_small();
        let (start, time) = (Instant::now(), if is_small { Duration::ZERO } else { time });
        self.run_beam(FIRST_TURN.min(time))?;
        self.run_beam(time.saturating_sub(start.elapsed()))
    }

    /// Completes the proof, however long that takes.
    pub(super) fn prove(&mut self) -> Result<(), Limit> {
        // 1. Get a first solution, unless a checkpoint has one. Its earlier runs have then had
        // their turns of the beam, of which the last was about half of the beam's share.
        let earlier = self.prover.proof().nodes as f64 / PROOF_NODES_PER_SECOND;
        let mut turn = FIRST_TURN.max(Duration::from_secs_f64(earlier) / (2 * PROOF_PER_BEAM));
        let (budget, has_solution) = (self.prover.budget, self.prover.proof().length().is_some());
        let time_left = || budget.time_left().unwrap_or(Duration::MAX);
        let is_last = |turn| turn > LONGEST_TURN || TIME_LEFT_PER_LAST_TURN * turn > time_left();
        let mut beam_is_over = has_solution && is_last(turn);
        if self.executor.is_some() {
            turn = turn.max(FIRST_TURN_WITH_EXECUTOR);
            self.find_first_solution(turn.min(time_left() / PROOF_PER_BEAM))?;
            self.prover.save(true);
        } else if !has_solution {
            let quick_proof = self.run_proof(Some(FIRST_TURN), budget, |_| true);
            self.run_beam(turn).and(quick_proof)?;
        }

        // 2. Take turns. Against a deadline, the beam's last turn makes the best solution so far a
        // good one.
        while !beam_is_over && !self.is_proven() {
            turn *= TURN_GROWTH;
            let left = time_left();
            beam_is_over = is_last(turn);
            if budget.deadline.is_some() || self.executor.is_some() {
                self.run_proof(Some((PROOF_PER_BEAM * turn).min(left / 2)), budget, |_| true)?;
            } else {
                // It stops on time too, because the forecast can be far too low.
                let (due, speed) = (ITERATION_PER_BEAM * turn, self.speed());
                let is_short =
                    |proof: &Proof| proof.iteration.forecast().left < speed * due.as_secs_f64();
                self.run_proof(Some(TURN_GROWTH * due), budget, is_short)?;
            }
            self.run_beam(turn.min(left / PROOF_PER_BEAM))?;
        }

        // 3. Give all the rest to the proof.
        self.run_proof(None, budget, |_| true)
    }

    /// Finds the best solution that it can in some time, and proves it optimal if that looks
    /// possible.
    pub(super) fn improve(&mut self, time: Duration) -> Result<(), Limit> {
        let Prover { target, budget, .. } = self.prover;
        let mut turns = AnytimeTurns::new(self.prover.proof().board(), target.goal, time);

        // 1. Try for a quick proof, and get a first solution. The quick proof may run out of its own
        // time for tables, which is no limit of this call.
        let quick_proof = FIRST_TURN.min(time / QUICK_PROOF_DIVISOR);
        let _ = self.run_proof(Some(quick_proof), budget.within(quick_proof), |_| true);
        self.run_beam(turns.first())?;

        // 2. Take turns, until the time left is too short to beat the last beam.
        while !self.is_proven() && turns.has_next() {
            let left = turns.time_left();
            if self.beams.are_exhausted() {
                let _ = self.run_proof(Some(left), budget.within(left), |_| true);
                break;
            }
            let for_bound = turns.previous().min(time.mul_f64(BOUND_SHARE));
            self.run_proof_while_promising(left.mul_f64(PROOF_SHARE), for_bound);
            self.prover.check()?;
            self.run_beam(turns.next())?;
            turns.end(&self.beams);
        }
        self.prover.check()
    }

    /// About the nodes that the proof generates in a second.
    fn speed(&self) -> f64 {
        PROOF_NODES_PER_SECOND * self.prover.target.resources.cores.total() as f64
    }

    fn is_proven(&self) -> bool {
        self.prover.proof().is_proven()
    }

    /// Runs the proof for as long as it may be complete within `time`, or its current iteration
    /// within `for_bound`.
    fn run_proof_while_promising(&self, time: Duration, for_bound: Duration) {
        let (start, Prover { target, budget, .. }) = (Instant::now(), self.prover);
        let speed = self.speed();
        let nodes_in = |time: Duration| speed * time.saturating_sub(start.elapsed()).as_secs_f64();
        let _ = self.run_proof(Some(time), budget.within(time), |proof| {
            let has_its_heuristic =
                target.goal.size().cells() > MAX_CELLS || target.upgrades.has_pdbs();
            let gain = if has_its_heuristic { 1.0 } else { FIRST_TIER_GAIN };
            let is_in_reach = |nodes| {
                nodes < gain * nodes_in(time)
                    || proof.iteration.forecast().left < nodes_in(for_bound)
            };
            proof.length().is_some_and(|length| length <= EASY_LENGTH)
                || proof.nodes_left().is_some_and(is_in_reach)
        });
    }

    /// Runs iterations for as long as `is_worthwhile` agrees, and for at most `time`. Time for
    /// tables does not count towards that, but nothing goes past the deadline of `budget`.
    fn run_proof(
        &self,
        time: Option<Duration>,
        budget: SearchBudget,
        is_worthwhile: impl Fn(&Proof) -> bool,
    ) -> Result<(), Limit> {
        let table_time = || *lock(&self.prover.table_time);
        let (start, table_time_before) = (Instant::now(), table_time());
        while !self.is_proven() && is_worthwhile(&self.prover.proof()) {
            let until =
                time.and_then(|time| start.checked_add(time + table_time() - table_time_before));
            let until = until.map(|until| budget.deadline.map_or(until, |end| end.min(until)));
            match self.executor {
                _ if until.is_some_and(|end| Instant::now() >= end) => break,
                Some(executor) => self.prover.advance_on(executor)?,
                None => self.prover.advance(until, budget)?,
            }
        }
        Ok(())
    }

    /// Looks for a shorter solution for some time.
    fn run_beam(&mut self, time: Duration) -> Result<(), Limit> {
        if self.is_proven() {
            return Ok(());
        }
        let (board, best) = {
            let proof = self.prover.proof();
            (proof.board().clone(), proof.solution.clone())
        };
        let poll = |nodes| self.prover.count(nodes, None);
        if let Some(solution) = self.beams.run(&board, best.as_deref(), time, &poll) {
            self.prover.change(|proof| proof.adopt(solution));
        }
        self.prover.check()
    }
}
