//! What a solver reports while it works.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::answer::ProofError;
use crate::board::{Board, Size};
use crate::pdb::{TableError, TableFile};

/// Progress and notices, for [`crate::Solver::on_event`].
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A search has generated another quarter of a million boards.
    #[non_exhaustive]
    Searching {
        /// The board being solved.
        board: &'a Board,
        /// No solution is shorter than this.
        lower_bound: usize,
        /// The boards generated so far.
        nodes: u64,
        /// The slides of the best solution so far.
        length: Option<usize>,
        /// In a long proof: the boards that it generates in a second.
        rate: Option<f64>,
        /// In a long proof: a rough estimate of the time that it still takes, unless a shorter
        /// solution turns up. It may be astronomical, or infinite.
        seconds_left: Option<f64>,
    },
    /// Tables are being built.
    #[non_exhaustive]
    Building {
        /// For boards of this size, or its transpose.
        size: Size,
        /// From 0 to 1.
        done: f64,
    },
    /// Every board of a size is being visited.
    #[non_exhaustive]
    Counting {
        /// From 0 to 1.
        done: f64,
    },
    /// New tables have been written to the cache.
    Stored(&'a TableFile),
    /// New tables could not be written. They are used from memory all the same.
    #[non_exhaustive]
    NotStored {
        /// The cache folder.
        folder: &'a Path,
        /// Why.
        error: &'a io::Error,
    },
    /// A checkpoint could not be brought up to date. The proof goes on, and tries again.
    #[non_exhaustive]
    NotSaved {
        /// The file.
        path: &'a Path,
        /// Why.
        error: &'a ProofError,
    },
    /// Stored tables failed their checks and are not used. They are built again if the limits
    /// allow.
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: &'a Path,
        /// Why.
        error: &'a TableError,
    },
}

impl<'a> Event<'a> {
    /// The progress of a search that makes no forecast of its time.
    pub(crate) fn searching(
        board: &'a Board,
        lower_bound: usize,
        length: Option<usize>,
        nodes: u64,
    ) -> Self {
        Self::Searching { board, lower_bound, nodes, length, rate: None, seconds_left: None }
    }
}

/// The nodes between two [`Event::Searching`]: about a hundredth of a second.
const REPORT_NODES: u64 = 1 << 18;

/// The nodes of one call, which any thread may add to.
#[derive(Default)]
pub(crate) struct NodeCount(AtomicU64);

impl NodeCount {
    pub(crate) fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }

    /// Adds nodes and returns the total. If an [`Event::Searching`] is due, it first gives the
    /// total to `report`.
    pub(crate) fn add(&self, new: u64, report: impl FnOnce(u64)) -> u64 {
        let before = self.0.fetch_add(new, Relaxed);
        if (before + new) / REPORT_NODES > before / REPORT_NODES {
            report(before + new);
        }
        before + new
    }
}
