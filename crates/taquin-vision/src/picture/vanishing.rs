//! The perspective of a photo, from the vanishing points of its straight lines.
//!
//! The code is written for near-vertical ("upright") lines. Near-horizontal ("level") ones are
//! found in the same way, with x and y exchanged. Coordinates count from the centre of the image.

use itertools::{Itertools, iproduct};

use super::lattice::are_within;
use super::least_squares::LeastSquares;
use super::statistics::best_distinct;
use crate::geometry::{Point, point, rectangle};
use crate::pyramid::{Image, Level};

/// Lines are sought in a level of at most this many pixels, which bounds the time.
const WORKING_PIXELS: usize = 500_000;
/// The steepest lean of a line from upright: 35 degrees, for a turn of 25 and some convergence.
const MAX_SLOPE: f32 = 0.7;
/// Half a step moves the ends of a long line by less than half a pixel.
const SLOPE_STEP: f32 = 0.004;
/// The gradient at one pixel gives the slope of its line to about this.
const SLOPE_DOUBT: f32 = 0.14;
/// A weaker Sobel gradient, in levels of colour across a step, is taken for noise.
const FAINTEST_EDGE: f32 = 6.0;
/// An edge of this contrast has half a vote, so that length counts for more than contrast.
const HALF_VOTE_CONTRAST: f32 = 20.0;
/// Enough for both sides of the gutters of the largest board, and much clutter.
const LINES: usize = 80;
/// A line belongs to a pencil if its slope is within this of the pencil's.
const SLOPE_TOLERANCE: f32 = 0.014;
/// The strongest pencil may be the grain of a table, or lines in the picture itself. So up to this
/// many are tried in each direction, if they have this share of its support.
const PENCILS: usize = 4;
const RUNNER_UP_SHARE: f32 = 0.08;
/// A board's sides meet within this slope of a right angle when it is tilted by 30 degrees.
const MAX_SHEAR: f32 = 0.25;
/// How many pairs of pencils are kept.
const PERSPECTIVES: usize = 3;
/// Lines are placed no better than this, in pixels of the level, so closer perspectives are one.
const SAME_PERSPECTIVE: f32 = 1.5;

/// The points where x = `offset` + `slope` × y.
#[derive(Clone, Copy)]
struct Line {
    offset: f32,
    slope: f32,
    votes: f32,
}

/// The lines through one vanishing point. Their slope is linear in their offset.
#[derive(Clone, Copy)]
struct Pencil {
    central_slope: f32,
    convergence: f32,
}

/// Quadrilaterals that each cover the image, and may be rectangles in the plane of a board in it.
/// The first is the image's own outline.
pub(super) fn perspectives(image: &Image) -> Vec<[Point; 4]> {
    let level = image.level_within(WORKING_PIXELS);
    let half = point(level.width as f32, level.height as f32) * 0.5;
    let [upright, level_lines] = hough_lines(level);
    let outline = rectangle(image.width() as f32, image.height() as f32);
    let mut found = vec![rectangle(2.0 * half.x * level.scale, 2.0 * half.y * level.scale)];
    let pairs = iproduct!(pencils(upright, half.x), pencils(level_lines, half.y))
        .filter(|((a, _), (b, _))| (a.central_slope + b.central_slope).abs() <= MAX_SHEAR)
        .map(|((upright, one), (across, other))| (upright, across, one * other))
        .k_largest_by(PERSPECTIVES, |a, b| a.2.total_cmp(&b.2));
    for (upright, across, _) in pairs {
        let reach = point(
            half.x + 0.5 * half.y * upright.central_slope.abs(),
            half.y + 0.5 * half.x * across.central_slope.abs(),
        );
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(right, down)| {
            let (x0, y0) = (right * reach.x, down * reach.y);
            let (x_per_y, y_per_x) = (upright.slope_at(x0), across.slope_at(y0));
            let x = (x0 + x_per_y * y0) / (1.0 - x_per_y * y_per_x);
            (point(x, y0 + y_per_x * x) + half) * level.scale
        });
        if !found.iter().any(|&known| are_within(known, corners, SAME_PERSPECTIVE * level.scale)) {
            found.push(corners);
        }
    }
    found[0] = outline;
    found
}

