//! A long optimal search as a proof: IDA* whose iterations are cut into work units that can run
//! anywhere, in any order, and whose state can be stored.
//!
//! A proof also holds the best solution known. If that has L slides, only the iterations up to L −
//! 2 are run, which leaves out the last and by far the largest. The public names for an iteration
//! and a work unit are *round* and *piece*.
//!
//! | where | what |
//! |---|---|
//! | `state`, `iteration` | what is known so far, and how an iteration is cut |
//! | `piece` | a work unit that can travel, and the verdict on it |
//! | `runner` | runs a piece with the tables that a solver has or can get |
//! | `prover` | runs whole iterations, and keeps the checkpoint and the progress up to date |
//! | `strategy` | chooses the end to search from, or both |
//! | `format`, `checkpoint` | proofs as text, and in a file |

mod checkpoint;
mod format;
mod iteration;
mod piece;
mod problem;
mod prover;
mod runner;
mod state;
mod strategy;
#[cfg(test)]
mod tests;

pub(crate) use checkpoint::Checkpoint;
pub use piece::{Piece, Recorded, Verdict};
pub(crate) use prover::{Executor, Prover};
pub(crate) use runner::run_piece;
pub use state::Proof;
