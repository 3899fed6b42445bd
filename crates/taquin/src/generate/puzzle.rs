//! Random puzzles for any goal. As with boards, a seed gives the same ones for ever.

use super::scramble::{DRAWS_PER_SEEN_BOARD, ScrambleError, Scrambler};
use super::seen::SeenBoards;
use crate::answer::SolveError;
use crate::board::{Metric, Random};
use crate::limits::SearchBudget;
use crate::puzzle::Puzzle;
use crate::solver::{Mode, Options, Solver};
use crate::variant::{shuffle, solve};

/// If so many draws are all solved, nothing else can be reached, or next to nothing.
const MAX_SOLVED_DRAWS: usize = 200;

/// A walk that has not come to the distance after this many slides for each of its own is given up.
const MAX_SLIDES_PER_DISTANCE: usize = 50;

/// A puzzle that is farther from its goal could not be proven so.
const MAX_DISTANCE: usize = 2_000;

/// An endless, seeded supply of solvable puzzles, never solved: see [`Solver::puzzle_scrambler`].
#[derive(Debug)]
pub struct PuzzleScrambler<'a> {
    solver: &'a Solver,
    solved: Puzzle,
    /// For a plain board under any labels.
    plain: Option<Scrambler<'a>>,
    options: Options,
    random: Random,
    distance: Option<usize>,
    is_uniform: bool,
    seen: Option<SeenBoards>,
}

impl<'a> PuzzleScrambler<'a> {
    pub(crate) fn new(solver: &'a Solver, puzzle: &Puzzle, seed: u64, options: &Options) -> Self {
        let plain =
            puzzle.plain_goal().map(|goal| Scrambler::new(solver, goal.clone(), seed, options));
        let options = options.plain().mode(Mode::Shortest).metric(Metric::Single);
        let (solved, random, (distance, is_uniform, seen)) =
            (puzzle.clone(), Random::new(seed), Default::default());
        Self { solver, solved, plain, options, random, distance, is_uniform, seen }
    }

    /// Draws only puzzles that are proven to need exactly this many slides. Unless they are plain
    /// boards, they come from random walks, and are not uniform.
    #[must_use]
    pub fn distance(self, slides: usize) -> Self {
        Self {
            plain: self.plain.map(|plain| plain.distance(slides)),
            distance: Some(slides),
            ..self
        }
    }

    /// See [`Scrambler::metric`].
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self {
            plain: self.plain.map(|plain| plain.metric(metric)),
            options: self.options.metric(metric),
            ..self
        }
    }

    /// See [`Scrambler::uniform`]. With a distance, only plain boards can be that.
    #[must_use]
    pub fn uniform(self) -> Self {
        Self { plain: self.plain.map(Scrambler::uniform), is_uniform: true, ..self }
    }

    /// Draws no puzzle twice.
    #[must_use]
    pub fn unique(self) -> Self {
        Self { plain: self.plain.map(Scrambler::unique), seen: Some(SeenBoards::default()), ..self }
    }

    /// The next puzzle. Without a distance, every position that can be reached is equally likely,
    /// apart from the solved ones.
    pub fn draw(&mut self) -> Result<Puzzle, ScrambleError> {
        if let Some(plain) = &mut self.plain {
            return Ok(self.solved.with_board(plain.draw()?));
        }
        let count = self.seen.as_ref().map_or(0, SeenBoards::count);
        let options = self.options.clone();
        let budget = options.budget();
        for _ in 0..DRAWS_PER_SEEN_BOARD * (count + 1) {
            budget.check(0)?;
            let puzzle = self.draw_any(budget)?;
            let Some(seen) = &mut self.seen else { return Ok(puzzle) };
            if seen.insert(puzzle.start(), &self.solver.engine.resources.memory)? {
                return Ok(puzzle);
            }
        }
        Err(ScrambleError::Exhausted { count, is_certain: false })
    }

    fn draw_any(&mut self, budget: SearchBudget) -> Result<Puzzle, ScrambleError> {
        match self.distance {
            Some(0) => Err(ScrambleError::OnlyGoal),
            Some(_) if self.is_uniform => Err(ScrambleError::NotUniform),
            Some(distance) if distance > MAX_DISTANCE => Err(ScrambleError::NotFound),
            Some(distance) => self.walk(distance, budget),
            None => {
                let mut draws =
                    (0..MAX_SOLVED_DRAWS).map(|_| shuffle(&self.solved, &mut self.random));
                draws.find(|puzzle| !puzzle.is_solved()).ok_or(ScrambleError::OnlyGoal)
            }
        }
    }

    /// Walks at random until it is that far from the goal. A slide changes the distance by at most
    /// one in either metric, so it only has to be measured again after as many slides as it was short.
    fn walk(&mut self, distance: usize, budget: SearchBudget) -> Result<Puzzle, ScrambleError> {
        let (options, mut puzzle) = (self.options.clone(), self.solved.clone());
        let (mut back, mut due) = (None, distance);
        for made in 1..=distance.saturating_mul(MAX_SLIDES_PER_DISTANCE) {
            budget.check(0)?;
            let onward = Vec::from_iter(puzzle.legal_moves().filter(|&slide| Some(slide) != back));
            let slide = onward.get(self.random.below(onward.len().max(1))).copied().or(back);
            back = slide.and_then(|slide| puzzle.slide(slide).map(|_| slide.opposite()));
            if made == due {
                let options =
                    budget.time_left().into_iter().fold(options.clone(), Options::time_limit);
                let answer = solve(self.solver, &puzzle, &options);
                match answer.and_then(|answer| Ok(answer.proven_length()?)) {
                    Ok(Some(reached)) if reached < distance => due += distance - reached,
                    Ok(Some(reached)) if reached == distance => return Ok(puzzle),
                    Err(SolveError::Limit(limit)) => return Err(limit.into()),
                    _ => break,
                }
            }
        }
        Err(ScrambleError::NotFound)
    }
}