impl Pencil {
    fn slope_at(self, offset: f32) -> f32 {
        self.central_slope + self.convergence * offset
    }

    /// From 1 for a line through the vanishing point, to 0 for one that misses it.
    fn membership(self, line: &Line) -> f32 {
        (1.0 - ((line.slope - self.slope_at(line.offset)) / SLOPE_TOLERANCE).powi(2)).max(0.0)
    }

    fn support(self, lines: &[Line]) -> f32 {
        lines.iter().map(|line| self.membership(line) * line.votes * line.votes).sum()
    }

    fn refitted(self, lines: &[Line]) -> Self {
        /// Just enough to settle a pencil of one line.
        const RIDGE: f32 = 1e-3;
        let mut fit = LeastSquares::new();
        for line in lines {
            fit.add([1.0, line.offset], line.slope, self.membership(line) * line.votes.powi(2));
        }
        let [central_slope, convergence] = fit.solve([RIDGE; 2]);
        Self { central_slope, convergence }
    }
}

/// The pencils that most of the long lines belong to, by trying every pair, with their support.
fn pencils(mut lines: Vec<Line>, half_width: f32) -> Vec<(Pencil, f32)> {
    /// The most that the slope changes from the centre of a photo to its side.
    const MAX_CONVERGENCE: f32 = 0.45;
    let mut found = Vec::new();
    let mut least_support = 0.0;
    for _ in 0..PENCILS {
        let through_pairs = lines.iter().tuple_combinations().map(|(a, b)| {
            let convergence = (a.slope - b.slope) / (a.offset - b.offset);
            Pencil { central_slope: a.slope - convergence * a.offset, convergence }
        });
        let best = through_pairs
            .filter(|pencil| (pencil.convergence * half_width).abs() <= MAX_CONVERGENCE)
            .map(|pencil| (pencil, pencil.support(&lines)))
            .max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((pencil, support)) = best.filter(|best| best.1 > least_support) else { break };
        found.push((pencil.refitted(&lines).refitted(&lines), support));
        lines.retain(|line| pencil.membership(line) == 0.0);
        least_support = RUNNER_UP_SHARE * found[0].1;
    }
    found
}

/// The strongest upright lines and the strongest level ones, by the Hough transform.
fn hough_lines(level: &Level) -> [Vec<Line>; 2] {
    let (width, height) = (level.width, level.height);
    let gradients = sobel(level);
    let strengths: Vec<f32> = gradients.iter().map(|gradient| gradient.length()).collect();
    let mut accumulators = [Accumulator::new(width), Accumulator::new(height)];
    for (y, x) in iproduct!(1..height.saturating_sub(1), 1..width.saturating_sub(1)) {
        let at = y * width + x;
        let (gradient, strength) = (gradients[at], strengths[at]);
        let is_upright = gradient.x.abs() > gradient.y.abs();
        let step = if is_upright { 1 } else { width };
        let (before, after) = (strengths[at - step], strengths[at + step]);
        if strength < FAINTEST_EDGE || strength <= before || strength < after {
            continue;
        }
        let vertex = 0.5 * (after - before) / (2.0 * strength - before - after);
        let (x, y) = (x as f32 + 0.5 - width as f32 / 2.0, y as f32 + 0.5 - height as f32 / 2.0);
        let vote = strength / (strength + HALF_VOTE_CONTRAST);
        if is_upright {
            accumulators[0].vote(point(x + vertex, y), -gradient.y / gradient.x, vote);
        } else {
            accumulators[1].vote(point(y + vertex, x), -gradient.x / gradient.y, vote);
        }
    }
    accumulators.map(|accumulator| accumulator.peaks())
}

