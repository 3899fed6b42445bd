//! What to solve for, and when to give up.

use std::path::PathBuf;
use std::time::Duration;

use crate::board::{Goal, Metric, names};
use crate::limits::{SearchBudget, Stop};
use crate::platform::Instant;

/// The goal and the limits of a call. The default asks for one solution to
/// [`Goal::Last`], in [`Mode::Auto`], without limits.
///
/// ```
/// use std::time::Duration;
/// use taquin::{Goal, Options};
///
/// let options = Options::new().goal(Goal::Snail).time_limit(Duration::from_secs(2));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) goal: Goal,
    pub(crate) mode: Mode,
    pub(crate) metric: Metric,
    pub(crate) all: Option<usize>,
    pub(crate) checkpoint: Option<PathBuf>,
    time_limit: Option<Duration>,
    node_limit: Option<u64>,
    stop: Option<Stop>,
}

/// What kind of solution to find. The sizes are for slides: [`Options::metric`] has the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Proven shortest up to 16 cells. Above that, the best that the solver finds in about two
    /// seconds, or in [`Options::time_limit`]. It ends sooner where it proves that solution
    /// shortest.
    #[default]
    Auto,
    /// Proven shortest, at any size, however long that takes.
    Shortest,
    /// The row-by-row method that people use, with [`crate::Answer::steps`]. It is quick at any
    /// size, and heeds no limit on time.
    Human,
}

names!(Mode: Auto "auto", Shortest "shortest", Human "human");

impl Options {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// The arrangement to reach.
    pub fn goal(self, goal: impl Into<Goal>) -> Self {
        Self { goal: goal.into(), ..self }
    }

    /// What kind of solution to find.
    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// What lengths count, in solutions, hints, reviews, censuses and tables. Scrambles have
    /// [their own](crate::Scrambler::metric).
    ///
    /// [`Metric::Multi`] is proven up to 12 cells and on 4×4. Elsewhere [`Mode::Auto`] gives the
    /// fewest moves that it finds in its time, and asking for a proof is an error, as is any
    /// checkpoint.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// The same goal, metric and limits, for one solution in [`Mode::Auto`].
    pub(crate) fn plain(&self) -> Self {
        Self { all: None, checkpoint: None, mode: Mode::Auto, ..self.clone() }
    }

    /// Asks for every shortest solution, up to `max_solutions` of them (at least one).
    /// [`Mode::Human`] ignores this.
    pub fn all(self, max_solutions: usize) -> Self {
        Self { all: Some(max_solutions.max(1)), ..self }
    }

    /// Asks [`crate::Solver::solve`] for a proof, and keeps its progress in a file. A later call
    /// with the same file goes on from there. A file that is damaged, or is about another board, is
    /// an error, and is left as it is. [`Mode::Human`] ignores this.
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// The time for each board, with that for building or loading tables. Where [`Mode::Auto`] would
    /// take two seconds, it takes this long instead, unless it has a proof sooner.
    pub fn time_limit(self, limit: Duration) -> Self {
        /// Some seventy years. A longer limit could overflow the clock.
        const LONGEST: Duration = Duration::from_secs(1 << 31);
        Self { time_limit: Some(limit.min(LONGEST)), ..self }
    }

    /// The boards that the search of each board may generate, give or take a few thousand.
    pub fn node_limit(self, limit: u64) -> Self {
        Self { node_limit: Some(limit), ..self }
    }

    /// Lets another thread cancel the call.
    pub fn stop(self, stop: &Stop) -> Self {
        Self { stop: Some(stop.clone()), ..self }
    }

    /// Starts the clock.
    pub(crate) fn budget(&self) -> SearchBudget<'_> {
        let deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        SearchBudget { deadline, node_limit: self.node_limit, stop: self.stop.as_ref() }
    }
}
