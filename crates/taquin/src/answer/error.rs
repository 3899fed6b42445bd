//! Why a call has no answer.

use std::io;
use std::path::PathBuf;

use crate::board::{BoardError, GoalError, IllegalMove, Size};
use crate::limits::Limit;
use crate::text::FormatError;

/// Why a solver cannot take on a board. An impossible board is an [`crate::Answer`], not an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The rows given to [`crate::sliding_puzzle`] are not a board.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// A call that can only return a proven result met a limit.
    #[error("there is no proof: {0}")]
    Limit(#[from] Limit),
    /// The goal has another size.
    #[error(transparent)]
    Goal(#[from] GoalError),
    /// The moves to review are not legal.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// A proof was asked for in [`crate::Metric::Multi`], on a size that has none.
    #[error("in multi-tile moves, proofs cover up to 12 cells and 4x4, and not {0}")]
    Unsupported(Size),
    /// A [`crate::Proof`] or a checkpoint was asked for in [`crate::Metric::Multi`].
    #[error("checkpoints and proofs in pieces count slides, and not multi-tile moves")]
    SlidesOnly,
    /// This was asked of a [`crate::Puzzle`] that is not a plain board.
    #[error("{0} is for plain boards, and this puzzle has walls, identical tiles or an open goal")]
    PlainOnly(&'static str),
    /// A proof was asked for on a [`crate::Puzzle`] with more than this many cells that are not walls.
    #[error("with walls, identical tiles or an open goal, proofs cover up to {0} open cells")]
    TooManyOpenCells(usize),
    /// The file of [`crate::Options::checkpoint`] cannot be used. It has not been touched.
    #[error("cannot use the checkpoint {}: {error}", .path.display())]
    #[non_exhaustive]
    Checkpoint {
        /// The file.
        path: PathBuf,
        /// Why.
        error: ProofError,
    },
}

/// Why [`crate::Solver::build_tables`] failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The goal has another size.
    #[error(transparent)]
    Goal(#[from] GoalError),
    /// The solver has no tables for this size.
    #[error(
        "there are no tables for {0}: they cover boards from 2x2 up to 30 cells, or in multi-tile moves up to 12 cells and 4x4"
    )]
    Unsupported(Size),
    /// A limit came first.
    #[error("the tables were not built: {0}")]
    Limit(#[from] Limit),
    /// The tables are in use, but could not be written.
    #[error("could not store the tables in {}: {error}", .folder.display())]
    #[non_exhaustive]
    Store {
        /// The cache folder.
        folder: PathBuf,
        /// Why.
        error: io::Error,
    },
}

/// Why a proof, a piece or a verdict cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// It is not what it should be, or has been changed.
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    /// A later release wrote it.
    #[error("it is in version {0} of the format, which needs a later taquin")]
    Version(u32),
    /// It is sound, but about something else.
    #[error("it belongs to another board or goal")]
    Foreign,
    /// It is something else altogether.
    #[error("it is not one that taquin wrote")]
    Unknown,
    /// Its file could not be read or written.
    #[error("{message}")]
    #[non_exhaustive]
    File {
        /// What kind of failure it was.
        kind: io::ErrorKind,
        /// The system's words for it.
        message: String,
    },
    /// Another run is keeping its progress in that file.
    #[error("another run is using it")]
    InUse,
}

impl From<FormatError> for ProofError {
    fn from(error: FormatError) -> Self {
        match error {
            FormatError::Damaged(why) => Self::Damaged(why),
            FormatError::Version(version) => Self::Version(version),
            FormatError::Unknown => Self::Unknown,
        }
    }
}

impl From<io::Error> for ProofError {
    fn from(error: io::Error) -> Self {
        Self::File { kind: error.kind(), message: error.to_string() }
    }
}
