//! `taquin read`

use std::io::{self, Write};

use clap::Args;
use taquin::{Options, SolveError, Solver};

use super::batch::{self, Replier};
use crate::args::{Format, Output, Target};
use crate::console::Console;
use crate::input::{Inputs, Item};
use crate::json;
use crate::status::{Outcome, Status};

#[derive(Args)]
pub struct Read {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    output: Output,
}

impl Read {
    pub fn run(&self, solver: &Solver, console: &Console) -> Outcome {
        batch::run(
            self,
            (&self.inputs, &self.target, self.output.format),
            Options::new(),
            solver,
            console,
        )
    }
}

impl Replier for Read {
    type Reply = ();

    const HAS_PARAGRAPHS: bool = false;

    fn reply(&self, _: &Item, _: &Solver, _: &Options) -> Result<(), SolveError> {
        Ok(())
    }

    /// A goal from the input is written so that it is read as one again.
    fn write(&self, item: &Item, (): &(), _: &Console, out: &mut dyn Write) -> io::Result<Status> {
        match self.output.format {
            Format::Json => json::write_about_item(item, (), out),
            _ if item.has_own_goal => {
                writeln!(out, "start: {}\ngoal: {}", item.puzzle, item.puzzle.goal())
            }
            _ => writeln!(out, "{}", item.puzzle),
        }?;
        Ok(Status::Done)
    }
}
