//! Optimal search: IDA* (Korf, 1985), with a kernel for each heuristic.
//!
//! | where | what |
//! |---|---|
//! | `ida` | the driver: iterations, threads, limits, and the interface that kernels have |
//! | `pruning` | move pruning by a finite-state machine (Taylor and Korf, 1993) |
//! | `additive` | the kernel for additive pattern databases, which stores the top of its tree; its two-ended form; and the sampler |
//! | `linear_conflicts` | the kernel for the Manhattan distance with linear conflicts, which needs no tables |
//! | `multi_tile` | the kernel for the multi-tile metric |
//! | `plain_pushes` | short solutions in that metric, on the sizes that have no tables |
//!
//! To add a heuristic, implement [`Heuristic`], `ida::SearchTree` and `ida::Kernel` for it.

mod additive;
mod ida;
mod linear_conflicts;
mod multi_tile;
mod plain_pushes;
mod pruning;
#[cfg(test)]
mod tests;
mod two_ended;

use std::sync::Arc;

pub(crate) use additive::AdditivePdbs;
pub(crate) use ida::{Heuristic, Outcome, Poll, Search};
pub(crate) use linear_conflicts::LinearConflicts;
pub(crate) use plain_pushes::pushes_within;
pub(crate) use pruning::MovePruning;
pub(crate) use two_ended::{HeuristicPair, SKIPPED_SLIDES, Share};

use crate::board::Metric;
use crate::pdb::PdbSet;

/// The heuristic of a set that has been built or loaded.
pub(crate) fn heuristic_of(set: &PdbSet) -> Arc<dyn Heuristic> {
    match set.catalog.metric {
        Metric::Single => Arc::new(additive::AdditivePdbs::new(set)),
        Metric::Multi => Arc::new(multi_tile::MultiTilePdbs::new(set)),
    }
}
