//! `taquin check`

use std::io::{self, Write};

use clap::Args;
use taquin::{Board, Goal, Options, SolveError, Solver};

use super::batch::{self, Replier};
use crate::args::{Format, Output, Target};
use crate::console::Console;
use crate::input::Inputs;
use crate::json;
use crate::status::{Failure, Outcome, Status};
use crate::text::{BAD, GOOD, WIDTH, picture, wrap};

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    output: Output,
}

impl Check {
    pub fn run(&self, solver: &Solver, console: &Console) -> Outcome {
        let checker = Checker {
            goal: self.target.goal(self.inputs.size, console)?,
            format: self.output.format,
        };
        batch::run(&checker, (&self.inputs, checker.format), Options::new(), solver, console)
    }
}

struct Checker {
    goal: Goal,
    format: Format,
}

impl Replier for Checker {
    type Reply = (Board, taquin::Check);

    fn reply(&self, board: &Board, _: &Solver, _: &Options) -> Result<Self::Reply, SolveError> {
        Ok((board.clone(), board.check(&self.goal)?))
    }

    fn write(
        &self,
        (board, check): &Self::Reply,
        console: &Console,
        out: &mut dyn Write,
    ) -> io::Result<Status> {
        let solvable = check.solvable;
        match self.format {
            Format::Text => writeln!(out, "{}", text(board, check, console)),
            Format::Length => writeln!(out, "{}", if solvable { "solvable" } else { "-1" }),
            Format::Json => json::write_about(board, check, out),
        }?;
        Ok(Status::of(solvable, None))
    }
}

/// The verdict, any advice, and the count as a paragraph of its own.
pub fn text(board: &Board, check: &taquin::Check, console: &Console) -> String {
    let advice = check.reason.strip_suffix(&check.count).unwrap_or_default().trim_end();
    verdict(board, check.solvable, &[advice, &check.count], console)
}

pub fn verdict(board: &Board, solvable: bool, paragraphs: &[&str], console: &Console) -> String {
    let (style, verdict) = if solvable { (GOOD, "Solvable.") } else { (BAD, "Impossible.") };
    let paragraphs = paragraphs.iter().filter(|words| !words.is_empty());
    let reason = Vec::from_iter(paragraphs.map(|words| wrap(words, WIDTH))).join("\n\n");
    [picture(board), console.paint(style, verdict), reason].join("\n")
}

/// Explains an impossible board and fails, for subcommands that need a solvable one.
pub fn require_solvable(board: &Board, goal: &Goal, console: &Console) -> Result<(), Failure> {
    let check = board.check(goal).map_err(Failure::invalid)?;
    if check.solvable {
        return Ok(());
    }
    console.print(text(board, &check, console))?;
    Err(Failure { status: Status::Negative, message: None })
}
