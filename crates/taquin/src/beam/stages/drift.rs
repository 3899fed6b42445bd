//! The first stage, in which all tiles go towards home together, by real-time search.
//!
//! Its beams are often too narrow for threads to share. So in each *pass* the board is cut into
//! bands, and each thread moves a gap of its own through one band of a copy, from an entry cell on
//! the band's edge. The real gap then plays the threads' slides in turn, and walks to each one's
//! entry first.

use std::ops::ControlFlow::{Break, Continue};

use super::{Lookahead, Reduction};
use crate::beam::level::{Beam, Evaluator};
use crate::beam::window::{CELLS, Rectangle, WEIGHT, Window, step_gain};
use crate::board::{Metric, Random};
use crate::method::{Point, at};
use crate::platform::for_each;

const SLIDES_AHEAD: Lookahead =
    Lookahead { least_depth: 9, depth_per_doubling: 1.5, played: 0.7, move_cost: None };
const PUSHES_AHEAD: Lookahead =
    Lookahead { least_depth: 5, depth_per_doubling: 0.7, ..SLIDES_AHEAD };

/// The drift ends when tiles are this many steps from home on average, or when a slide gains less
/// than this part of a step on average. From there, finishing lines does better.
const NEAR_HOME: usize = 3;
const MIN_GAIN: f32 = 0.2;

/// That gain is measured over `MEASURED_PER_CELL` × cells + distance ÷ `STEPS_PER_MEASURED` slides.
/// Over fewer, one poor pass would end the drift.
const MEASURED_PER_CELL: usize = 4;
const STEPS_PER_MEASURED: usize = 5;

/// The fewest lines in a band, on average. A narrower one would hem the window in.
const BAND_LINES: i32 = 14;

/// In a pass, each gap makes this many slides for each row and column of the board, so that the
/// walks between bands count little.
const PASS_SLIDES: i32 = 20;

/// The steps that the gap must make towards its waypoint for each slide, until it is `ARRIVED`
/// steps from it. A higher speed spreads the work more evenly, but leaves less freedom to help
/// tiles.
const SPEED: f32 = 0.4;
const ARRIVED: i32 = 2;

/// The waypoint's pull, in units of a typical slide's gain, stays in this range. It is multiplied
/// by the first factor after a lookahead that was too slow, and otherwise by the second.
const PULLS: (f32, f32) = (0.15, 20.0);
const PULL_FACTORS: (f32, f32) = (1.4, 0.7);

/// The tries at drawing a waypoint within a band, which few tiles may cross.
const DRAWS: usize = 100;

/// The cell of a rectangle that is nearest to `point`.
fn clamp(point: Point, [start, end]: Rectangle) -> Point {
    at(point.row.clamp(start.row, end.row - 1), point.column.clamp(start.column, end.column - 1))
}

fn below(random: &mut Random, bound: i32) -> i32 {
    random.below(bound as usize) as i32
}

