//! Pattern tables: how they are indexed, built and stored.

mod cache;
mod census;
mod descent;
mod file;
mod layout;
mod order;
mod pattern;
mod rows;
mod shuffle;
mod sweep;
#[cfg(test)]
mod tests;
mod tier;

pub use cache::{Cache, TableFile};
pub(crate) use census::Census;
pub(crate) use descent::Entry;
pub(crate) use file::LoadError;
pub use file::TableError;
pub(crate) use layout::{Cells, Layout, MAX_CELLS, Position};
pub(crate) use order::passing;
pub(crate) use rows::Rows;
pub(crate) use tier::{MAX_PATTERNS, Plan, Tables, Tier};

use crate::machine::Simd;

/// What long work on tables may use, and how it learns that it should end.
pub(crate) struct Crew<'a> {
    pub(crate) threads: usize,
    pub(crate) simd: Simd,
    pub(crate) should_stop: &'a (dyn Fn() -> bool + Sync),
}

/// Why work on tables ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Stopped,
    OutOfMemory,
}
