//! `taquin solve`

mod json;
mod text;

use std::borrow::Cow;
use std::error::Error;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use taquin::{Answer, Goal, Mode, Options, SolveError, Solver, Step, Stop};

use super::batch::{self, Replier};
use crate::args::{Approach, Counting, Counts, Effort, Format, Moves, Output, positive};
use crate::console::Console;
use crate::input::{Inputs, Item};
use crate::status::{Failure, Outcome, Status};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    counting: Counting,
    #[command(flatten)]
    approach: Approach,
    /// List every shortest solution
    #[arg(long)]
    all: bool,
    /// The most solutions that --all lists
    #[arg(long, value_name = "N", default_value = "10000", value_parser = positive)]
    max_solutions: NonZeroUsize,
    /// Prove one board, keeping the progress in FILE, and go on from there if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    counts: Counts,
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
        if self.checkpoint.is_some() && self.is_human() {
            return Err(Failure::invalid(
                "--checkpoint keeps a proof, so it does not go with --mode human",
            ));
        }
        let mut options = self.effort.options(console).mode(self.approach.mode());
        options = options.metric(self.counting.metric());
        if self.all {
            options = options.all(self.max_solutions.get());
        }
        if let Some(path) = &self.checkpoint {
            options = options.checkpoint(path);
        }
        batch::run(
            &Solving { args: self, solver, stop: console.stop() },
            (&self.inputs, &self.effort.target, self.output.format),
            options,
            solver,
            console,
        )
    }

    fn is_human(&self) -> bool {
        self.approach.mode() == Mode::Human
    }
}

/// On larger boards the method takes long enough for its steps to be worth printing as they come.
const STREAMED_CELLS: usize = 2_500;

struct Solving<'a> {
    args: &'a Solve,
    solver: &'a Solver,
    stop: &'a Stop,
}

enum Reply {
    Ready(Answer),
    /// The goal of a solvable plain board, whose steps are worked out as they are written.
    Later(Goal),
}

impl Solving<'_> {
    /// Passes on each step of the method, and returns the answer.
    fn each_step<'a>(
        &self,
        item: &Item,
        reply: &'a Reply,
        mut take: impl FnMut(&Step) -> io::Result<()>,
    ) -> io::Result<Cow<'a, Answer>> {
        match reply {
            Reply::Ready(answer) => {
                answer.steps().iter().try_for_each(take).map(|()| Cow::Borrowed(answer))
            }
            Reply::Later(goal) => {
                let options = Options::new().goal(goal.clone()).metric(self.args.counting.metric());
                let options = options.stop(self.stop);
                let take = |step| take(&step).map_err(Box::<dyn Error + Send + Sync>::from);
                let unboxed = |error: Box<dyn Error + Send + Sync>| {
                    error.downcast().map_or_else(io::Error::other, |error| *error)
                };
                self.solver
                    .explain(item.puzzle.board(), &options, take)
                    .map(Cow::Owned)
                    .map_err(unboxed)
            }
        }
    }
}

impl Replier for Solving<'_> {
    type Reply = Reply;

    fn objection_to_several(&self) -> Option<&'static str> {
        let objection = "--checkpoint keeps the proof of one board, but there are several";
        self.args.checkpoint.as_ref().map(|_| objection)
    }

    fn reply(
        &self,
        item @ Item { puzzle, .. }: &Item,
        solver: &Solver,
        options: &Options,
    ) -> Result<Reply, SolveError> {
        let is_long =
            self.args.is_human() && puzzle.size().cells() > STREAMED_CELLS && puzzle.is_numbered();
        if is_long
            && let Ok(goal) = item.plain_goal("the human method")
            && puzzle.board().is_solvable(&goal)?
        {
            return Ok(Reply::Later(goal));
        }
        solver.solve_puzzle(puzzle, options).map(Reply::Ready)
    }

    fn write(
        &self,
        item: &Item,
        reply: &Reply,
        console: &Console,
        out: &mut dyn Write,
    ) -> io::Result<Status> {
        let answer = match self.args.output.format {
            Format::Text => text::write(self, item, reply, console, out)?,
            Format::Json => json::write(self, item, reply, out)?,
            Format::Length => {
                let answer = self.each_step(item, reply, |_| Ok(()))?;
                match answer.length() {
                    Some(length) if answer.is_shortest() => writeln!(out, "{length}"),
                    Some(length) => writeln!(out, "<={length}"),
                    None if answer.is_solvable() => writeln!(out, "unknown"),
                    None => writeln!(out, "-1"),
                }?;
                answer
            }
        };
        Ok(Status::of(answer.is_solvable(), answer.limit()))
    }
}