impl<const B: usize> Reduction<'_, B>
where
    Window: Evaluator<CELLS, B>,
{
    fn is_near_home(&self) -> bool {
        self.distance <= NEAR_HOME * self.job.layout.size.cells()
    }

    pub(super) fn drift(&mut self) -> Option<()> {
        let cells = self.job.layout.size.cells();
        let (mut random, mut last_distance, mut last_length) =
            (Random::new(1), self.distance, self.moves.len());
        while !self.is_near_home() {
            self.pass(&mut random)?;
            let slides = self.moves.len() - last_length;
            if slides > MEASURED_PER_CELL * cells + self.distance / STEPS_PER_MEASURED {
                if (last_distance as f32 - self.distance as f32) < MIN_GAIN * slides as f32 {
                    break;
                }
                (last_distance, last_length) = (self.distance, self.moves.len());
            }
        }
        Some(())
    }

    /// Makes one pass, in as many bands as there are cores for.
    fn pass(&mut self, random: &mut Random) -> Option<()> {
        let (job, end, is_vertical) = (self.job, self.grid.end(), random.below(2) == 0);
        let idle = (1..end.row.min(end.column) / BAND_LINES).map_while(|_| job.cores.take_idle());
        let helpers: Vec<_> = idle.collect();
        if helpers.is_empty() {
            return self.drift_within([at(0, 0), end], random);
        }

        // 1. Cut the board into runs of rows, after transposing it if the bands are to be vertical.
        //    The cuts shift at random, so that tiles can cross them in a later pass.
        let turn = |point: Point| if is_vertical { at(point.column, point.row) } else { point };
        let (end, gap, count) = (turn(end), turn(self.grid.gap()), helpers.len() as i32 + 1);
        let shift = below(random, end.row / count) - end.row / count / 2;
        let cut = |n: i32| end.row * n / count + if n % count == 0 { 0 } else { shift / 2 };
        let mut bands: Vec<Rectangle> =
            (0..count).map(|n| [at(cut(n), 0), at(cut(n + 1), end.column)]).collect();
        if 2 * gap.row > end.row {
            bands.reverse();
        }

        // 2. Give each band a copy of the board, with the gap put on the band's entry. The first
        //    entry is the nearest to the real gap, and the others are in the middle half of their edge.
        let (mut entry, mut workers) = (clamp(gap, bands[0]), Vec::new());
        self.walk(turn(entry), is_vertical);
        for band in bands {
            entry = clamp(entry, band);
            let (mut grid, control, beam) =
                (self.grid.clone(), self.control.clone(), Beam::new(job.simd));
            grid.put_gap(turn(entry));
            let (moves, threads) = (Vec::new(), count as usize);
            let worker = Reduction { control, beam, grid, moves, threads, ..*self };
            let seed = random.below(1 << 30) as u64;
            workers.push((worker, turn(entry), band.map(turn), Random::new(seed)));
            entry.column = end.column / 4 + below(random, end.column / 2);
        }

        // 3. Search the bands side by side, and then play their slides on the real board.
        let flow = for_each(workers.len(), workers.iter_mut(), |(worker, _, band, random)| {
            worker.drift_within(*band, random).map_or(Break(()), Continue)
        });
        self.control = workers[0].0.control.clone();
        for (worker, entry, ..) in workers {
            self.walk(entry, is_vertical);
            self.play(&worker.moves);
            self.beam.generated += worker.beam.generated;
        }
        flow.continue_value()
    }

    /// Takes the gap to a cell. It goes along its band first, so that it disturbs no other band on
    /// the way to the next.
    fn walk(&mut self, target: Point, is_vertical: bool) {
        let gap = self.grid.gap();
        let bend =
            if is_vertical { at(target.row, gap.column) } else { at(gap.row, target.column) };
        for stop in [bend, target] {
            while let Some(way) = self.grid.gap().direction_to(stop) {
                self.play(&[way.opposite()]);
            }
        }
    }

    /// Makes one gap's slides of a pass. Left to itself, the gap would stay in a patch that it has
    /// sorted. So it heads for random waypoints, which pull as hard as it takes to keep it moving.
    fn drift_within(&mut self, area: Rectangle, random: &mut Random) -> Option<()> {
        let (mut window, end, cells) =
            (Window::new(), self.grid.end(), self.job.layout.size.cells());
        let lookahead = if Self::METRIC == Metric::Single { SLIDES_AHEAD } else { PUSHES_AHEAD };
        let (mut waypoint, mut pull) = (self.grid.gap(), PULLS.0);
        let last = self.moves.len() + (PASS_SLIDES * (end.row + end.column)) as usize;
        while self.moves.len() < last && !self.is_near_home() {
            let (gap, made) = (self.grid.gap(), self.moves.len());
            if waypoint.distance(gap) <= ARRIVED {
                let mut draws = std::iter::repeat_with(|| self.draw_waypoint(random)).take(DRAWS);
                waypoint = draws.find(|&point| clamp(point, area) == point).unwrap_or(area[0]);
            }
            let typical_gain = (WEIGHT * step_gain((self.distance / cells / 2) as i32 + 1)) as f32;
            window.load(&self.grid, area, 0, (waypoint, (pull * typical_gain) as i32), |_| WEIGHT);
            window.remove_bias();
            self.look_ahead(&window, cells, lookahead)?;
            let (before, after) = (waypoint.distance(gap), waypoint.distance(self.grid.gap()));
            let due = (SPEED * (self.moves.len() - made) as f32).min((before - ARRIVED) as f32);
            let factor =
                if due > (before - after) as f32 { PULL_FACTORS.0 } else { PULL_FACTORS.1 };
            pull = (pull * factor).clamp(PULLS.0, PULLS.1);
        }
        Some(())
    }

    /// Draws two tiles, and then a cell on the way home of the one that has further to go. So the
    /// gap goes most often where the most tiles must pass.
    fn draw_waypoint(&self, random: &mut Random) -> Point {
        let end = self.grid.end();
        let [a, b] = [(); 2].map(|()| at(below(random, end.row), below(random, end.column)));
        let from = std::cmp::max_by_key(a, b, |&point| point.distance(self.grid.home(point)));
        let (to, part) = (self.grid.home(from), below(random, 256));
        let between = |from: i32, to: i32| from + (to - from) * part / 256;
        at(between(from.row, to.row), between(from.column, to.column))
    }
}
