//! Random boards, uniform or at an exact distance.
//!
//! A seed gives the same boards for ever. So every choice here depends only on the seed and on
//! true distances, never on tables, threads or which solution a search happens to find, and the
//! constants and the order of the draws must not change.

use std::cmp::Reverse;

use super::census::census_of_slides;
use super::pushes;
use super::seen::SeenBoards;
use super::uniform::UniformSampler;
use crate::board::{Board, GoalError, Metric, Move, Random, Symmetry};
use crate::limits::{Limit, SearchBudget};
use crate::pdb::SMALL_CELLS;
use crate::pdb::zero_aware::{Census, Layer};
use crate::solver::{ExactSearch, Options, Solver};

/// Up to this distance, a random walk often ends as far away as it is long.
const WALK_DISTANCE: usize = 30;

/// How many changes in a row may fail to take a board further before the climb is given up.
const MAX_FAILURES: usize = 200;

/// How many slides a walk on a large board may try, beyond one for each of its own.
const SPARE_SLIDES: usize = 1_000_000;

/// The search for a new board is given up after this many draws for each board that has been seen.
/// If draws are uniform, the chance that one is left by then is under e⁻³⁰.
pub(super) const DRAWS_PER_SEEN_BOARD: usize = 30;

/// Why there is no scramble.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScrambleError {
    /// The goal has another size.
    #[error(transparent)]
    Goal(#[from] GoalError),
    /// The only such board is the goal.
    #[error("the only such board is the goal itself, which is not a scramble")]
    OnlyGoal,
    /// No board is that far from the goal.
    #[error("no board of this size needs more than {most} slides")]
    #[non_exhaustive]
    TooFar {
        /// No board needs more slides than this.
        most: usize,
    },
    /// Such boards, if there are any, are too rare to find or too hard to prove.
    #[error("found no board that is proven to need exactly that many moves: ask for fewer")]
    NotFound,
    /// With [`Scrambler::uniform`], no method is quick enough for this size and distance.
    #[error(
        "uniform boards are drawn only in slides, and without walls, identical tiles or an open goal: at any distance up to 12 cells, up to 68 slides on 4x4, \
         and up to 30 slides from 17 to 400 cells"
    )]
    NotUniform,
    /// With [`Scrambler::unique`], every such board has been drawn, or all that can be found.
    #[error("only {count} such boards {}", if *.is_certain { "exist" } else { "were found" })]
    #[non_exhaustive]
    Exhausted {
        /// How many have been drawn.
        count: usize,
        /// Whether it is proven that there are no more.
        is_certain: bool,
    },
    /// A limit came first.
    #[error("no board was found: {0}")]
    Limit(#[from] Limit),
}

/// An endless, seeded supply of solvable boards, never the goal: see [`Solver::scrambler`].
pub struct Scrambler<'a> {
    solver: &'a Solver,
    options: Options,
    goal: Board,
    random: Random,
    distance: Option<usize>,
    /// Up to 12 cells, the number of boards at that distance, and those boards.
    layer: Option<(usize, Layer)>,
    is_uniform: bool,
    /// Above 12 cells, what draws uniformly at that distance.
    sampler: Option<UniformSampler>,
    /// What the distance counts.
    metric: Metric,
    /// The boards so far, if none may come twice.
    seen: Option<SeenBoards>,
}

impl std::fmt::Debug for Scrambler<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Scrambler").field("goal", &self.goal).finish_non_exhaustive()
    }
}

impl<'a> Scrambler<'a> {
    pub(crate) fn new(solver: &'a Solver, goal: Board, seed: u64, options: &Options) -> Self {
        let (options, random) = (options.clone(), Random::new(seed));
        let (distance, layer, is_uniform, sampler, metric, seen) = Default::default();
        Self { solver, options, goal, random, distance, layer, is_uniform, sampler, metric, seen }
    }

    /// Draws only boards that are proven to need exactly this many slides. Up to 12 cells they are
    /// uniform among such boards. From 13 to 16 they are biased, unless [`Self::uniform`] is used:
    /// far out, too few have several optimal first slides. Above 16, they are boards whose Manhattan
    /// distance is exact.
    #[must_use]
    pub fn distance(self, slides: usize) -> Self {
        Self { distance: Some(slides), layer: None, sampler: None, ..self }
    }

