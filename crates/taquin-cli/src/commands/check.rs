//! `taquin check`

use std::io::{self, Write};

use clap::Args;
use taquin::{Options, Puzzle, PuzzleCheck, SolveError, Solver};

use super::batch::{self, Replier};
use crate::args::{Format, Output, Target};
use crate::console::Console;
use crate::input::{Inputs, Item};
use crate::json;
use crate::status::{Failure, Outcome, Status};
use crate::text::{BAD, GOOD, WIDTH, picture_with_goal, wrap};

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    output: Output,
}

/// A plain board of numbers has a count that a person can redo, and any other puzzle an argument.
#[derive(serde::Serialize)]
#[serde(untagged)]
pub enum Decision {
    Count(taquin::Check),
    Argument(PuzzleCheck),
}

impl Decision {
    pub fn new(puzzle: &Puzzle) -> Self {
        let goal = puzzle.plain_goal().filter(|_| puzzle.is_numbered());
        let count = goal.and_then(|goal| puzzle.board().check(&goal.clone().into()).ok());
        count.map_or_else(|| Self::Argument(puzzle.check()), Self::Count)
    }

    pub fn is_solvable(&self) -> bool {
        match self {
            Self::Count(check) => check.solvable,
            Self::Argument(check) => check.solvable,
        }
    }

    /// The verdict, any advice, and the reasoning as a paragraph of its own.
    pub fn text(&self, item: &Item, console: &Console) -> String {
        let paragraphs = match self {
            Self::Count(check) => [
                check.reason.strip_suffix(&check.count).unwrap_or_default().trim_end(),
                &check.count,
            ],
            Self::Argument(check) => ["", &check.reason],
        };
        let (style, verdict) =
            if self.is_solvable() { (GOOD, "Solvable.") } else { (BAD, "Impossible.") };
        let paragraphs = paragraphs.iter().filter(|words| !words.is_empty());
        let reason = Vec::from_iter(paragraphs.map(|words| wrap(words, WIDTH))).join("\n\n");
        [picture_with_goal(&item.puzzle, item.has_own_goal), console.paint(style, verdict), reason]
            .join("\n")
    }
}

impl Check {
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

impl Replier for Check {
    type Reply = Decision;

    fn reply(&self, item: &Item, _: &Solver, _: &Options) -> Result<Decision, SolveError> {
        Ok(Decision::new(&item.puzzle))
    }

    fn write(
        &self,
        item: &Item,
        decision: &Decision,
        console: &Console,
        out: &mut dyn Write,
    ) -> io::Result<Status> {
        let solvable = decision.is_solvable();
        match self.output.format {
            Format::Text => writeln!(out, "{}", decision.text(item, console)),
            Format::Length => writeln!(out, "{}", if solvable { "solvable" } else { "-1" }),
            Format::Json => json::write_about_item(item, decision, out),
        }?;
        Ok(Status::of(solvable, None))
    }
}

/// Explains an impossible puzzle and fails, for subcommands that need a solvable one.
pub fn require_solvable(item: &Item, console: &Console) -> Result<(), Failure> {
    let decision = Decision::new(&item.puzzle);
    if decision.is_solvable() {
        return Ok(());
    }
    console.print(decision.text(item, console))?;
    Err(Failure { status: Status::Negative, message: None })
}
