//! `taquin check`

use clap::Args;
use serde::Serialize;
use taquin::{Board, Options, Solver};

use super::batch::{self, Reply};
use crate::args::{Format, Output, Target};
use crate::console::Console;
use crate::input::Inputs;
use crate::json::{self, Rows};
use crate::status::{Outcome, Status};
use crate::text::{BAD, GOOD, picture, wrap};

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Report<'a> {
    board: Rows<'a>,
    solvable: bool,
    inversions: u64,
    gap_row: usize,
    reason: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    swap: Option<(u16, u16)>,
}

impl Check {
    pub fn run(&self, solver: &Solver, console: &Console) -> Outcome {
        let goal = self.target.goal(self.inputs.size, console)?;
        batch::run(
            &self.inputs,
            self.output.format,
            Options::new(),
            (solver, console),
            |board, _| {
                let check = board.check(&goal).map_err(|error| error.to_string())?;
                let taquin::Check { solvable, inversions, gap_row, ref reason, swap, .. } = check;
                let text = match self.output.format {
                    Format::Text => text(board, &check, console),
                    Format::Length => if solvable { "solvable" } else { "-1" }.into(),
                    Format::Json => json::line(&Report {
                        board: Rows(board),
                        solvable,
                        inversions,
                        gap_row,
                        reason,
                        swap,
                    }),
                };
                Ok(Reply { text, status: if solvable { Status::Done } else { Status::Negative } })
            },
        )
    }
}

pub fn text(board: &Board, check: &taquin::Check, console: &Console) -> String {
    let (style, verdict) = if check.solvable { (GOOD, "Solvable.") } else { (BAD, "Impossible.") };
    [picture(board), console.paint(style, verdict), wrap(&check.reason)].join("\n")
}