/// At each pixel, the Sobel gradient of the channel in which it is strongest.
fn sobel(level: &Level) -> Vec<Point> {
    let width = level.width;
    let mut gradients = vec![Point::default(); level.pixels.len()];
    let rows = level.pixels.chunks_exact(width).tuple_windows();
    for ((above, row, below), out) in rows.zip(gradients.chunks_exact_mut(width).skip(1)) {
        let windows = itertools::izip!(above.windows(3), row.windows(3), below.windows(3));
        for ((above, row, below), out) in windows.zip(&mut out[1..]) {
            let mut strongest = (0, 0, 0);
            for channel in 0..3 {
                let value = |row: &[[u8; 3]], column: usize| i32::from(row[column][channel]);
                let across = |row| value(row, 2) - value(row, 0);
                let down = |column| value(below, column) - value(above, column);
                let x = across(above) + 2 * across(row) + across(below);
                let y = down(0) + 2 * down(1) + down(2);
                if x * x + y * y > strongest.0 {
                    strongest = (x * x + y * y, x, y);
                }
            }
            *out = point(strongest.1 as f32, strongest.2 as f32) * 0.25;
        }
    }
    gradients
}

/// Votes for lines, in a row of offsets for each slope.
struct Accumulator {
    offsets: usize,
    votes: Vec<f32>,
}

impl Accumulator {
    const SLOPES: usize = 2 * (MAX_SLOPE / SLOPE_STEP) as usize + 1;

    fn new(offsets: usize) -> Self {
        Self { offsets, votes: vec![0.0; offsets * Self::SLOPES] }
    }

    fn slope_of(row: usize) -> f32 {
        (row as f32 - (Self::SLOPES / 2) as f32) * SLOPE_STEP
    }

    fn vote(&mut self, at: Point, slope: f32, vote: f32) {
        let row_of = |slope: f32| ((slope + MAX_SLOPE) / SLOPE_STEP) as usize;
        let last_column = self.offsets as f32 - 1.0;
        for row in row_of(slope - SLOPE_DOUBT)..row_of(slope + SLOPE_DOUBT).min(Self::SLOPES) {
            let column = at.x - Self::slope_of(row) * at.y + self.offsets as f32 / 2.0;
            if column >= 0.0 && column < last_column {
                let left = column as i32;
                let (share, index) = (column - left as f32, row * self.offsets + left as usize);
                self.votes[index] += vote * (1.0 - share);
                self.votes[index + 1] += vote * share;
            }
        }
    }

    /// A line's votes are counted above those of the parallel lines this many pixels to its sides,
    /// so that texture, which votes for all of them, makes no peak.
    const FLANK: usize = 4;

    fn peaks(&self) -> Vec<Line> {
        /// A shorter line says little about its slope.
        const FEWEST_VOTES: f32 = 12.0;
        /// Non-maximum suppression merges lines that are this close in offset and in slope.
        const SUPPRESSION_RADIUS: (f32, f32) = (5.0, 0.06);
        let mut lines = Vec::new();
        for (row, votes) in self.votes.chunks_exact(self.offsets).enumerate() {
            for (start, window) in votes.windows(2 * Self::FLANK + 1).enumerate() {
                let [before, centre, after] = [0, 1, 2].map(|at| window[Self::FLANK + at - 1]);
                let votes = centre + before.max(after) - window[0] - window[2 * Self::FLANK];
                if votes >= FEWEST_VOTES && centre > before && centre >= after {
                    let offset = (start + Self::FLANK) as f32 - self.offsets as f32 / 2.0;
                    lines.push(Line { offset, slope: Self::slope_of(row), votes });
                }
            }
        }
        let is_echo = |a: &Line, b: &Line| {
            (a.offset - b.offset).abs() < SUPPRESSION_RADIUS.0
                && (a.slope - b.slope).abs() < SUPPRESSION_RADIUS.1
        };
        best_distinct(lines, LINES, |line| line.votes, is_echo)
    }
}
