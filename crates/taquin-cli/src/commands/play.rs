//! `taquin play`

use std::ffi::OsString;
use std::io::IsTerminal;
use std::sync::Arc;

use clap::Args;
use taquin::{Game, Goal, Options, Size, Solver};

use super::check::require_solvable;
use super::scramble::any_seed;
use crate::args::{Approach, Target};
use crate::console::Console;
use crate::input::one_board;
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
        let read =
            |argument: &OsString| one_board(argument, self.size, console).map_err(Failure::invalid);
        let board = self.board.as_ref().map(read).transpose()?;
        let size = board.as_ref().map(|board| board.size()).or(self.size);
        let goal = self.target.goal(size, console)?;
        let size = match (size, &goal) {
            (Some(size), _) => size,
            (None, Goal::Board(goal)) => goal.size(),
            (None, _) => Size::new(4, 4).map_err(Failure::invalid)?,
        };
        let options = Options::new().goal(goal.clone()).mode(self.approach.mode());
        let mut dealer = solver.scrambler(size, self.seed.unwrap_or_else(any_seed), &options)?;
        let board = board.map_or_else(|| dealer.draw(), Ok)?;
        require_solvable(&board, &goal, console)?;
        if !console.is_terminal() || !std::io::stdin().is_terminal() {
            return Err(Failure::invalid("the game needs a terminal"));
        }
        screen::play(
            Game::new(board, &goal).map_err(Failure::invalid)?,
            dealer,
            solver,
            options,
            console,
        )
    }
}
