//! What the computer offers: vector instructions, large pages, memory, threads, files and a clock.
//! This folder knows nothing of puzzles.

mod files;
mod memory;
mod pages;
mod simd;
#[cfg(test)]
mod tests;
mod threads;
mod vector;

pub use files::replace_file;
pub(crate) use files::{FileLock, HAS_FILES, PARTIAL, delete_if_abandoned, partial_file};
pub(crate) use memory::{address_space, available_memory};
pub(crate) use pages::{LARGE_PAGE, Pages};
pub(crate) use simd::{Simd, prefetch};
pub(crate) use threads::{Cores, available_threads, for_each, for_each_in_order, lock};
pub(crate) use vector::{LANES, Lanes, Vector, VectorWork};

/// This is the standard clock, except in a browser, where that would panic.
pub(crate) use web_time::Instant;

/// A cell for lazy statics. Unlike the standard ones it never blocks, so a process may fork while
/// another thread is filling it.
pub(crate) use once_cell::race::OnceBox;
