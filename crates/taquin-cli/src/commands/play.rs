//! `taquin play`

use std::ffi::OsString;
use std::io::IsTerminal;
use std::sync::Arc;

use clap::Args;
use taquin::{Game, Mode, Options, SolveError, Solver};

use super::check::require_solvable;
use super::scramble::{any_seed, solved_puzzle};
use crate::args::{Approach, Target};
use crate::console::Console;
use crate::input::{ReadOptions, one_puzzle, size_of};
use crate::screen;
use crate::status::{Failure, Outcome};

#[derive(Args)]
pub struct Play {
    /// The first board, typed out, in a file or in an image [default: a random one, 4x4 or of --size]
    board: Option<OsString>,
    #[command(flatten)]
    reading: ReadOptions,
    /// A number that deals the same boards as it does for `scramble`
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    approach: Approach,
}

impl Play {
    pub fn run(&self, solver: &Arc<Solver>, console: &Console) -> Outcome {
        let first = match &self.board {
            Some(board) => {
                let goals = self.target.goals(size_of(board, &self.reading, console), console)?;
                let item =
                    one_puzzle(board, &self.reading, &goals, console).map_err(Failure::invalid)?;
                require_solvable(&item, console)?;
                item.puzzle
            }
            None => solved_puzzle(self.reading.size, &self.target, console)?,
        };
        if self.approach.mode() == Mode::Human && first.plain_goal().is_none() {
            return Err(Failure::invalid(SolveError::PlainOnly("the human method")));
        }
        let options = Options::new().mode(self.approach.mode());
        let mut dealer =
            solver.puzzle_scrambler(&first, self.seed.unwrap_or_else(any_seed), &options);
        let first = if self.board.is_some() { first } else { dealer.draw()? };
        if !console.is_terminal() || !std::io::stdin().is_terminal() {
            return Err(Failure::invalid("the game needs a terminal"));
        }
        screen::play(Game::of_puzzle(first), dealer, solver, options, console)
    }
}
