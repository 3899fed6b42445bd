//! How many boards lie at each distance from a goal.

use super::frame::Frame;
use super::{Event, Limit, Options, Solver};
use crate::board::{Board, GoalError, Size};
use crate::tables::Census;

/// Why [`Solver::census`] failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// The goal has another size.
    #[error(transparent)]
    Goal(#[from] GoalError),
    /// There are too many boards to visit.
    #[error("a census covers up to 12 cells, and {0} has {cells}", cells = .0.cells())]
    TooLarge(Size),
    /// A limit came first.
    #[error("the census was not finished: {0}")]
    Limit(#[from] Limit),
}

impl Solver {
    /// Walks back from the goal over every board of up to 12 cells, or of a single line, and
    /// returns how many need 0, 1, 2, … slides.
    ///
    /// ```
    /// use taquin::{Options, Size, Solver};
    ///
    /// let counts = Solver::new().census(Size::new(2, 2)?, &Options::new())?;
    /// assert_eq!(counts, [1, 2, 2, 2, 2, 2, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn census(&self, size: Size, options: &Options) -> Result<Vec<u64>, CensusError> {
        let goal = options.goal.board(size)?;
        if size.is_line() {
            let (before, after) = (goal.gap_cell(), size.cells() - 1 - goal.gap_cell());
            let both_ways = 1..=before.min(after);
            return Ok((0..=before.max(after))
                .map(|d| 1 + u64::from(both_ways.contains(&d)))
                .collect());
        }
        if size.cells() > Census::MAX_CELLS {
            return Err(CensusError::TooLarge(size));
        }
        Ok(self.take_census(&goal, None, options)?.counts)
    }

    pub(super) fn take_census(
        &self,
        goal: &Board,
        choose: Option<usize>,
        options: &Options,
    ) -> Result<Census, Limit> {
        let (layout, watch) = (Frame::new(goal).layout(), options.watch());
        let should_stop = || watch.check(0).is_err();
        let bytes = Census::bytes(layout);
        let census = self.budget.claim(bytes, bytes < 2 << 20).and_then(|_claim| {
            let progress = |done| self.report(&Event::Counting { done });
            Census::take(layout, choose, &self.crew(&should_stop), &progress)
        });
        census.map_err(|_| watch.reason())
    }
}
