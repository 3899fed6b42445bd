//! Picks the search and the tables for a board, and applies limits, progress and cancelling.

mod answer;
mod automata;
mod batch;
mod budget;
mod census;
mod chase;
mod event;
mod exact;
mod frame;
mod human;
mod large;
mod options;
mod prepare;
mod proof;
mod scramble;
mod shelf;
mod stock;
mod stop;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

pub use answer::{Answer, SolveError};
use budget::Budget;
pub use census::CensusError;
pub use event::Event;
use frame::Frame;
pub(crate) use options::Watch;
pub use options::{Limit, Mode, Options};
pub use prepare::BuildError;
pub use proof::{Piece, Progress, Proof, ProofError, Verdict};
pub use scramble::{ScrambleError, Scrambler};
use shelf::Shelf;
pub use stop::Stop;

use crate::board::{Board, Goal, GoalError, Metric, is_solvable};
use crate::machine::{Cores, Simd, available_threads};
use crate::search::conflict_bound;
use crate::tables::{Cache, Crew, Layout, WHOLE_CELLS};

/// More threads than this are never a gain.
const MAX_THREADS: usize = 1024;

/// Solves boards, and holds the tables that make it fast.
///
/// Making one is free. Keep it for as many boards as you have: it starts with tables that take
/// milliseconds, and moves up to larger ones when the work so far justifies them. Threads can
/// share it, and a clone shares its tables.
///
/// Which of several shortest solutions it returns depends on its tables and threads.
#[derive(Clone)]
pub struct Solver {
    threads: usize,
    cores: Arc<Cores>,
    memory: Option<u64>,
    budget: Budget,
    cache: Option<Cache>,
    simd: Simd,
    listener: Option<Listener>,
    shelves: Arc<Mutex<Shelves>>,
}

