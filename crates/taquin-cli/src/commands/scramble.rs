//! `taquin scramble`

use std::hash::{BuildHasher, RandomState};

use clap::Args;
use serde_json::json;
use taquin::{ScrambleError, Size, Solver};

use crate::args::{Effort, Format, Output};
use crate::console::Console;
use crate::json::Rows;
use crate::status::{Failure, Outcome, Status};

#[derive(Args)]
pub struct Scramble {
    /// The size, rows first
    #[arg(long, value_name = "RxC", default_value = "4x4")]
    size: Size,
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// A number that gives the same boards on every machine and in every version
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Only boards that are proven to need exactly this many slides
    #[arg(long, value_name = "D")]
    distance: Option<usize>,
    /// Print no board twice
    #[arg(long)]
    unique: bool,
    /// With --distance, make every board at that distance equally likely, or refuse
    #[arg(long)]
    uniform: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    output: Output,
}

impl Scramble {
    pub fn run(&self, solver: &Solver, console: &Console) -> Outcome {
        let seed = self.seed.unwrap_or_else(any_seed);
        let mut scrambler =
            solver.scrambler(self.size, seed, &self.effort.options(Some(self.size), console)?)?;
        if let Some(distance) = self.distance {
            scrambler = scrambler.distance(distance);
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
                Format::Json => json!({ "board": Rows(&board) }).to_string(),
                Format::Text | Format::Length => board.to_string(),
            })?;
        }
        Ok(Status::Done)
    }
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
