//! Runs the iterations of a proof, on all idle cores or on an executor.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::checkpoint::Checkpoint;
use super::piece::{Piece, Recorded};
use super::problem::End;
use super::runner::{Runner, Searchers};
use super::state::Proof;
use super::strategy;
use crate::answer::SolveError;
use crate::board::{Board, Metric, Move};
use crate::engine::{BothEnds, Engine, Event, NodeCount, Target};
use crate::limits::{Limit, SearchBudget};
use crate::optimal::Outcome;
use crate::platform::{Instant, lock};

/// A piece that is cut short after this many nodes is split. So even a proof that runs in very
/// short spells comes to an end.
const SPLIT_NODES: u64 = 100_000;

/// An executor is taken to run pieces this many times faster than this machine would. Its workers
/// idle while tables are fetched here, so that pays only for a proof that is so much larger.
const EXECUTOR_SPEEDUP: f64 = 8.0;

/// Runs pieces somewhere else. Each call sends some out, waits a moment, and records in the proof
/// what has come back. It returns whether that has changed the proof.
pub(crate) type Executor<'a> = &'a (dyn Fn(&mut Proof) -> bool + Sync);

/// One call's work on a proof, which keeps its checkpoint up to date and reports its progress.
pub(crate) struct Prover<'a> {
    /// The engine aimed at the goal, and aimed at the board for searches from the goal.
    pub(crate) target: Target<'a>,
    reverse_target: Target<'a>,
    pub(crate) budget: SearchBudget<'a>,
    proof: Mutex<Proof>,
    checkpoint: Option<Mutex<Checkpoint<'a>>>,
    /// The nodes of this call, the beam's included.
    pub(crate) nodes: NodeCount,
    /// The time that has gone into building and loading tables.
    pub(crate) table_time: Mutex<Duration>,
}

impl<'a> Prover<'a> {
    /// Begins the proof for a board that can reach the goal, or goes on with the one in a
    /// checkpoint.
    pub(crate) fn new(
        engine: &'a Engine,
        [board, goal]: [&'a Board; 2],
        checkpoint: Option<&'a Path>,
        budget: SearchBudget<'a>,
    ) -> Result<Self, SolveError> {
        let mut proof = Proof::new(board, goal, (board == goal).then(Vec::new));
        let checkpoint = checkpoint.map(|path| Checkpoint::open(path, &mut proof)).transpose()?;
        let (proof, checkpoint) = (Mutex::new(proof), checkpoint.map(Mutex::new));
        let [target, reverse_target] = [goal, board].map(|end| engine.target(end, Metric::Single));
        let (nodes, table_time) = Default::default();
        Ok(Self { target, reverse_target, budget, proof, checkpoint, nodes, table_time })
    }

    /// Locks the proof, for reading. Changes go through [`Self::change`].
    pub(crate) fn proof(&self) -> MutexGuard<'_, Proof> {
        lock(&self.proof)
    }

    /// Lets `work` change the proof. If it returns true, the checkpoint is marked as behind.
    pub(crate) fn change(&self, work: impl FnOnce(&mut Proof) -> bool) {
        if work(&mut self.proof()) {
            self.checkpoint.iter().for_each(|checkpoint| lock(checkpoint).is_behind = true);
        }
    }

    /// Brings the checkpoint up to date, if there is one, and if it is time to or `at_once`.
    pub(crate) fn save(&self, at_once: bool) {
        if let Some(mut checkpoint) = self.checkpoint.as_ref().map(lock)
            && let Some(error) = checkpoint.update(&self.proof(), at_once)
        {
            self.target.resources.report(&Event::NotSaved { path: checkpoint.path, error: &error });
        }
    }

