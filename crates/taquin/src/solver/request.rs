//! Chooses the search for a board, by its size, the metric and the mode.

use std::time::Duration;

use super::beams::Beams;
use super::exact::ExactSearch;
use super::human;
use super::options::{Mode, Options};
use super::schedule::Schedule;
use crate::answer::{Answer, Findings, SolveError};
use crate::board::{Board, GoalError, Metric, Size, is_solvable};
use crate::engine::{Engine, Event, NodeCount, Target};
use crate::limits::{Limit, SearchBudget};
use crate::pdb::{SMALL_CELLS, multi_tile};
use crate::platform::{Instant, lock};
use crate::proof::{Checkpoint, Executor, Proof, Prover};

/// How long [`Mode::Auto`] takes on a large board or a puzzle, without a time limit.
pub(crate) const AUTO_TIME: Duration = Duration::from_secs(2);

/// How long the search for a proof's first solution takes, without a time limit.
const BEGIN_PROOF_TIME: Duration = Duration::from_millis(500);

/// On a small board, the last part of a time limit is kept for a beam, in case the proof has not
/// ended by then. It is this share, up to a time in which a beam nearly always finds the optimum.
const FALLBACK_SHARE: f64 = 0.15;
const FALLBACK_TIME: Duration = Duration::from_millis(150);

/// The longest solution that may be found takes about this many bytes for each unit of Manhattan
/// distance.
const BYTES_PER_DISTANCE: u64 = 5;

/// The memory that is kept for the rest of the process. A board this large has no tables, so it is less
/// than a solver otherwise reckons with.
const OTHER_BYTES: u64 = 6 << 20;

/// A solution this small is allowed whatever the limit.
const ALWAYS_ALLOWED_BYTES: u64 = 1 << 20;

/// See [`crate::Solver::can_prove`].
pub(super) fn can_prove(size: Size, metric: Metric) -> bool {
    let has_pdbs = metric == Metric::Single || multi_tile::covers(size);
    size.is_line() || size.cells() <= SMALL_CELLS && has_pdbs
}

/// One board to solve, with its clock running.
pub(crate) struct Request<'a> {
    pub(super) engine: &'a Engine,
    pub(crate) board: &'a Board,
    pub(crate) goal: Board,
    pub(crate) options: &'a Options,
    pub(super) budget: SearchBudget<'a>,
}

impl<'a> Request<'a> {
    pub(crate) fn new(
        engine: &'a Engine,
        board: &'a Board,
        options: &'a Options,
    ) -> Result<Self, GoalError> {
        let goal = options.goal.board(board.size())?;
        Ok(Self { engine, board, goal, options, budget: options.budget() })
    }

