//! Decides and solves puzzles with walls, identical tiles or open goals.
//!
//! | where | what |
//! |---|---|
//! | `room`, `setting` | a puzzle as a graph with kinds of tile on it |
//! | `blocks`, `check` | whether it can be solved, by Wilson's theorem, and the reason in words |
//! | `construct` | some solution, without search |
//! | `search` | short solutions, and proofs |
//! | `solve` | the choice between those and the engine for plain boards |
//! | `scramble` | random puzzles |

mod blocks;
mod check;
mod construct;
mod room;
mod scramble;
mod search;
mod setting;
mod solve;

pub use check::PuzzleCheck;
pub(crate) use scramble::shuffle;
pub(crate) use solve::solve;
