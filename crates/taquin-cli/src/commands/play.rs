//! `taquin play`

use std::ffi::OsString;
use std::io::IsTerminal;
use std::sync::Arc;

use clap::Args;
use taquin::{Game, Mode, Options, Size, SolveError, Solver};

use super::check::require_solvable;
use super::scramble::{any_seed, solved_puzzle};
use crate::args::{Approach, Target};
use crate::console::Console;
use crate::input::{one_puzzle, size_of};
use crate::screen;
use crate::status::{Failure, Outcome};

#[derive(Args)]
pub struct Play {
    /// The first board, typed out or in a file [default: a random one]
    board: Option<OsString>,
    /// The size, rows first [default: 4x4]
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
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
                let goals = self.target.goals(size_of(board, self.size, console), console)?;
                let item =
                    one_puzzle(board, self.size, &goals, console).map_err(Failure::invalid)?;
                require_solvable(&item, console)?;
                item.puzzle
            }
            None => solved_puzzle(self.size, &self.target, console)?,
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