    /// What [`Self::distance`] counts, whatever the options say. Multi-tile moves go to any distance
    /// up to 12 cells and on 4×4, though the farthest boards are too rare to find. Elsewhere they go
    /// to at least 19 on 5×5 and 11 on 10×10. Those boards are not uniform.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, layer: None, ..self }
    }

    /// Makes every board at the distance equally likely, or else fails: see
    /// [`ScrambleError::NotUniform`].
    #[must_use]
    pub fn uniform(self) -> Self {
        Self { is_uniform: true, ..self }
    }

    /// Draws no board twice. It keeps a hash of each, and fails once those fill the solver's memory.
    #[must_use]
    pub fn unique(self) -> Self {
        Self { seen: Some(SeenBoards::default()), ..self }
    }

    /// The next board. Without [`Self::distance`], every solvable board but the goal is equally
    /// likely.
    pub fn draw(&mut self) -> Result<Board, ScrambleError> {
        let options = self.options.clone();
        let budget = options.budget();
        let Some(count) = self.seen.as_ref().map(SeenBoards::count) else {
            return self.draw_any(budget);
        };
        let is_certain = count > 0 && self.total() == Some(count);
        for _ in 0..if is_certain { 0 } else { DRAWS_PER_SEEN_BOARD * (count + 1) } {
            let board = self.draw_any(budget)?;
            if let Some(seen) = &mut self.seen
                && seen.insert(&board, &self.solver.engine.resources.memory)?
            {
                return Ok(board);
            }
            budget.check(0)?;
        }
        Err(ScrambleError::Exhausted { count, is_certain })
    }

    /// How many boards there are to draw, where that is known.
    fn total(&self) -> Option<usize> {
        let size = self.goal.size();
        match self.distance {
            Some(_) => self.layer.as_ref().map(|&(count, _)| count),
            None if size.is_line() => Some(size.cells() - 1),
            None => (3..=size.cells()).try_fold(1, usize::checked_mul).map(|boards| boards - 1),
        }
    }

    /// The next board, which may have been drawn before.
    fn draw_any(&mut self, budget: SearchBudget) -> Result<Board, ScrambleError> {
        let size = self.goal.size();
        if size.cells() == 1 || self.distance == Some(0) {
            return Err(ScrambleError::OnlyGoal);
        }
        let Some(distance) = self.distance else {
            let mut boards = std::iter::repeat_with(|| self.random.solvable_board(&self.goal));
            return boards.find(|board| *board != self.goal).ok_or(ScrambleError::OnlyGoal);
        };
        match most_slides(&self.goal) {
            _ if self.metric == Metric::Multi => self.climb_by_pushes(distance, budget),
            Some(most) if distance > most => Err(ScrambleError::TooFar { most }),
            _ if size.is_line() => self.walk_straight(distance, budget),
            _ if size.cells() <= Census::MAX_CELLS => self.pick(distance),
            _ if self.is_uniform => self.sample(distance, budget),
            _ if size.cells() > SMALL_CELLS => self.walk_straight(distance, budget),
            _ if distance <= WALK_DISTANCE => self.walk_and_check(distance, budget),
            _ => self.climb_and_descend(distance, budget),
        }
    }

    /// Draws uniformly from all the boards at a distance.
    ///
    /// The numbering of those boards is part of what a seed means. On the goal's canonical layout
    /// they go by the gap's row from the top, then by its column from the right, and then by the
    /// rank of the permutation of the tiles.
    fn pick(&mut self, distance: usize) -> Result<Board, ScrambleError> {
        let symmetry = Symmetry::new(&self.goal);
        let (count, layer) = match &mut self.layer {
            Some(known) => known,
            unknown => {
                let layout = symmetry.layout();
                let census = census_of_slides(self.solver, layout, Some(distance), &self.options)?;
                let most = census.counts.len() - 1;
                let count = *census.counts.get(distance).ok_or(ScrambleError::TooFar { most })?;
                let mut gaps = Vec::from_iter(0..layout.size.cells());
                gaps.sort_by_key(|&gap| (layout.size.locate(gap).0, Reverse(gap)));
                unknown.insert((count as usize, census.into_layer(gaps)))
            }
        };
        Ok(symmetry.board(&layer.homes(self.random.below(*count))))
    }

    /// Draws uniformly from the boards at a distance, without listing them.
    fn sample(&mut self, distance: usize, budget: SearchBudget) -> Result<Board, ScrambleError> {
        self.sampler = self.sampler.take().or_else(|| UniformSampler::new(&self.goal, distance));
        let sampler = self.sampler.as_ref().ok_or(ScrambleError::NotUniform)?;
        let target = self.solver.engine.target(&self.goal, Metric::Single);
        let board = sampler.draw(&mut self.random, &ExactSearch { target, budget })?;
        board.ok_or(ScrambleError::NotFound)
    }

    /// Draws a board that needs so many multi-tile moves.
    fn climb_by_pushes(
        &mut self,
        distance: usize,
        budget: SearchBudget,
    ) -> Result<Board, ScrambleError> {
        if self.is_uniform {
            return Err(ScrambleError::NotUniform);
        } else if most_slides(&self.goal).is_some_and(|most| distance > most)
            || self.goal.size().is_line() && distance > 1
        {
            return Err(ScrambleError::NotFound);
        }
        let search =
            ExactSearch { target: self.solver.engine.target(&self.goal, Metric::Multi), budget };
        pushes::draw(&search, distance, &mut self.random)?.ok_or(ScrambleError::NotFound)
    }

    /// The true distance of a board from the goal.
    fn measure(&self, board: &Board, budget: SearchBudget) -> Result<usize, ScrambleError> {
        let target = self.solver.engine.target(&self.goal, Metric::Single);
        let moves = ExactSearch { target, budget }.shortest(board, usize::MAX)?;
        moves.map(|moves| moves.len()).ok_or(ScrambleError::NotFound)
    }

    fn shuffled_moves(&mut self, board: &Board) -> Vec<Move> {
        let mut moves: Vec<Move> = board.legal_moves().collect();
        self.random.shuffle(&mut moves);
        moves
    }

    /// Takes random walks that never undo a slide, until one ends as far away as it is long.
    fn walk_and_check(
        &mut self,
        distance: usize,
        budget: SearchBudget,
    ) -> Result<Board, ScrambleError> {
        loop {
            let (mut board, mut back) = (self.goal.clone(), None);
            for _ in 0..distance {
                let onward =
                    self.shuffled_moves(&board).into_iter().find(|&slide| Some(slide) != back);
                back = onward.map(Move::opposite);
                onward.and_then(|slide| board.slide(slide));
            }
            if self.measure(&board, budget)? == distance {
                return Ok(board);
            }
        }
    }

    /// Exchanges tiles of a uniform board until it is far enough, then slides it back towards the
    /// goal.
    fn climb_and_descend(
        &mut self,
        distance: usize,
        budget: SearchBudget,
    ) -> Result<Board, ScrambleError> {
        let mut board = self.random.solvable_board(&self.goal);
        let (mut reached, mut failures) = (self.measure(&board, budget)?, 0);
        while reached < distance {
            let changed = self.random.similar_board(&board);
            let new_reached = self.measure(&changed, budget)?;
            failures = if new_reached > reached { 0 } else { failures + 1 };
            if new_reached >= reached {
                (board, reached) = (changed, new_reached);
            }
            if failures == MAX_FAILURES {
                return Err(ScrambleError::NotFound);
            }
        }
        for reached in (distance..reached).rev() {
            for slide in self.shuffled_moves(&board) {
                board.slide(slide);
                if self.measure(&board, budget)? == reached {
                    break;
                }
                board.slide(slide.opposite());
            }
        }
        Ok(board)
    }

    /// A walk on which every slide takes a tile further from home, which proves it shortest.
    fn walk_straight(
        &mut self,
        distance: usize,
        budget: SearchBudget,
    ) -> Result<Board, ScrambleError> {
        let (size, homes) = (self.goal.size(), self.goal.places());
        let (mut board, mut path, mut dead_ends) = (self.goal.clone(), Vec::new(), 0_u32);
        for _ in 0..SPARE_SLIDES + distance.min(SPARE_SLIDES) {
            if path.len() == distance {
                return Ok(board);
            }
            let outward = self.shuffled_moves(&board).into_iter().find(|&slide| {
                size.source(board.gap_cell(), slide).is_some_and(|cell| {
                    let home = homes[usize::from(board.cells()[cell])];
                    size.distance(board.gap_cell(), home) > size.distance(cell, home)
                })
            });
            if let Some(slide) = outward {
                board.slide(slide);
                path.push(slide);
                continue;
            }
            // At a dead end it goes back by 2, 4, 2, 8, 2, 4, 2, 16, … slides: mostly a little, and
            // now and then a long way.
            budget.check(0)?;
            dead_ends += 1;
            let keep = if size.is_line() {
                0
            } else {
                path.len().saturating_sub(2 << dead_ends.trailing_zeros())
            };
            for slide in path.drain(keep..).rev() {
                board.slide(slide.opposite());
            }
        }
        Err(ScrambleError::NotFound)
    }
}

/// A bound on the distance of any board, where one is known without a census.
fn most_slides(goal: &Board) -> Option<usize> {
    let (size, (row, column)) = (goal.size(), goal.gap());
    let (rows, columns) = (size.rows(), size.columns());
    let to_corner = row.min(rows - 1 - row) + column.min(columns - 1 - column);
    // The published results of complete searches, for a gap in the corner.
    match (rows.min(columns), rows.max(columns)) {
        (1, cells) => Some(cells - 1 - to_corner),
        (2, 7) => Some(108 + to_corner),
        (2, 8) => Some(140 + to_corner),
        (3, 5) => Some(84 + to_corner),
        (4, 4) => Some(80 + to_corner),
        _ => None,
    }
}