type Shelves = HashMap<(Layout, Metric), Arc<Shelf>>;
type Listener = Arc<dyn Fn(&Event) + Send + Sync>;

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("Solver");
        fields.field("threads", &self.cores.total()).field("memory", &self.memory);
        fields.field("cache", &self.cache).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver with all cores, half the memory available to the process, and [`Cache::standard`].
    pub fn new() -> Self {
        let threads = available_threads();
        Self {
            threads,
            cores: Cores::new(threads).into(),
            memory: None,
            budget: Budget::new(None, threads),
            cache: Cache::standard(),
            simd: Simd::detect(),
            listener: None,
            shelves: Arc::default(),
        }
    }

    /// Uses this many threads (at least one), across a batch and inside a hard board. It keeps its tables.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        let threads = threads.clamp(1, MAX_THREADS);
        let budget = self.budget.with_threads(self.memory, threads);
        Self { threads, cores: Cores::new(budget.threads()).into(), budget, ..self }
    }

    /// Stays within this many bytes by using smaller tables and fewer threads. The smallest always
    /// work, and need about 10 MB with the search.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }.rebudget()
    }

    /// Keeps tables in this cache, or with `None` in memory only.
    #[must_use]
    pub fn with_cache(self, cache: Option<Cache>) -> Self {
        Self { cache, ..self }.rebudget()
    }

    /// Calls `listener`, from any of the solver's threads, with progress and notices.
    /// It must not call the solver, which may be waiting for it.
    #[must_use]
    pub fn on_event(self, listener: impl Fn(&Event) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Forgets the tables that were chosen under other settings.
    fn rebudget(self) -> Self {
        let budget = Budget::new(self.memory, self.threads);
        Self { cores: Cores::new(budget.threads()).into(), budget, shelves: Arc::default(), ..self }
    }

    /// Finds a solution of the kind that [`Options::mode`] asks for, or that there is none. Where a
    /// limit comes before the proof, the answer has the best solution so far.
    ///
    /// Solvability is decided first, for any size. Every solution has been replayed.
    pub fn solve(&self, board: &Board, options: &Options) -> Result<Answer, SolveError> {
        self.solve_within(board, options, &options.watch())
    }

    pub(crate) fn solve_within(
        &self,
        board: &Board,
        options: &Options,
        watch: &Watch,
    ) -> Result<Answer, SolveError> {
        if options.mode == Mode::Human {
            return self.explain_all(board, options);
        }
        let (size, metric) = (board.size(), options.metric);
        let goal = options.goal.board(size)?;
        if metric == Metric::Multi && options.checkpoint.is_some() {
            return Err(SolveError::Metric);
        }
        if metric == Metric::Multi && !Self::can_prove(size, metric) {
            return self.recount(board, &goal, options, watch);
        }
        let mut answer = Answer::begin(board, &goal, metric);
        if answer.is_solvable()
            && !size.is_line()
            && (!Self::can_prove(size, metric) || options.checkpoint.is_some())
        {
            return Ok(self.solve_large(board, &goal, options, watch)?.replayed(&goal));
        }
        Self::check_checkpoint(board, &goal, options)?;
        if !answer.is_solvable() {
            return Ok(answer);
        }
        answer.limit = self.prove(&mut answer, &goal, options.all, usize::MAX, watch).err();
        if answer.solutions.is_empty() {
            self.fall_back(&mut answer, &goal)?;
            answer.limit = answer.limit.filter(|_| options.all.is_some() || !answer.is_shortest());
        }
        Ok(answer.replayed(&goal))
    }

    /// Where multi-tile moves have no proofs: a solution that has few slides, counted in those.
    fn recount(
        &self,
        board: &Board,
        goal: &Board,
        options: &Options,
        watch: &Watch,
    ) -> Result<Answer, SolveError> {
        if options.mode == Mode::Shortest || options.all.is_some() {
            return Err(SolveError::Unprovable(board.size()));
        }
        let found = self.solve_within(board, &options.plain().metric(Metric::Single), watch)?;
        let limit = found.limit.filter(|&limit| limit == Limit::Stop || found.moves().is_none());
        let Answer { solutions, nodes, time, .. } = found;
        Ok(Answer { solutions, limit, nodes, time, ..Answer::begin(board, goal, Metric::Multi) })
    }

    /// Only the length of a shortest solution, proven whatever the mode, or `None` if there is none. A limit
    /// that comes first is an error. Up to 9 cells this is quicker than [`Self::solve`].
    pub fn shortest_length(
        &self,
        board: &Board,
        options: &Options,
    ) -> Result<Option<usize>, SolveError> {
        if options.metric == Metric::Single
            && board.size().cells() <= WHOLE_CELLS
            && !board.size().is_line()
        {
            let goal = options.goal.board(board.size())?;
            if !is_solvable(board, &goal) {
                return Ok(None);
            }
            let frame = Frame::new(&goal);
            let kit =
                self.tables(&self.shelf(frame.layout(), Metric::Single), 0, &options.watch())?;
            let tables = &kit.single().ok_or(Limit::Memory)?.tables;
            return Ok(Some(tables.whole_distance(&frame.position(board)).into()));
        }
        let answer = self.solve(board, &options.plain().mode(Mode::Shortest))?;
        answer.limit().map_or(Ok(answer.length()), |limit| Err(limit.into()))
    }

    /// A number of slides that `board` is proven to need, or `None` if it cannot reach `goal`.
    ///
    /// It is admissible and consistent, so it can guide your own A* or IDA*. It comes from the
    /// solver's pattern tables, and so may change when the solver takes up larger ones; up to 9 cells it
    /// is exact. Above 16, until the solver has tables, it is the Manhattan distance with linear conflicts.
    pub fn lower_bound(&self, board: &Board, goal: &Goal) -> Result<Option<usize>, GoalError> {
        let (size, goal) = (board.size(), goal.board(board.size())?);
        if !is_solvable(board, &goal) {
            return Ok(None);
        }
        let frame = Frame::new(&goal);
        if !size.is_line()
            && let Ok(kit) =
                self.tables(&self.shelf(frame.layout(), Metric::Single), 0, &Options::new().watch())
            && let Some(guide) = kit.single()
        {
            return Ok(Some(guide.tables.lower_bound(&frame.position(board)).into()));
        }
        Ok(Some(conflict_bound(frame.layout(), &frame.homes(board))))
    }

    fn report(&self, event: &Event) {
        if let Some(listener) = &self.listener {
            listener(event);
        }
    }

    fn crew<'a>(&self, should_stop: &'a (dyn Fn() -> bool + Sync)) -> Crew<'a> {
        Crew { threads: self.cores.total(), simd: self.simd, should_stop }
    }
}
