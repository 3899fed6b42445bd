//! The second stage, which finishes rows from the top, in the order of the human method.
//!
//! The next few tiles weigh the most, and those behind them come nearer on the way. A tile that a
//! lookahead brings no nearer is left to the human method, so this always ends.

use super::{FEW_CELLS, Lookahead, Reduction};
use crate::beam::level::Evaluator;
use crate::beam::window::{CELLS, WEIGHT, Window};
use crate::board::Metric;
use crate::method::at;

/// Each of these came from a coordinate search for the shortest solutions. A push reaches far, so a
/// few levels are enough, and it costs about as much as three slides.
const SLIDES_AHEAD: Lookahead = Lookahead {
    least_depth: 14,
    depth_per_doubling: 1.5,
    played: 0.6,
    move_cost: Some(4 * WEIGHT),
};
const PUSHES_AHEAD: Lookahead = Lookahead {
    least_depth: 3,
    depth_per_doubling: 0.7,
    played: 0.83,
    move_cost: Some(11 * WEIGHT),
};

/// The next tile has the extra weight of this many ordinary ones. The extra fades by these factors
/// for each row and column that a tile's home is from the next tile's, and is taken as constant from
/// `FADED` lines on.
const URGENCY: f32 = 20.0;
const FADING: [f32; 2] = [0.1, 0.4];
const FADED: usize = 8;

/// The gap is pulled towards the next tile by this many tiles' weight: hard from afar, and gently
/// once it is within `NEAR_TILE` steps, where it has to go round the tile.
const FAR_PULL: i32 = 200;
const NEAR_PULL: i32 = 16;
const NEAR_TILE: i32 = 5;

/// The gap keeps to this many rows, unless the next tile is lower. Left to wander after gains, it
/// makes loops that shear the rows, and each row costs more than the last.
const OPEN_ROWS: i32 = 4;

/// The seconds that the narrowest lookaheads take to finish a cell. The human method is quicker, so
/// it places tiles while less time is left than that, except on the last [`FEW_CELLS`].
const NARROW_SECONDS: f64 = 4e-6;

impl<const B: usize> Reduction<'_, B>
where
    Window: Evaluator<CELLS, B>,
{
    /// Finishes this many rows from the top.
    pub(super) fn finish_rows(&mut self, rows: i32) -> Option<()> {
        let lookahead = if Self::METRIC == Metric::Single { SLIDES_AHEAD } else { PUSHES_AHEAD };
        let extra = |rows: usize, columns: usize| {
            URGENCY * WEIGHT as f32 * FADING[0].powi(rows as i32) * FADING[1].powi(columns as i32)
        };
        let extras: [[i32; FADED + 1]; FADED + 1] =
            std::array::from_fn(|rows| std::array::from_fn(|columns| extra(rows, columns) as i32));
        let (mut window, end, mut least_left) = (Window::new(), self.grid.end(), None);
        while let Some((first, home)) = self.grid.next_homes().filter(|next| next.0.row < rows) {
            let (tile, gap) = (self.grid.place(home), self.grid.gap());
            let gap_steps = tile.distance(gap);
            // What is left to do, the most important part first. Each lookahead must lower it, or
            // the human method takes the task. Steps of the gap close to the tile are no progress.
            let left =
                (-first.row, -first.column, tile.distance(home), gap_steps.max(NEAR_TILE - 1));
            let unfinished = ((end.row - first.row) * end.column - first.column) as usize;
            let is_pressed = unfinished > FEW_CELLS
                && self.control.seconds_left() < NARROW_SECONDS * unfinished as f64;
            if is_pressed || least_left.is_some_and(|least| left >= least) {
                let change = self.grid.do_task(&mut self.moves);
                self.distance = self.distance.wrapping_add_signed(change);
                self.poll()?;
                continue;
            }
            least_left = Some(left);
            let pull = WEIGHT * if gap_steps > NEAR_TILE { FAR_PULL } else { NEAR_PULL };
            // The gap needs a row below the tile, to get round it.
            let end_row = (first.row + OPEN_ROWS).max(tile.row + 2).max(gap.row + 1).min(end.row);
            let area = [at(first.row, 0), at(end_row, end.column)];
            window.load(&self.grid, area, first.column, (tile, pull), |home| {
                let (rows, columns) = home.apart(first);
                WEIGHT + extras[FADED.min(rows as usize)][FADED.min(columns as usize)]
            });
            self.look_ahead(&window, unfinished, lookahead)?;
        }
        Some(())
    }
}
