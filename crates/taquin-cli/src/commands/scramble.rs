//! `taquin scramble`

use std::hash::{BuildHasher, RandomState};

use clap::Args;
use serde_json::json;
use taquin::{Goal, Puzzle, ScrambleError, Size, Solver};

use crate::args::{Counting, Effort, Format, Output, Target};
use crate::console::Console;
use crate::status::{Failure, Outcome, Status};

#[derive(Args)]
pub struct Scramble {
    /// The size, rows first [default: that of the goal, or 4x4]
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// A number that gives the same boards on every machine and in every version
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Only boards that are proven to need exactly this many slides, or moves of --metric
    #[arg(long, value_name = "D")]
    distance: Option<usize>,
    /// Print no board twice
    #[arg(long)]
    unique: bool,
    /// With --distance, make every board at that distance equally likely, or refuse
    #[arg(long)]
    uniform: bool,
    #[command(flatten)]
    counting: Counting,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    output: Output,
}

impl Scramble {
    pub fn run(&self, solver: &Solver, console: &Console) -> Outcome {
        let seed = self.seed.unwrap_or_else(any_seed);
        let solved = solved_puzzle(self.size, &self.effort.target, console)?;
        let mut scrambler = solver.puzzle_scrambler(&solved, seed, &self.effort.options(console));
        if let Some(distance) = self.distance {
            scrambler = scrambler.distance(distance).metric(self.counting.metric());
        }
        if self.unique {
            scrambler = scrambler.unique();
        }
        if self.uniform {
            scrambler = scrambler.uniform();
        }
        for _ in (0..self.count).take_while(|_| !console.stop().is_stopped()) {
            let board = scrambler.draw()?;
            console.print(match self.output.format {
                Format::Json => json!({ "board": board.start() }).to_string(),
                Format::Text | Format::Length => board.to_string(),
            })?;
        }
        Ok(Status::Done)
    }
}

/// The puzzle that is at its goal. Its size is that which was asked for, or the goal's, or 4×4.
pub fn solved_puzzle(
    size: Option<Size>,
    target: &Target,
    console: &Console,
) -> Result<Puzzle, Failure> {
    let target = target.given(size, console)?;
    let size = match (size, &target) {
        (Some(size), _) => size,
        (None, taquin::Target::Goal(Goal::Board(goal))) => goal.size(),
        (None, taquin::Target::Grid(goal)) => goal.size(),
        (None, _) => Size::new(4, 4).map_err(Failure::invalid)?,
    };
    Puzzle::solved(size, &target).map_err(Failure::invalid)
}

pub fn any_seed() -> u64 {
    RandomState::new().hash_one(0)
}

impl From<ScrambleError> for Failure {
    fn from(error: ScrambleError) -> Self {
        match error {
            ScrambleError::Limit(_)
            | ScrambleError::NotFound
            | ScrambleError::Exhausted { is_certain: false, .. } => Self::limit(error),
            _ => Self::invalid(error),
        }
    }
}
