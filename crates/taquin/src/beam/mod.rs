//! Beam search: near-optimal solutions, without proof, for boards that are too large for one.
//!
//! Up to 10×10, one beam search with a learned evaluation function solves the whole board. A larger
//! board is first reduced to that size in stages. Either way the beam is as wide as the time allows,
//! and each of its levels is one move in the metric.
//!
//! | file       | job                                                                    |
//! |------------|------------------------------------------------------------------------|
//! | `level`    | the beam search itself, for any evaluation function                    |
//! | `edges`    | numbers the moves from a board, in each metric                         |
//! | `width`    | chooses the beam's width from the clock                                |
//! | `features` | defines the learned evaluation function, an n-tuple network            |
//! | `weights`  | reads its weights, and sums them into look-up tables                   |
//! | `learned`  | computes it incrementally, from the `terms` that a slide changes       |
//! | `trainer`  | learns the weights by pairwise logistic regression                     |
//! | `stages`   | reduces a board above 10×10                                            |
//! | `window`   | the evaluation function for that, which sees the cells near the gap    |

mod edges;
mod features;
mod learned;
mod level;
mod stages;
mod terms;
#[cfg(test)]
mod tests;
#[cfg(feature = "trainer")]
pub mod trainer;
mod weights;
mod width;
mod window;

use features::MAX_SIDE;
use learned::{Learned, with_node_size};
use level::{Beam, Evaluator};
use weights::Weights;
use width::WidthControl;

use crate::board::{Layout, Metric, Move, simplify};
use crate::method::Grid;
use crate::platform::{Cores, Instant, Simd};

/// The least width on a whole board. A narrower beam often fails to reach the goal.
const MIN_WIDTH: usize = 48;

/// The last levels under the upper bound are narrow by themselves, as most children are pruned
/// there. So this many get no share of the time.
const NARROW_LEVELS: usize = 6;
const NARROW_LEVELS_OF_PUSHES: usize = 2;

/// A good solution in the multi-tile metric has about this many moves for each slide of a good one
/// in slides.
const PUSHES_PER_SLIDE: f32 = 0.45;

/// A rule of thumb for the moves that a board still needs, by which the time is spread over
/// levels. For slides it takes a quarter more than the Manhattan distance, and adds detours. Those
/// grow with the distance until there are one and a half for each cell. Too low a guess leaves the
/// last levels no time.
fn likely_moves(metric: Metric, manhattan: usize, cells: usize) -> usize {
    const MARGIN: usize = 10;
    let detours = (3 * manhattan).min(3 * cells / 2);
    let slides = 5 * manhattan / 4 + detours + MARGIN;
    (slides as f32 * moves_per_slide(metric)) as usize
}

fn moves_per_slide(metric: Metric) -> f32 {
    if is_over_pushes(metric) { PUSHES_PER_SLIDE } else { 1.0 }
}

/// Whether a beam's levels are pushes. A build without them searches slides in either metric.
#[inline(always)]
fn is_over_pushes(metric: Metric) -> bool {
    cfg!(feature = "multi-tile-beam") && metric == Metric::Multi
}

/// One attempt at a solution.
#[derive(Clone, Copy)]
pub(crate) struct BeamSearch<'a> {
    /// The size, of at least two rows and columns, and the gap's home.
    pub(crate) layout: Layout,
    /// The board: for each cell, the home of the tile or gap on it. It is solvable, and not the
    /// goal.
    pub(crate) homes: &'a [u16],
    pub(crate) metric: Metric,
    /// Only a solution of fewer moves than this is of use.
    pub(crate) upper_bound: Option<usize>,
    /// When it should be done. A beam of the least width may take longer.
    pub(crate) until: Instant,
    /// The bytes that it may use. A beam of the least width may take more.
    pub(crate) memory: u64,
    pub(crate) cores: &'a Cores,
    pub(crate) simd: Simd,
    /// Is told, from any thread, how many nodes were generated since its last call, and returns
    /// whether the limits allow more. It hears of every node until it refuses. A node is a child
    /// that a beam has scored.
    pub(crate) poll: &'a (dyn Fn(u64) -> bool + Sync),
    /// Once `poll` has refused, the search goes on at the least width while this is true.
    pub(crate) may_finish: &'a (dyn Fn() -> bool + Sync),
}

