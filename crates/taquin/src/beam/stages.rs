//! Reduces a large board to a corner that the learned evaluation function covers.
//!
//! 1. **All tiles go towards home together**, the furthest first. While they are far off, most slides
//!    gain a step, whereas carrying one tile alone takes three to five slides for each step. `sweeps`
//!    does this very quickly. `drift` does it in fewer moves, if it has a hundred times as long.
//! 2. **Lines are finished**: rows from the top, and then columns from the left. See `lines`.
//!
//! The drift and the lines are real-time searches. Each *lookahead* is a short beam search in a
//! window round the gap, and the first part of its best path is played. The constants were tuned on
//! uniform boards from 12×12 to 60×60.

mod drift;
mod lines;
mod sweeps;

use super::edges::SLIDES;
use super::level::{Beam, Evaluator};
use super::width::WidthControl;
use super::window::{CELLS, PUSHES, Window};
use super::{BeamSearch, MAX_SIDE, is_over_pushes, moves_per_slide};
use crate::board::{Layout, Metric, Move, Size};
use crate::method::{Grid, at};

/// The drift needs about this × cells × Manhattan distance seconds of a thread to beat sweeps. The
/// cells count because sweeps do better on a larger board, where they turn round less often.
const DRIFT_SECONDS: f64 = 100e-9;

/// Lookaheads are short, and gain nothing from a wider beam.
const MAX_WIDTH: usize = 30_000;

/// The time is spread over 2 × distance + `CELL_SLIDES` × unfinished cells + `CORNER_SLIDES` slides.
/// The last corner gains the most from a wide beam, so it counts several times over.
const CELL_SLIDES: usize = 8;
const CORNER_SLIDES: usize = 3_000;

/// Nodes are reported in batches of this many, because a narrow lookahead is too brief to pay for a
/// poll.
const POLL_NODES: u64 = 2_000;

/// On a board of up to so many cells, the first solution is finished however late it is, as that
/// takes only a moment. For the same reason, the last so many cells are never rushed.
const FEW_CELLS: usize = 2_500;

/// How a stage looks ahead.
#[derive(Clone, Copy)]
struct Lookahead {
    /// The depth at width 1, and what each doubling of the width adds to it.
    least_depth: usize,
    depth_per_doubling: f32,
    /// The share of that depth that is played. The rest was chosen with too little foresight.
    played: f32,
    /// With this price for each move, the best path of any depth is taken, if it gains at all.
    /// Without one, it is the best of the deepest level.
    move_cost: Option<i32>,
}

/// A board on its way through the real-time searches, whose beam has `B` edges. Its methods return
/// `None` when it is time to stop.
struct Reduction<'a, const B: usize> {
    job: &'a BeamSearch<'a>,
    control: WidthControl,
    beam: Beam<CELLS, B>,
    grid: Grid,
    /// The slides so far.
    moves: Vec<Move>,
    /// The Manhattan distance.
    distance: usize,
    /// How many threads are reducing that distance side by side.
    threads: usize,
}

/// Solves `grid`, which stands in for the board and the goal of `job`.
pub(super) fn solve(job: &BeamSearch, grid: Grid, control: &mut WidthControl) -> Option<Vec<Move>> {
    let size = job.layout.size;
    let rows_left = size.rows().min(MAX_SIDE);
    let top = (size.rows() - rows_left) as i32;
    let drift_seconds = DRIFT_SECONDS * size.cells() as f64 * grid.manhattan() as f64;
    let has_time_to_drift = control.seconds_left() * job.cores.total() as f64 > drift_seconds;
    let (mut grid, mut moves) =
        if has_time_to_drift { (grid, Vec::new()) } else { sweeps::sweep(job, &grid)? };
    let is_reduced;
    (grid, is_reduced) = match is_over_pushes(job.metric) {
        true => reduce::<PUSHES>(job, grid, &mut moves, top, control),
        false => reduce::<SLIDES>(job, grid, &mut moves, top, control),
    };
    if !is_reduced {
        let must_finish = job.upper_bound.is_none() && size.cells() <= FEW_CELLS;
        return grid.finish(moves, &|| must_finish);
    }

    // The rows that are left are transposed, so that the same code finishes their columns.
    let rest = Size::new(size.columns(), rows_left).ok()?;
    let home = |cell| {
        let (column, row) = rest.locate(cell);
        let home = grid.home(at(top + row as i32, column as i32));
        rest.cell(home.column as usize, (home.row - top) as usize) as u16
    };
    let homes: Vec<u16> = (0..rest.cells()).map(home).collect();
    let layout = Layout { size: rest, home: rest.cells() - 1 };
    let ending = BeamSearch { layout, homes: &homes, upper_bound: None, ..*job }.solve(control)?;
    // A wider lookahead might do better, however much room the corner's beam had.
    control.is_exhaustive = false;
    moves.extend(ending.into_iter().map(Move::transposed));
    Some(moves)
}

