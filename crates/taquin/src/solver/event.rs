//! What a solver reports while it works.

use std::io;
use std::path::Path;

use crate::board::{Board, Size};
use crate::tables::{TableError, TableFile};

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
    /// Stored tables failed their checks and are not used. They are built again if the limits allow.
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: &'a Path,
        /// Why.
        error: &'a TableError,
    },
}
