//! `taquin hint`

use std::io::{self, Write};

use clap::Args;
use taquin::{Notation, Options, Report, SolveError, Solver};

use super::batch::{self, Replier};
use super::check;
use crate::args::{Approach, Counting, Effort, Format, Moves, Output};
use crate::console::Console;
use crate::input::{Inputs, Item};
use crate::json;
use crate::status::{Outcome, Status};
use crate::teaching::plan;
use crate::text::{FAINT, GOOD, WIDTH, instruction, picture_with_goal, wrap};

#[derive(Args)]
pub struct Hint {
    #[command(flatten)]
    inputs: Inputs,
    /// With a slide of the human method, also give the plan that it is part of
    #[arg(long)]
    plan: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    counting: Counting,
    #[command(flatten)]
    approach: Approach,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    output: Output,
}

impl Hint {
    pub fn run(&self, solver: &Solver, console: &Console) -> Outcome {
        let options = self.effort.options(console).mode(self.approach.mode());
        let options = options.metric(self.counting.metric());
        batch::run(
            self,
            (&self.inputs, &self.effort.target, self.output.format),
            options,
            solver,
            console,
        )
    }
}

impl Replier for Hint {
    type Reply = taquin::Hint;

    fn reply(
        &self,
        item: &Item,
        solver: &Solver,
        options: &Options,
    ) -> Result<Self::Reply, SolveError> {
        solver.hint_puzzle(&item.puzzle, options)
    }

    fn write(
        &self,
        item @ Item { puzzle, .. }: &Item,
        hint: &taquin::Hint,
        console: &Console,
        out: &mut dyn Write,
    ) -> io::Result<Status> {
        let taquin::Hint { solvable, ref reason, remaining, .. } = *hint;
        let notation = self.moves.notation();
        match self.output.format {
            Format::Json => {
                json::write_about_item(item, Report::new(hint, notation).with_labels(puzzle), out)
            }
            Format::Length if !solvable => writeln!(out, "-1"),
            Format::Length => {
                writeln!(out, "{}", remaining.map_or("unknown".into(), |slides| slides.to_string()))
            }
            Format::Text if !solvable => {
                writeln!(out, "{}", check::Decision::new(puzzle).text(item, console))
            }
            Format::Text => {
                writeln!(out, "{}", picture_with_goal(puzzle, item.has_own_goal))?;
                if let Some(instruction) = instruction(puzzle, hint) {
                    let letters = notation.letters(&hint.moves);
                    let subject = if notation == Notation::Gap { "the gap" } else { "the tile" };
                    writeln!(
                        out,
                        "{} ({letters}, the way {subject} goes)",
                        console.paint(GOOD, instruction)
                    )?;
                }
                if let Some(limit) = hint.limit.filter(|_| hint.step.is_some()) {
                    writeln!(out, "This is the row-by-row method's slide, as {limit}.")?;
                }
                writeln!(out, "{}", wrap(reason, WIDTH))?;
                match &hint.step {
                    Some(step) if self.plan => writeln!(out, "\n{}", plan(step)),
                    Some(_) => {
                        writeln!(out, "{}", console.paint(FAINT, "Add --plan for the larger plan."))
                    }
                    None => Ok(()),
                }
            }
        }?;
        Ok(Status::of(solvable, hint.limit))
    }
}