/// What an attempt found.
pub(crate) struct BeamOutcome {
    pub(crate) solution: Option<Vec<Move>>,
    /// Whether a cap on the width, such as that of memory, held it below what the time allowed.
    pub(crate) is_width_capped: bool,
    /// Whether the beam had room for every board, so that no wider one would find more.
    pub(crate) is_exhaustive: bool,
}

impl BeamSearch<'_> {
    pub(crate) fn run(&self) -> BeamOutcome {
        let mut control = WidthControl::new(self);
        let is_useful = |moves: &Vec<Move>| {
            self.upper_bound.is_none_or(|bound| self.metric.length(moves) < bound)
        };
        let solution = self.solve(&mut control).filter(is_useful);
        BeamOutcome {
            solution,
            is_width_capped: control.is_width_capped(),
            is_exhaustive: control.is_exhaustive,
        }
    }

    fn solve(&self, control: &mut WidthControl) -> Option<Vec<Move>> {
        let size = self.layout.size;
        if size.rows().max(size.columns()) > MAX_SIDE {
            return self.via_corner(|grid| stages::solve(self, grid, control));
        }
        // The human method gives a first upper bound, and a solution in case the beam finds none.
        let by_method = || self.via_corner(|grid| grid.finish(Vec::new(), &|| true));
        let fallback = self.upper_bound.is_none().then(by_method).flatten();
        let upper_bound =
            self.upper_bound.or(fallback.as_ref().map(|moves| self.metric.length(moves)))?;
        if upper_bound == 0 {
            return fallback;
        }
        with_node_size!(self.layout, self.metric, search(self, upper_bound, control)).or(fallback)
    }

    /// Solves by way of the goal with its gap walked to the last cell, which is the only kind of
    /// goal that the human method and the stages know. `solve` reaches that, and then the gap walks
    /// back.
    fn via_corner(&self, solve: impl FnOnce(Grid) -> Option<Vec<Move>>) -> Option<Vec<Move>> {
        let mut moves = solve(Grid::new(self.layout, self.homes.iter().map(|&home| home.into())))?;
        let walk: Vec<_> = self.layout.size.walk_to_corner(self.layout.home).collect();
        moves.extend(walk.iter().rev().map(|(slide, _)| slide.opposite()));
        simplify(&mut moves);
        Some(moves)
    }
}

/// Runs one beam search with the learned evaluation function, on a board of fewer than `N` cells.
fn search<const N: usize, const B: usize>(
    job: &BeamSearch,
    upper_bound: usize,
    control: &mut WidthControl,
) -> Option<Vec<Move>>
where
    for<'a> Learned<'a, N>: Evaluator<N, B>,
{
    let metric = <Learned<N> as Evaluator<N, B>>::METRIC;
    // A build without pushes searches slides. A push has fewer than `MAX_SIDE` of those.
    let upper_bound = if metric == job.metric { upper_bound } else { upper_bound * MAX_SIDE };
    let mut evaluator = Learned::<N>::new(job.layout, Weights::shipped(metric));
    evaluator.upper_bound = upper_bound;
    let narrow_levels =
        if metric == Metric::Single { NARROW_LEVELS } else { NARROW_LEVELS_OF_PUSHES };
    let levels_left = |depth: usize, manhattan: usize| {
        let most = upper_bound.saturating_sub(depth + narrow_levels);
        likely_moves(metric, manhattan, job.layout.size.cells()).min(most).max(narrow_levels)
    };
    let (root, mut beam) = (evaluator.root(job.homes), Beam::<N, B>::new(job.simd));
    let levels = levels_left(0, root.distance.into());
    let max_width =
        job.memory.saturating_sub(Weights::BYTES) / Beam::<N, B>::bytes_per_width(levels);
    control.begin(MIN_WIDTH..max_width as usize);
    beam.start(&evaluator, root, None, control.width(levels));
    let mut is_cut_off = false;
    let solution = evaluator.solve(&mut beam, Some(job.cores), |beam, best| {
        control.record(beam.len());
        is_cut_off = !control.poll(job, std::mem::take(&mut beam.generated));
        (!is_cut_off).then(|| control.width(levels_left(beam.depth(), best.distance.into())))
    });
    control.poll(job, beam.generated);
    control.is_exhaustive = !is_cut_off && !beam.has_dropped;
    solution
}
