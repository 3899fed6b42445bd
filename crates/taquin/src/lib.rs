//! Sliding-tile puzzles on any rectangle: whether a board can be solved and why, the fewest
//! slides, proven, and how a person solves it ([`Lesson`], [`Mode::Human`], [`Game`]).
//!
//! ```
//! let board: taquin::Board = "4 1 3/7 2 5/0 8 6".parse()?;
//! let answer = taquin::solve(&board)?;
//! assert_eq!(answer.tiles(), Some(vec![7, 4, 1, 2, 5, 6]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Only the length, from nested rows, with 0 for the gap:
//!
//! ```
//! assert_eq!(taquin::sliding_puzzle(&[[0, 1, 2], [4, 5, 3]])?, Some(3));
//! assert_eq!(taquin::sliding_puzzle(&[[2, 1, 3], [4, 5, 0]])?, None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Solver`] of your own takes threads, memory and a progress callback, and [`Options`] take a
//! goal, limits and a [`Stop`] switch:
//!
//! ```
//! use std::time::Duration;
//! use taquin::{Goal, Notation, Options, Solver};
//!
//! let solver = Solver::new().with_threads(2).with_cache(None);
//! let options = Options::new().goal(Goal::Snail).time_limit(Duration::from_secs(60));
//! let board = "2 8 3/1 6 4/7 0 5".parse()?;
//! let answer = solver.solve(&board, &options)?;
//! assert!(answer.is_shortest());
//! assert_eq!(Notation::Gap.write(&board, answer.moves().unwrap())?, "UULDR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Above 16 cells the default is the best solution found in about two seconds. [`Mode::Shortest`]
//! proves one at any size, and a [`Proof`] spreads that over machines. [`Metric::Multi`] counts a
//! whole push as one move. A [`Puzzle`] may have letters, walls, identical tiles and an open goal.
//! The [`study`] module has the textbook searches, and [`moves`] works on sequences of moves.
//!
//! Sizes are rows first, and a [`Move`] names the way the *tile* goes. The library never prints.
//! Unless told otherwise, it keeps the tables that it builds in [`Cache::standard`].

// Each module imports only from those after it in the list in `tests/layers.rs`.
mod answer;
mod api;
mod beam;
mod board;
mod coach;
mod engine;
mod generate;
mod limits;
mod method;
pub mod moves;
mod optimal;
mod pdb;
mod platform;
mod proof;
mod puzzle;
#[cfg(feature = "serde")]
mod report;
mod solver;
pub mod study;
mod text;
mod variant;

use std::sync::LazyLock;

pub use answer::{Answer, BuildError, ProofError, SolveError};
#[cfg(feature = "trainer")]
#[doc(hidden)]
pub use beam::trainer;
pub use board::{
    Board, BoardError, Check, Goal, GoalError, IllegalMove, Metric, Move, NameError, Size,
    SizeError,
};
pub use coach::{
    Drill, DrillKind, Game, Hint, Lesson, Review, Score, Split, SplitKind, WastedMove,
};
pub use engine::Event;
pub use generate::{CensusError, PuzzleScrambler, ScrambleError, Scrambler};
pub use limits::{Limit, Stop};
pub use method::{Instruction, Step, StepKind};
pub use pdb::{Cache, TableError, TableFile};
pub use platform::replace_file;
pub use proof::{Piece, Proof, Recorded, Verdict};
pub use puzzle::{Cell, Grid, Puzzle, PuzzleError, Target};
#[cfg(feature = "serde")]
pub use report::Report;
pub use solver::{Mode, Options, Solver};
pub use text::{Entry, FormatError, MoveTally, MovesError, Notation, Puzzles, ReadError, Reader};
pub use variant::PuzzleCheck;

/// Serves the functions below, so that its tables last from call to call.
static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::new);

/// [`Solver::solve`] with default options, on a solver that the whole process shares.
pub fn solve(board: &Board) -> Result<Answer, SolveError> {
    SOLVER.solve(board, &Options::new())
}

/// The fewest slides that put nested rows in order with the gap (0) last, or `None` if no slides
/// do. The number is always proven, which above 16 cells can take hours, or for ever.
pub fn sliding_puzzle<R: AsRef<[T]>, T: Copy + TryInto<i64>>(
    rows: &[R],
) -> Result<Option<usize>, SolveError> {
    SOLVER.shortest_length(&Board::from_rows(rows)?, &Options::new())
}

/// [`Solver::lower_bound`] for [`Goal::Last`], on a solver that the whole process shares.
///
/// ```
/// assert_eq!(taquin::lower_bound(&"0 1 2/4 5 3".parse()?), Some(3));
/// # Ok::<(), taquin::ReadError>(())
/// ```
pub fn lower_bound(board: &Board) -> Option<usize> {
    SOLVER.lower_bound(board, &Options::new()).ok().flatten()
}