    pub(super) fn target(&self) -> Target<'_> {
        self.engine.target(&self.goal, self.options.metric)
    }

    /// For searches of other boards towards the same goal, within the same limits.
    pub(crate) fn exact_search(&self) -> ExactSearch<'_> {
        ExactSearch { target: self.target(), budget: self.budget }
    }

    /// With an executor, any proof runs its pieces there.
    pub(crate) fn solve(&self, executor: Option<Executor>) -> Result<Answer, SolveError> {
        let Options { mode, metric, ref checkpoint, .. } = *self.options;
        let is_quick = can_prove(self.board.size(), metric);
        let in_pieces = !is_quick || checkpoint.is_some() || executor.is_some();
        let findings = match metric {
            _ if mode == Mode::Human => self.by_method()?,
            Metric::Multi if checkpoint.is_some() => return Err(SolveError::SlidesOnly),
            Metric::Multi if !is_quick => self.by_pushes_without_tables()?,
            Metric::Single if in_pieces && self.needs_search() => {
                self.by_beam_and_proof(executor)?
            }
            _ => self.by_exact_search()?,
        };
        Ok(Answer::new(self.board, &self.goal, metric, findings))
    }

    /// A single line has only one way to the goal, and an impossible board has none.
    pub(super) fn needs_search(&self) -> bool {
        !self.board.size().is_line() && is_solvable(self.board, &self.goal)
    }

    fn by_method(&self) -> Result<Findings, SolveError> {
        let mut steps = Vec::new();
        let findings = human::explain(&self.target(), self.board, self.budget.stop, |step| {
            steps.push(step);
            Ok::<(), SolveError>(())
        })?;
        Ok(if findings.limit.is_none() { Findings { steps, ..findings } } else { findings })
    }

    /// Where a limit comes first, a beam's solution stands in.
    fn by_exact_search(&self) -> Result<Findings, SolveError> {
        let (Self { board, goal, options, .. }, metric) = (self, self.options.metric);
        // A board that gets here with a checkpoint needs no search, and writes no file. A wrong
        // file is still an error.
        if let Some(path) = &options.checkpoint {
            Checkpoint::read(path, board, goal)?;
        }
        let mut findings = Findings::begin(board, goal, metric);
        let Some(_) = findings.lower_bound else { return Ok(findings) };
        let for_beam = self
            .budget
            .time_left()
            .map_or(Duration::ZERO, |time| time.mul_f64(FALLBACK_SHARE).min(FALLBACK_TIME));
        let deadline = self.budget.deadline.and_then(|deadline| deadline.checked_sub(for_beam));
        let search =
            ExactSearch { target: self.target(), budget: SearchBudget { deadline, ..self.budget } };
        findings.limit = search.run(board, options.all, usize::MAX, &mut findings).err();
        if findings.solutions.is_empty() && self.needs_search() {
            let _core = self.engine.resources.cores.take();
            let time = self.budget.time_left().unwrap_or_default().min(for_beam);
            self.run_beam(&mut Beams::new(&search.target, self.budget), time, &mut findings);
            if findings.is_proven(metric) && options.all.is_none() {
                findings.limit = None;
            }
        }
        Ok(findings)
    }

    /// Gives a beam some time to better the solution in `findings`, or to find their first.
    pub(super) fn run_beam(&self, beams: &mut Beams, time: Duration, findings: &mut Findings) {
        let (start, count, best) =
            (Instant::now(), NodeCount::default(), findings.solutions.first());
        count.add(findings.nodes, drop);
        let lower_bound = findings.lower_bound.unwrap_or(0);
        let length = findings.length(self.options.metric);
        let report = |nodes| {
            self.engine.resources.report(&Event::searching(self.board, lower_bound, length, nodes));
        };
        let poll = |new| self.budget.check(count.add(new, report)).is_ok();
        if let Some(solution) = beams.run(self.board, best.map(Vec::as_slice), time, &poll) {
            findings.solutions = vec![solution];
        }
        findings.nodes = count.get();
        findings.time += start.elapsed();
    }

    pub(super) fn by_beam_and_proof(
        &self,
        executor: Option<Executor>,
    ) -> Result<Findings, SolveError> {
        let Options { mode, all, ref checkpoint, .. } = *self.options;
        let must_prove = mode == Mode::Shortest || all.is_some() || checkpoint.is_some();
        let (start, prover) = (Instant::now(), self.prover()?);
        let (_core, earlier_nodes) = (self.engine.resources.cores.take(), prover.proof().nodes);
        let mut schedule = Schedule::new(&prover, executor);
        let mut result = self.check_room_for_solution().and_then(|()| match must_prove {
            true => schedule.prove(),
            false => schedule.improve(self.budget.time_left().unwrap_or(AUTO_TIME)),
        });
        // A limit counts only if it came before what was asked for.
        let is_proven = prover.proof().is_proven();
        let length = prover.proof().length();
        if is_proven || !must_prove && length.is_some() && result != Err(Limit::Stop) {
            result = Ok(());
        }
        let list =
            all.filter(|_| is_proven).map(|n| (n, prover.all_solutions(n.saturating_add(1))));
        let time = start.elapsed().saturating_sub(*lock(&prover.table_time));
        let nodes = earlier_nodes.saturating_add(prover.nodes.get());
        let mut findings =
            Findings { limit: result.err(), nodes, time, ..prover.finish().into_findings() };
        if let Some((most, (solutions, result))) = list {
            findings.list(solutions, most, result.is_ok());
            findings.limit = result.err();
        }
        Ok(findings)
    }

    /// See [`crate::Solver::begin_proof`].
    pub(super) fn begin_proof(&self) -> Result<Option<Proof>, SolveError> {
        if self.options.metric != Metric::Single {
            return Err(SolveError::SlidesOnly);
        }
        if !self.needs_search() {
            let solution = self.by_exact_search()?.solutions.pop();
            return Ok(solution.map(|solution| Proof::new(self.board, &self.goal, Some(solution))));
        }
        self.check_room_for_solution()?;
        let (_core, prover) = (self.engine.resources.cores.take(), self.prover()?);
        let time = self.budget.time_left().unwrap_or(BEGIN_PROOF_TIME);
        let result = Schedule::new(&prover, None).find_first_solution(time);
        match (result, prover.finish()) {
            (Err(limit), Proof { solution: None, .. }) => Err(limit.into()),
            (_, proof) => Ok(Some(proof)),
        }
    }

    fn prover(&self) -> Result<Prover<'_>, SolveError> {
        let checkpoint = self.options.checkpoint.as_deref();
        Prover::new(self.engine, [self.board, &self.goal], checkpoint, self.budget)
    }

    /// Fails where any solution would be too long to hold.
    pub(super) fn check_room_for_solution(&self) -> Result<(), Limit> {
        let room = self
            .engine
            .resources
            .memory
            .limit()
            .saturating_sub(OTHER_BYTES)
            .max(ALWAYS_ALLOWED_BYTES);
        match self.board.manhattan(&self.goal) {
            distance if distance > human::MAX_SLIDES => Err(Limit::Length),
            distance if distance as u64 * BYTES_PER_DISTANCE > room => Err(Limit::Memory),
            _ => Ok(()),
        }
    }
}