    /// Saves the proof a last time, and returns it.
    pub(crate) fn finish(self) -> Proof {
        self.save(true);
        self.proof.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Fails if this call has met one of its limits.
    pub(crate) fn check(&self) -> Result<(), Limit> {
        self.budget.check(self.nodes.get())
    }

    /// Counts nodes, and returns whether the limits allow more. Nodes of the proof itself come with
    /// the moment at which their pieces began and the count at that time, which give the rate.
    pub(crate) fn count(&self, new: u64, since: Option<(Instant, u64)>) -> bool {
        self.nodes.add(new, |nodes| {
            self.save(false);
            let rate =
                since.map(|(time, count)| (nodes - count) as f64 / time.elapsed().as_secs_f64());
            let proof = self.proof();
            let (problem, lower_bound) =
                (proof.problems[End::Start as usize].clone(), proof.iteration.threshold);
            let seconds_left = proof.nodes_left().zip(rate).map(|(left, rate)| left / rate);
            let (board, length) = (&problem.board, proof.length());
            drop(proof);
            let event = Event::Searching { board, lower_bound, nodes, length, rate, seconds_left };
            self.target.resources.report(&event);
        });
        self.check().is_ok()
    }

    /// Works on the current iteration until it ends, its plan or the tables change, or `until`.
    /// Tables must be ready within `table_budget`.
    pub(crate) fn advance(
        &self,
        until: Option<Instant>,
        table_budget: SearchBudget,
    ) -> Result<(), Limit> {
        self.change(Proof::restart_if_overtaken);
        if self.plan(1.0, table_budget).is_some() {
            // The caller may have other priorities, now that the iteration's size is known.
            return Ok(());
        }
        let (pieces, goes_on) =
            (self.proof().pieces(), || until.is_none_or(|end| Instant::now() < end));
        self.run(&pieces, 1, &goes_on, table_budget, |piece, mut outcome| {
            let mut flow = Break(());
            self.change(|proof| {
                if !outcome.is_interrupted {
                    let verdict = piece.verdict(outcome.solutions.pop(), outcome.nodes);
                    if proof.record(&verdict).expect("the piece is the proof's own")
                        == Recorded::Counted
                    {
                        flow = Continue(());
                    }
                } else if outcome.nodes >= SPLIT_NODES {
                    proof.split_after(piece, outcome.nodes);
                }
                true
            });
            flow
        })
    }

    /// The targets of a search from the start, and of one from the goal.
    fn targets(&self) -> [&Target<'a>; 2] {
        [&self.target, &self.reverse_target]
    }

    fn timing_tables<T>(&self, fetch: impl FnOnce() -> T) -> T {
        let (start, fetched) = (Instant::now(), fetch());
        *lock(&self.table_time) += start.elapsed();
        fetched
    }

    /// Settles which ends the current iteration is searched from, if it is large, and the tables of
    /// both are worth their price and can be had within `budget`. Otherwise it stays as it is.
    fn plan(&self, speedup: f64, budget: SearchBudget) -> Option<()> {
        if !BothEnds::suits(self.target.goal.size()) {
            return None;
        }
        let savings = strategy::likely_savings(&self.proof(), speedup, budget)?;
        let [ahead, behind] = self.targets();
        if ahead.last_tier_price()? + behind.last_tier_price()? > savings {
            return None;
        }
        let nodes = self.proof().iteration.forecast().left as u64;
        let searchers = self.timing_tables(|| {
            Some([ahead.best_searcher(1, nodes, budget)?, behind.best_searcher(1, nodes, budget)?])
        })?;
        let plan =
            strategy::plan(&self.proof(), &BothEnds::new(searchers.each_ref())?, budget).ok()?;
        self.change(|proof| {
            proof.replan(&plan);
            true
        });
        Some(())
    }

    /// Gives an executor a moment to work on the current iteration.
    pub(crate) fn advance_on(&self, executor: Executor) -> Result<(), Limit> {
        self.check()?;
        // An executor lists the pieces only when an iteration begins, so a plan cannot come later.
        self.plan(EXECUTOR_SPEEDUP, self.budget);
        self.proof().iteration.is_planned = true;
        let before = self.proof().nodes;
        self.change(executor);
        self.nodes.add(self.proof().nodes - before, drop);
        self.save(false);
        Ok(())
    }

    /// Runs the last iteration of a complete proof, until it has `wanted` optimal solutions or all
    /// of them. Returns those that it has found, and the limit if one came first.
    pub(crate) fn all_solutions(&self, wanted: usize) -> (Vec<Vec<Move>>, Result<(), Limit>) {
        self.change(Proof::restart_if_overtaken);
        let mut pieces = self.proof().pieces_where(|_, _, _| true);
        // A piece that was cut short is run again, and then finds the same solutions again.
        let found = Mutex::new(BTreeSet::from_iter(self.proof().solution.clone()));
        let mut result = Ok(());
        let is_done = |pieces: &[Piece]| pieces.is_empty() || lock(&found).len() >= wanted;
        let name = |piece: &Piece| (piece.end_towards(self.target.goal), piece.opening.clone());
        while result.is_ok() && !is_done(&pieces) {
            let finished = Mutex::new(BTreeSet::new());
            result = self.run(&pieces, wanted, &|| true, self.budget, |piece, outcome| {
                let end = piece.end_towards(self.target.goal);
                lock(&found)
                    .extend(outcome.solutions.iter().map(|solution| end.orient(solution).to_vec()));
                lock(&finished).extend((!outcome.is_interrupted).then(|| name(piece)));
                if outcome.is_interrupted || is_done(&pieces) { Break(()) } else { Continue(()) }
            });
            pieces.retain(|piece| !lock(&finished).contains(&name(piece)));
        }
        let result = if is_done(&pieces) { Ok(()) } else { result };
        (found.into_inner().unwrap_or_default().into_iter().collect(), result)
    }

    /// Searches pieces on all idle cores, for up to `wanted` solutions each, until `goes_on` says
    /// no or `take` breaks at the outcome of one.
    fn run(
        &self,
        pieces: &[Piece],
        wanted: usize,
        goes_on: &(dyn Fn() -> bool + Sync),
        table_budget: SearchBudget,
        take: impl Fn(&Piece, Outcome) -> ControlFlow<()> + Sync,
    ) -> Result<(), Limit> {
        let Some(first) = pieces.first() else { return Ok(()) };
        let searchers = self.timing_tables(|| {
            Searchers::for_iteration(self.targets(), first, wanted, table_budget)
        })?;
        let runner = Runner::new(&searchers);
        let is_over = AtomicBool::new(false);
        let since = Some((Instant::now(), self.nodes.get()));
        let poll = |nodes| self.count(nodes, since) && goes_on() && !is_over.load(Relaxed);
        let work = |piece: &Piece| {
            let is_last = take(piece, runner.run(piece, &poll)).is_break() || !poll(0);
            is_over.fetch_or(is_last, Relaxed);
            if is_last { Break(()) } else { Continue(()) }
        };
        let _ = self.target.resources.cores.share(pieces.iter(), || work);
        self.check()
    }
}
