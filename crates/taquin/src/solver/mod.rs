//! The front door. It chooses a search for each board, and sets its limits.
//!
//! | where | what |
//! |---|---|
//! | `options` | what the caller asks for |
//! | `request` | the choice of a search |
//! | `exact` | optimal search on small boards |
//! | `beams`, `turns` | one beam search after another, and the time for each |
//! | `schedule` | on large boards, how the time is shared between the beam and the proof |
//! | `multi_tile` | multi-tile moves on the sizes that have no tables |
//! | `human` | the human method |

mod beams;
mod exact;
mod human;
mod multi_tile;
mod options;
mod request;
mod schedule;
mod turns;

use std::ops::ControlFlow;
use std::sync::Arc;

pub(crate) use exact::ExactSearch;
pub use options::{Mode, Options};
pub(crate) use request::{AUTO_TIME, Request};

use crate::answer::{Answer, BuildError, SolveError};
use crate::board::{Board, GoalError, Metric, Size, is_solvable};
use crate::engine::{Engine, Event, Resources};
use crate::limits::{Limit, MemoryBudget, Stop};
use crate::method::Step;
use crate::optimal::{Heuristic, LinearConflicts};
use crate::pdb::{Cache, EXACT_CELLS, TableFile};
use crate::platform::{Cores, available_threads, for_each_in_order};
use crate::proof::{Piece, Proof, Verdict, run_piece};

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
    pub(crate) engine: Engine,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Resources { cores, memory, cache, .. } = &self.engine.resources;
        let mut fields = f.debug_struct("Solver");
        fields.field("threads", &cores.total()).field("memory", &memory.user_limit);
        fields.field("cache", cache).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver with all cores, half the memory available to the process, and [`Cache::standard`].
    pub fn new() -> Self {
        let memory = MemoryBudget::new(None, available_threads());
        Self { engine: Engine::new(Resources::new(memory, Cache::standard(), None)) }
    }

    /// Uses this many threads (at least one), across a batch and inside a hard board. It keeps its
    /// tables.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        let Resources { memory, cores, .. } = &mut self.engine.resources;
        memory.wanted_threads = threads.clamp(1, MAX_THREADS);
        *cores = Cores::new(memory.threads() as usize).into();
        self
    }

    /// Stays within this many bytes by using smaller tables and fewer threads. The smallest always
    /// work, and need about 10 MB with the search. Tables that were loaded are dropped.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        let Resources { memory, cache, listener, .. } = self.engine.resources;
        let memory = MemoryBudget::new(Some(bytes), memory.wanted_threads);
        Self { engine: Engine::new(Resources::new(memory, cache, listener)) }
    }

    /// Keeps tables in this cache, or with `None` in memory only. Tables that were loaded are
    /// dropped.
    #[must_use]
    pub fn with_cache(self, cache: Option<Cache>) -> Self {
        let Resources { memory, listener, .. } = self.engine.resources;
        let memory = MemoryBudget::new(memory.user_limit, memory.wanted_threads);
        Self { engine: Engine::new(Resources::new(memory, cache, listener)) }
    }

    /// Calls `listener`, from any of the solver's threads, with progress and notices.
    /// It must not call the solver, which may be waiting for it.
    #[must_use]
    pub fn on_event(mut self, listener: impl Fn(&Event) + Send + Sync + 'static) -> Self {
        self.engine.resources.listener = Some(Arc::new(listener));
        self
    }

    /// Whether a proof takes only moments at this size, so that [`Mode::Auto`] always gives one,
    /// and hints and reviews are exact.
    pub fn can_prove(size: Size, metric: Metric) -> bool {
        request::can_prove(size, metric)
    }

    /// Finds a solution of the kind that [`Options::mode`] asks for, or that there is none. Where a
    /// limit comes before the proof, the answer has the best solution so far.
    ///
    /// Solvability is decided before any search. Every solution has been replayed.
    pub fn solve(&self, board: &Board, options: &Options) -> Result<Answer, SolveError> {
        Request::new(&self.engine, board, options)?.solve(None)
    }

    /// [`Self::solve`] with the pieces of the proof run elsewhere. Each call of `executor` should
    /// send out some of the proof's pieces, wait a moment, record what has come back, and return
    /// whether that has changed the proof.
    #[doc(hidden)] // For the bindings.
    pub fn solve_on(
        &self,
        board: &Board,
        options: &Options,
        executor: &(dyn Fn(&mut Proof) -> bool + Sync),
    ) -> Result<Answer, SolveError> {
        Request::new(&self.engine, board, options)?.solve(Some(executor))
    }

    /// Only the length of a shortest solution, proven whatever the mode, or `None` if there is
    /// none. A limit that comes first is an error. Up to 9 cells this is quicker than
    /// [`Self::solve`].
    pub fn shortest_length(
        &self,
        board: &Board,
        options: &Options,
    ) -> Result<Option<usize>, SolveError> {
        let (size, metric) = (board.size(), options.metric);
        if metric == Metric::Single && size.cells() <= EXACT_CELLS && !size.is_line() {
            // At this size the heuristic is the true distance.
            let goal = options.goal.board(size)?;
            let distance = || self.engine.target(&goal, metric).estimate(board, options.budget());
            return Ok(is_solvable(board, &goal).then(distance).transpose()?);
        }
        Ok(self.solve(board, &options.plain().mode(Mode::Shortest))?.proven_length()?)
    }

    /// A length that `board` is proven to need, or `None` if it cannot reach the goal. A limit only
    /// keeps it from fetching tables.
    ///
    /// It can guide your own A* or IDA*: it is admissible, and consistent too but for multi-tile
    /// moves on sizes that have no proofs. It comes from the solver's pattern tables, and so may
    /// change when the solver takes up larger ones; up to 9 cells it is exact. Above 16, until the
    /// solver has tables, it is the Manhattan distance with linear conflicts.
    pub fn lower_bound(
        &self,
        board: &Board,
        options: &Options,
    ) -> Result<Option<usize>, GoalError> {
        let (goal, metric) = (options.goal.board(board.size())?, options.metric);
        let target = self.engine.target(&goal, metric);
        let without_tables = |_| match (metric, &target.symmetry) {
            (Metric::Single, to) => LinearConflicts(to.layout()).estimate(&to.homes(board)),
            (Metric::Multi, _) => metric.plain_bound(board, &goal),
        };
        let estimate = || target.estimate(board, options.budget());
        Ok(is_solvable(board, &goal).then(|| estimate().unwrap_or_else(without_tables)))
    }

    /// [`Mode::Human`] for long solutions: hands over each step as soon as it is worked out, and
    /// keeps none. The answer has the whole solution, but no [`Answer::steps`]. An error from
    /// `take` ends it.
    ///
    /// ```
    /// use taquin::{Options, SolveError, Solver};
    ///
    /// let answer = Solver::new().explain(&"1 2 3/7 4 5/0 8 6".parse()?, &Options::new(), |step| {
    ///     println!("{}", step.text);
    ///     Ok::<(), SolveError>(())
    /// })?;
    /// assert_eq!(answer.length(), Some(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// [`Mode::Human`]: crate::Mode::Human
    pub fn explain<E: From<SolveError>>(
        &self,
        board: &Board,
        options: &Options,
        take: impl FnMut(Step) -> Result<(), E>,
    ) -> Result<Answer, E> {
        let goal = options.goal.board(board.size()).map_err(SolveError::from)?;
        let findings = human::explain(
            &self.engine.target(&goal, options.metric),
            board,
            options.budget().stop,
            take,
        )?;
        Ok(Answer::new(board, &goal, options.metric, findings))
    }

    /// Begins a [`Proof`] for the goal in `options`, with the best solution from about half a
    /// second of search, or from [`Options::time_limit`]. Returns `None` for an impossible board.
    ///
    /// With [`Options::checkpoint`], it goes on with the proof in that file, or saves the new one
    /// there.
    pub fn begin_proof(
        &self,
        board: &Board,
        options: &Options,
    ) -> Result<Option<Proof>, SolveError> {
        Request::new(&self.engine, board, options)?.begin_proof()
    }

    /// Runs one piece of a [`Proof`] on this thread. Of `options`, only the limits count, and a
    /// piece that meets one has no verdict. Threads may share a solver, and so its tables.
    pub fn run_piece(&self, piece: &Piece, options: &Options) -> Result<Verdict, Limit> {
        run_piece(&self.engine, piece, options.budget())
    }

    /// Makes the fastest tables that fit the solver's memory ready for boards of a size, and for
    /// the goal and metric in `options`. Returns their file, if the solver has a cache.
    ///
    /// From 22 to 25 cells it also stores the tables that proofs search from the goal with, as far
    /// as the time limit allows. For 5×5 that makes 2.4 GB in all.
    ///
    /// This is never required: a solver builds larger tables by itself when they pay.
    pub fn build_tables(
        &self,
        size: Size,
        options: &Options,
    ) -> Result<Option<TableFile>, BuildError> {
        let goal = options.goal.board(size)?;
        let (target, budget) = (self.engine.target(&goal, options.metric), options.budget());
        let file = target.fetch_best_tier(budget)?;
        self.engine.store_tables_of_other_ends(&target, budget)?;
        Ok(file)
    }

    /// Runs `work` on each item, on the solver's threads, and hands the results to `deliver` in the
    /// items' order, each as soon as it and those before it are ready.
    ///
    /// Items are drawn as threads come free, so a batch of any length takes the same memory. When
    /// items run short, calls of [`Self::solve`] take over the idle cores. No more items are drawn
    /// once `deliver` breaks, or `stop` is thrown.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use taquin::{Board, Options, Solver, Stop};
    ///
    /// let boards: Vec<Board> = vec!["1 2 3/4 0 5".parse()?, "0 1 2/4 5 3".parse()?];
    /// let (solver, options, mut lengths) = (Solver::new(), Options::new(), Vec::new());
    /// let solve = |board| solver.solve(board, &options).unwrap().length();
    /// solver.batch(&boards, &Stop::new(), solve, |length| ControlFlow::Continue(lengths.push(length)));
    /// assert_eq!(lengths, [Some(1), Some(3)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn batch<T, R: Send>(
        &self,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        stop: &Stop,
        work: impl Fn(T) -> R + Sync,
        deliver: impl FnMut(R) -> ControlFlow<()> + Send,
    ) {
        // The switch is read before an item is drawn, since drawing one may wait for input.
        let until_stopped = std::iter::repeat(()).take_while(|()| !stop.is_stopped());
        let items = until_stopped.zip(items).map(|((), item)| item);
        for_each_in_order(self.engine.resources.cores.total(), items, work, deliver);
    }
}
