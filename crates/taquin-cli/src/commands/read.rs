//! `taquin read`

use std::io::{self, Write};

use clap::Args;
use serde::Serialize;
use taquin::{Options, Puzzle, SolveError, Solver};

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
    const TAKES_DOUBT: bool = true;

    fn reply(&self, _: &Item, _: &Solver, _: &Options) -> Result<(), SolveError> {
        Ok(())
    }

    fn write(
        &self,
        item: &Item,
        (): &(),
        console: &Console,
        out: &mut dyn Write,
    ) -> io::Result<Status> {
        match self.output.format {
            Format::Json => {
                json::write_about_item(item, Doubts { uncertain: item.uncertain() }, out)
            }
            // The goal is written so that it is read as one again.
            _ if shows_goal(item) => {
                writeln!(out, "start: {}\ngoal: {}", item.puzzle, item.puzzle.goal())
            }
            _ => writeln!(out, "{}", item.puzzle),
        }?;
        let Some(doubt) = item.doubt() else { return Ok(Status::Done) };
        console.notice(doubt);
        Ok(Status::Invalid)
    }
}

#[derive(Serialize)]
struct Doubts<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    uncertain: Option<&'a [(usize, usize)]>,
}

/// Every picture has a goal, but most have the default one, which goes without saying.
fn shows_goal(item: &Item) -> bool {
    let by_default = || Puzzle::new(&item.puzzle.start(), &taquin::Target::default());
    let is_usual_picture = item.uncertain().is_some()
        && by_default().is_ok_and(|puzzle| puzzle.goal() == item.puzzle.goal());
    item.has_own_goal && !is_usual_picture
}
