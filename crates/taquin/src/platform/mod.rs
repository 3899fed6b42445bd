//! What the computer offers: vector instructions, large pages, memory, threads and a clock.
//! This folder knows nothing of puzzles.

mod memory;
mod pages;
mod simd;
#[cfg(test)]
mod tests;
mod threads;
mod vector;

pub(crate) use memory::available_memory;
pub(crate) use pages::{LARGE_PAGE, Pages};
pub(crate) use simd::{Simd, prefetch};
pub(crate) use threads::{Cores, available_threads, for_each, for_each_in_order, lock};
pub(crate) use vector::{LANES, Lanes, Vector, VectorWork};

/// This is the standard clock, except in a browser, where that would panic.
pub(crate) use web_time::Instant;

/// A cell for lazy statics. Unlike the standard ones it never blocks, so a process may fork while
/// another thread is filling it.
pub(crate) use once_cell::race::OnceBox;

/// How the name of a file ends while it is being written.
pub(crate) const PARTIAL: &str = ".partial";

/// A temporary file beside `path`, to be renamed to it once it is whole. It has the usual
/// permissions, where `tempfile` would give it to its owner alone.
pub(crate) fn partial_file(path: &std::path::Path) -> std::io::Result<tempfile::NamedTempFile> {
    let prefix = format!("{}.", path.file_name().unwrap_or_default().display());
    let create = |path: &std::path::Path| std::fs::File::create_new(path);
    tempfile::Builder::new()
        .prefix(&prefix)
        .suffix(PARTIAL)
        .make_in(path.with_file_name(""), create)
}
