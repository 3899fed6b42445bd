//! How the program ends.

use std::fmt::Display;
use std::io;
use std::process::ExitCode;

/// Where several apply, the last one here counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done,
    /// A board has no solution, or a table is damaged.
    Negative,
    /// A limit came before the proof.
    Limit,
    /// Bad input or usage.
    Invalid,
    Interrupted,
}

impl Status {
    /// For a board that has been answered.
    pub fn of(solvable: bool, limit: Option<taquin::Limit>) -> Self {
        match limit {
            Some(_) => Self::Limit,
            None if solvable => Self::Done,
            None => Self::Negative,
        }
    }

    pub fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Negative => 1,
            Self::Invalid => 2,
            Self::Limit => 3,
            Self::Interrupted => 130,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        status.code().into()
    }
}

/// What ends a command before its work is done.
pub struct Failure {
    pub status: Status,
    /// `None` to end quietly.
    pub message: Option<String>,
}

impl Failure {
    pub fn invalid(cause: impl Display) -> Self {
        Self { status: Status::Invalid, message: Some(cause.to_string()) }
    }

    pub fn limit(cause: impl Display) -> Self {
        Self { status: Status::Limit, message: Some(cause.to_string()) }
    }

    /// Standard output could not be written. A closed pipe is no fault.
    pub fn output(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self { status: Status::Done, message: None },
            _ => Self::invalid(format!("could not write the output: {error}")),
        }
    }
}

pub type Outcome = Result<Status, Failure>;