/// Drifts if tiles are still far from home, and finishes so many `rows`. It adds the slides to
/// `moves`, and returns the board that they lead to, and whether it got through in time.
fn reduce<const B: usize>(
    job: &BeamSearch,
    grid: Grid,
    moves: &mut Vec<Move>,
    rows: i32,
    control: &mut WidthControl,
) -> (Grid, bool)
where
    Window: Evaluator<CELLS, B>,
{
    // In the drift, each thread has a beam of its own.
    let memory = job.memory / job.cores.total().max(1) as u64;
    control.begin(1..MAX_WIDTH.min((memory / Beam::<CELLS, B>::bytes_per_width(0)) as usize));
    let (distance, beam) = (grid.manhattan(), Beam::<CELLS, B>::new(job.simd));
    let mut work = Reduction {
        job,
        control: control.clone(),
        beam,
        grid,
        moves: std::mem::take(moves),
        distance,
        threads: 1,
    };
    let is_reduced = work.drift().and_then(|()| work.finish_rows(rows)).is_some();
    work.poll();
    (*control, *moves) = (work.control, work.moves);
    (work.grid, is_reduced)
}

impl<const B: usize> Reduction<'_, B>
where
    Window: Evaluator<CELLS, B>,
{
    const METRIC: Metric = <Window as Evaluator<CELLS, B>>::METRIC;

    fn play(&mut self, slides: &[Move]) {
        for &slide in slides {
            self.distance = self.distance.wrapping_add_signed(self.grid.slide(slide));
            self.moves.push(slide);
        }
    }

    /// Reports the nodes that have not been reported yet.
    fn poll(&mut self) -> Option<()> {
        self.control.poll(self.job, std::mem::take(&mut self.beam.generated)).then_some(())
    }

    /// Looks ahead in `window` and plays the start of the best path, with so many `cells` unfinished.
    fn look_ahead(&mut self, window: &Window, cells: usize, lookahead: Lookahead) -> Option<()> {
        let Lookahead { least_depth, depth_per_doubling, played, move_cost } = lookahead;
        let slides_left = 2 * self.distance / self.threads + CELL_SLIDES * cells + CORNER_SLIDES;
        let width = self
            .control
            .width((slides_left as f32 * moves_per_slide(Self::METRIC) / played) as usize);
        let horizon = least_depth + (depth_per_doubling * width.ilog2() as f32) as usize;
        self.beam.start(window, window.root(), self.moves.last().copied(), width);
        let (mut best, mut best_score) = (None, 0);
        while let Some(leaf) = self.beam.best() {
            let score = move_cost.map(|cost| leaf.score + cost * self.beam.depth() as i32);
            if score.is_none_or(|score| score < best_score) {
                (best, best_score) = (Some(leaf), score.unwrap_or(0));
            }
            if self.beam.depth() + 1 == horizon {
                break;
            }
            self.beam.advance(window, width, Some(self.job.cores));
        }
        self.control.record(width * horizon);
        let path = best.map(|leaf| self.beam.path(window, leaf)).unwrap_or_default();
        Self::METRIC
            .split(&path)
            .take((played * horizon as f32) as usize)
            .for_each(|run| self.play(run));
        if self.beam.generated < POLL_NODES { Some(()) } else { self.poll() }
    }
}
