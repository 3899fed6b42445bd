//! Picks the search and the tables for a board, and applies limits, progress and cancelling.

mod answer;
mod batch;
mod budget;
mod census;
mod event;
mod exact;
mod frame;
mod options;
mod prepare;
mod scramble;
mod shelf;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

pub use answer::{Answer, SolveError};
use budget::Budget;
pub use census::CensusError;
pub use event::Event;
use frame::Frame;
use options::Watch;
pub use options::{Limit, Options, Stop};
pub use prepare::BuildError;
pub use scramble::{ScrambleError, Scrambler};
use shelf::Shelf;

use crate::board::{Board, Goal, GoalError, Move, is_solvable};
use crate::machine::{Cores, Simd, available_threads};
use crate::tables::{Cache, Crew, Layout, MAX_CELLS};

/// More threads than this are never a gain.
const MAX_THREADS: usize = 1024;

/// Solves boards, and holds the tables that make it fast.
///
/// Making one is free. Keep it for as many boards as you have: it starts with tables that take
/// milliseconds, and moves up to larger ones when the work so far justifies them. Threads can
/// share it.
///
/// Which of several shortest solutions it returns depends on its tables and threads.
pub struct Solver {
    threads: usize,
    cores: Cores,
    memory: Option<u64>,
    budget: Budget,
    cache: Option<Cache>,
    simd: Simd,
    listener: Option<Listener>,
    shelves: Mutex<HashMap<Layout, Arc<Shelf>>>,
}

type Listener = Box<dyn Fn(&Event) + Send + Sync>;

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
            cores: Cores::new(threads),
            memory: None,
            budget: Budget::new(None, threads),
            cache: Cache::standard(),
            simd: Simd::detect(),
            listener: None,
            shelves: Mutex::default(),
        }
    }

    /// Uses this many threads (at least one), across a batch and inside a hard board.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MAX_THREADS), ..self }.rebudget()
    }

    /// Stays within this many bytes by using smaller tables and fewer threads. The smallest always work, and need
    /// about 10 MB with the search.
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
        Self { listener: Some(Box::new(listener)), ..self }
    }

    /// Forgets the tables that were chosen under other settings.
    fn rebudget(self) -> Self {
        let budget = Budget::new(self.memory, self.threads);
        Self { cores: Cores::new(budget.threads()), budget, shelves: Mutex::default(), ..self }
    }

    /// Finds a proven shortest solution, or that there is none.
    ///
    /// Solvability is decided first, for any size. Every solution has been replayed.
    pub fn solve(&self, board: &Board, options: &Options) -> Result<Answer, SolveError> {
        self.solve_within(board, options, &options.watch())
    }

    fn solve_within(
        &self,
        board: &Board,
        options: &Options,
        watch: &Watch,
    ) -> Result<Answer, SolveError> {
        let size = board.size();
        let goal = options.goal.board(size)?;
        if !is_solvable(board, &goal) {
            return Ok(Answer::new(board, None));
        }
        let mut answer = Answer::new(board, Some(board.manhattan(&goal)));
        if size.is_line() || *board == goal {
            answer.solutions.push(walk_gap(board, &goal));
            answer.complete = true;
        } else if size.cells() <= MAX_CELLS {
            answer.limit = self.prove(&mut answer, &goal, options, watch).err();
        } else {
            return Err(SolveError::TooLarge(size));
        }
        for moves in answer.solutions() {
            let mut replay = board.clone();
            assert!(
                replay.play(moves).is_ok() && replay == goal,
                "a solution of {board:?} is wrong"
            );
        }
        Ok(answer)
    }

    /// A number of slides that `board` is proven to need, or `None` if it cannot reach `goal`.
    ///
    /// It is admissible and consistent, so it can guide your own A* or IDA*. Up to 16 cells it comes
    /// from the solver's pattern tables, and so may rise when the solver takes up larger ones; up to
    /// 9 it is exact. Above 16 it is the Manhattan distance.
    pub fn lower_bound(&self, board: &Board, goal: &Goal) -> Result<Option<usize>, GoalError> {
        let (size, goal) = (board.size(), goal.board(board.size())?);
        if !is_solvable(board, &goal) {
            return Ok(None);
        }
        if !size.is_line() && size.cells() <= MAX_CELLS {
            let frame = Frame::new(&goal);
            if let Ok((guide, _)) =
                self.tables(&self.shelf(frame.layout()), &Options::new().watch())
            {
                return Ok(Some(guide.tables.lower_bound(&frame.position(board)).into()));
            }
        }
        Ok(Some(board.manhattan(&goal)))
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

/// The slides that take the gap straight to its place in `goal`.
fn walk_gap(board: &Board, goal: &Board) -> Vec<Move> {
    let ((row, column), (goal_row, goal_column)) = (board.gap(), goal.gap());
    let legs = [
        (Move::Up, goal_row.saturating_sub(row)),
        (Move::Down, row.saturating_sub(goal_row)),
        (Move::Left, goal_column.saturating_sub(column)),
        (Move::Right, column.saturating_sub(goal_column)),
    ];
    legs.into_iter().flat_map(|(slide, count)| std::iter::repeat_n(slide, count)).collect()
}
