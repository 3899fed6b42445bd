//! `taquin solve`

use std::num::NonZeroUsize;

use clap::{Args, ValueEnum};
use serde::Serialize;
use taquin::{Answer, Move, Notation, Solver};

use super::batch::{self, Reply};
use super::check;
use crate::args::{Effort, Format, Moves, Output, positive};
use crate::console::Console;
use crate::input::Inputs;
use crate::json::{self, Rows};
use crate::status::{Outcome, Status};
use crate::text::{FAINT, GOOD, OPEN, count, legend, picture, wrap};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    effort: Effort,
    /// What kind of solution to find
    #[arg(long, value_enum, default_value_t)]
    mode: Mode,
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

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Mode {
    /// Proven shortest, up to 16 cells
    #[default]
    Auto,
    /// Proven shortest, however long it takes
    Shortest,
}

#[derive(Serialize)]
struct Report<'a> {
    board: Rows<'a>,
    solvable: bool,
    length: Option<i64>,
    #[serde(flatten)]
    solution: Option<Solution>,
    #[serde(flatten)]
    search: Option<Search>,
    #[serde(flatten)]
    all: Option<All>,
}

#[derive(Serialize)]
struct Solution {
    moves: String,
    tiles: Vec<u16>,
}

#[derive(Serialize)]
struct Search {
    shortest: bool,
    lower_bound: usize,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct All {
    solutions: Vec<String>,
    complete: bool,
}

impl Solve {
    pub fn run(&self, solver: &Solver, console: &Console) -> Outcome {
        let goal = self.effort.target.goal(self.inputs.size, console)?;
        let mut options = self.effort.options_for(goal.clone(), console);
        if self.all {
            options = options.all(self.max_solutions.get());
        }
        batch::run(
            &self.inputs,
            self.output.format,
            options,
            (solver, console),
            |board, options| {
                let answer = solver.solve(board, options).map_err(|error| error.to_string())?;
                let text = match self.output.format {
                    Format::Text if answer.is_solvable() => self.text(&answer, console),
                    Format::Text => {
                        let check = board.check(&goal).map_err(|e| e.to_string())?;
                        check::text(board, &check, console)
                    }
                    Format::Length => length(&answer),
                    Format::Json => self.json(&answer),
                };
                let status = match answer.limit() {
                    Some(_) => Status::Limit,
                    None if answer.is_solvable() => Status::Done,
                    None => Status::Negative,
                };
                Ok(Reply { text, status })
            },
        )
    }

    fn json(&self, answer: &Answer) -> String {
        // `moves` is always letters, since `tiles` has the numbers.
        let notation =
            Some(self.moves.notation()).filter(|&n| n != Notation::Numbers).unwrap_or_default();
        let letters = |moves| write(notation, answer, moves);
        json::line(&Report {
            board: Rows(answer.board()),
            solvable: answer.is_solvable(),
            length: if answer.is_solvable() { answer.length().map(|n| n as i64) } else { Some(-1) },
            solution: answer
                .moves()
                .zip(answer.tiles())
                .map(|(moves, tiles)| Solution { moves: letters(moves), tiles }),
            search: answer.lower_bound().map(|lower_bound| Search {
                shortest: answer.is_shortest(),
                lower_bound,
                nodes: answer.nodes(),
                seconds: answer.time().as_secs_f64(),
            }),
            all: self.all.then(|| All {
                solutions: answer.solutions().map(letters).collect(),
                complete: answer.is_complete(),
            }),
        })
    }

    fn text(&self, answer: &Answer, console: &Console) -> String {
        let mut lines = vec![picture(answer.board()), headline(answer, console)];
        let notation = self.moves.notation();
        match answer.moves() {
            None | Some([]) => {}
            Some(_) if self.all => {
                let solutions = count(answer.solutions().len(), "shortest solution");
                let extent = match answer.limit() {
                    _ if answer.is_complete() => "and there is no other".into(),
                    Some(limit) => format!("and there may be more: {limit}"),
                    None => "and there are more: raise --max-solutions".into(),
                };
                lines.push(format!("{solutions} ({}), {extent}", legend(notation)));
                lines.extend(answer.solutions().map(|moves| write(notation, answer, moves)));
            }
            Some(moves) => {
                if notation != Notation::Numbers {
                    lines.push(console.paint(FAINT, format_args!("Moves ({}):", legend(notation))));
                    lines.push(write(notation, answer, moves));
                }
                lines.push(console.paint(FAINT, "Tiles to push:"));
                lines.push(wrap(&write(Notation::Numbers, answer, moves)));
            }
        }
        lines.join("\n")
    }
}

fn write(notation: Notation, answer: &Answer, moves: &[Move]) -> String {
    notation.write(answer.board(), moves).expect("the solver has replayed its solutions")
}

fn length(answer: &Answer) -> String {
    match answer.length() {
        Some(length) if answer.is_shortest() => length.to_string(),
        Some(length) => format!("<={length}"),
        None if answer.is_solvable() => "unknown".into(),
        None => "-1".into(),
    }
}

fn headline(answer: &Answer, console: &Console) -> String {
    let needed = count(answer.lower_bound().unwrap_or(0), "slide");
    match answer.length() {
        Some(0) => console.paint(GOOD, "Already solved: 0 slides."),
        _ if answer.is_shortest() => {
            console.paint(GOOD, format_args!("{needed}, proven shortest."))
        }
        _ => {
            let cause = answer.limit().map(|limit| format!(": {limit}")).unwrap_or_default();
            let verdict = console.paint(OPEN, format_args!("No solution yet{cause}."));
            format!("{verdict}\nThe board can be solved, and needs at least {needed}.")
        }
    }
}
