//! `taquin solve`

mod json;
mod text;

use std::io::{self, Write};
use std::num::NonZeroUsize;

use clap::Args;
use taquin::{Answer, Board, Goal, Mode, Options, SolveError, Solver};
pub use text::verdict;

use super::batch::{self, Replier};
use crate::args::{Approach, Effort, Format, Moves, Output, positive};
use crate::console::Console;
use crate::input::Inputs;
use crate::status::{Failure, Outcome, Status};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    approach: Approach,
    /// List every shortest solution
    #[arg(long)]
    all: bool,
    /// The most solutions that --all lists
    #[arg(long, value_name = "N", default_value = "10000", value_parser = positive)]
    max_solutions: NonZeroUsize,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    output: Output,
}

impl Solve {
    pub fn run(&self, solver: &Solver, console: &Console) -> Outcome {
        if self.all && self.is_human() {
            return Err(Failure::invalid(
                "--all lists shortest solutions, so it does not go with --mode human",
            ));
        }
        let goal = self.effort.target.goal(self.inputs.size, console)?;
        let mut options = self.effort.options_for(goal.clone(), console).mode(self.approach.mode());
        if self.all {
            options = options.all(self.max_solutions.get());
        }
        batch::run(
            &Solving { args: self, goal },
            (&self.inputs, self.output.format),
            options,
            solver,
            console,
        )
    }

    fn is_human(&self) -> bool {
        self.approach.mode() == Mode::Human
    }
}

struct Solving<'a> {
    args: &'a Solve,
    goal: Goal,
}

impl Replier for Solving<'_> {
    type Reply = Answer;

    fn reply(
        &self,
        board: &Board,
        solver: &Solver,
        options: &Options,
    ) -> Result<(Answer, Status), SolveError> {
        let answer = solver.solve(board, options)?;
        let status = Status::of(answer.is_solvable(), answer.limit());
        Ok((answer, status))
    }

    fn write(&self, answer: &Answer, console: &Console, out: &mut dyn Write) -> io::Result<()> {
        match (self.args.output.format, answer.length()) {
            (Format::Text, _) => text::write(self, answer, console, out),
            (Format::Json, _) => json::write(self.args, answer, out),
            (Format::Length, Some(length)) if answer.is_shortest() => writeln!(out, "{length}"),
            (Format::Length, Some(length)) => writeln!(out, "<={length}"),
            (Format::Length, None) if answer.is_solvable() => writeln!(out, "unknown"),
            (Format::Length, None) => writeln!(out, "-1"),
        }
    }
}

/// The tiles that legal `moves` push, without a list of them.
fn pushed(board: &Board, moves: &[taquin::Move]) -> impl Iterator<Item = u16> {
    let mut board = board.clone();
    moves.iter().filter_map(move |&slide| board.slide(slide))
}
