//! What ends work early: a deadline, a count of nodes, a memory limit, or the caller's switch.

mod memory;
mod stop;

use std::time::Duration;

pub(crate) use memory::{Claim, LAYOUT_BYTES, MemoryBudget};
pub use stop::Stop;

use crate::platform::Instant;

/// What ended work early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// [`crate::Options::time_limit`].
    #[error("the time limit was reached")]
    Time,
    /// [`crate::Options::node_limit`].
    #[error("the node limit was reached")]
    Nodes,
    /// [`crate::Options::stop`].
    #[error("it was interrupted")]
    Stop,
    /// [`crate::Solver::with_memory`], or the system's memory.
    #[error("there is not enough memory")]
    Memory,
    /// The board needs more than 50 million slides.
    #[error("any solution is longer than 50 million slides")]
    Length,
}

impl Limit {
    /// `time`, `nodes`, `stop`, `memory` or `length`.
    pub fn name(self) -> &'static str {
        ["time", "nodes", "stop", "memory", "length"][self as usize]
    }
}

/// The limits of one call, with its clock running. The default has none.
#[derive(Clone, Copy, Default)]
pub(crate) struct SearchBudget<'a> {
    pub(crate) deadline: Option<Instant>,
    pub(crate) node_limit: Option<u64>,
    pub(crate) stop: Option<&'a Stop>,
}

impl SearchBudget<'_> {
    /// The same limits, with a deadline no later than `time` from now.
    pub(crate) fn within(self, time: Duration) -> Self {
        let sooner = Instant::now().checked_add(time);
        Self { deadline: self.deadline.into_iter().chain(sooner).min(), ..self }
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Fails with the limit that has been reached, if any, by a search that has generated `nodes`.
    pub(crate) fn check(&self, nodes: u64) -> Result<(), Limit> {
        if self.stop.is_some_and(Stop::is_stopped) {
            Err(Limit::Stop)
        } else if self.time_left().is_some_and(|time| time.is_zero()) {
            Err(Limit::Time)
        } else if self.node_limit.is_some_and(|limit| nodes > limit) {
            Err(Limit::Nodes)
        } else {
            Ok(())
        }
    }
}
