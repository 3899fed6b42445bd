//! How many boards lie at each distance from a goal, and which.

use itertools::{Either, Itertools};

use crate::board::{Board, GoalError, Layout, Metric, Move, Size, Symmetry};
use crate::engine::Event;
use crate::limits::Limit;
use crate::pdb::zero_aware::Census;
use crate::pdb::{Workers, multi_tile};
use crate::solver::{Options, Solver};

/// A census that takes less memory than this runs whatever the limit, as the smallest tables do.
const ALWAYS_ALLOWED_BYTES: u64 = 2 << 20;

/// Why [`Solver::census`] failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// The goal has another size.
    #[error(transparent)]
    Goal(#[from] GoalError),
    /// There are too many boards to visit.
    #[error("a census covers up to 12 cells, and {0} has {cells}", cells = .0.cells())]
    Unsupported(Size),
    /// A limit came first.
    #[error("the census was not finished: {0}")]
    Limit(#[from] Limit),
}

/// See [`Solver::census`].
pub(crate) fn census(
    solver: &Solver,
    goal: &Board,
    options: &Options,
) -> Result<Vec<u64>, CensusError> {
    let size = goal.size();
    if size.is_line() {
        return Ok(census_of_line(goal, options.metric));
    }
    if size.cells() > Census::MAX_CELLS {
        return Err(CensusError::Unsupported(size));
    }
    let layout = Symmetry::new(goal).layout();
    Ok(match options.metric {
        Metric::Single => census_of_slides(solver, layout, None, options)?.counts,
        // This runs two searches side by side, which takes a quarter more memory.
        Metric::Multi => {
            run(solver, Census::bytes(layout) * 5 / 4, options, |workers, progress| {
                multi_tile::census(layout, workers, progress)
            })?
        }
    })
}

/// See [`Solver::boards_at`].
pub(crate) fn boards_at(
    solver: &Solver,
    goal: Board,
    distance: usize,
    options: &Options,
) -> Result<impl ExactSizeIterator<Item = Board> + use<>, CensusError> {
    let size = goal.size();
    if size.is_line() || distance == 0 {
        let push = |&slide: &Move| {
            let mut board = goal.clone();
            (0..distance).all(|_| board.slide(slide).is_some()).then_some(board)
        };
        let boards = Vec::from_iter(Move::ALL.iter().filter_map(push).dedup());
        return Ok(Either::Left(boards.into_iter()));
    }
    if size.cells() > Census::MAX_CELLS {
        return Err(CensusError::Unsupported(size));
    }
    let census = census_of_slides(solver, Symmetry::new(&goal).layout(), Some(distance), options)?;
    let count = census.counts.get(distance).map_or(0, |&count| count as usize);
    let layer = census.into_layer(Vec::from_iter(0..size.cells()));
    Ok(Either::Right((0..count).map(move |index| Symmetry::new(&goal).board(&layer.homes(index)))))
}

/// On a single line, a board is just a cell for the gap.
fn census_of_line(goal: &Board, metric: Metric) -> Vec<u64> {
    let mut counts = vec![0; goal.size().cells()];
    for cell in 0..counts.len() {
        let slides = cell.abs_diff(goal.gap_cell());
        counts[if metric == Metric::Multi { slides.min(1) } else { slides }] += 1;
    }
    counts.into_iter().take_while(|&count| count != 0).collect()
}

/// Counts the boards up to `last_distance`, if there is one, whatever the metric in `options`.
pub(super) fn census_of_slides(
    solver: &Solver,
    layout: Layout,
    last_distance: Option<usize>,
    options: &Options,
) -> Result<Census, Limit> {
    run(solver, Census::bytes(layout), options, |workers, progress| {
        Census::take(layout, last_distance, workers, progress)
    })
}

/// Runs a complete search that takes some `bytes`, on the solver's threads and within its limits.
fn run<T>(
    solver: &Solver,
    bytes: u64,
    options: &Options,
    search: impl FnOnce(&Workers, &dyn Fn(f64)) -> Result<T, Limit>,
) -> Result<T, Limit> {
    let resources = &solver.engine.resources;
    let _claim = resources.memory.claim(bytes, bytes < ALWAYS_ALLOWED_BYTES)?;
    search(&resources.workers(options.budget()), &|done| {
        resources.report(&Event::Counting { done })
    })
}
