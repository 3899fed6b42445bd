//! `taquin analyze`

use std::io::{self, Write};

use clap::Args;
use itertools::Itertools;
use serde::{Serialize, Serializer};
use taquin::study::{Analysis, Heuristic};
use taquin::{Options, Puzzle, Report, SolveError, Solver};

use super::batch::{self, Replier};
use crate::args::{Effort, Format, Moves, Output};
use crate::console::Console;
use crate::input::{Inputs, Item};
use crate::json;
use crate::status::{Outcome, Status};
use crate::text::{BAD, GOOD, OPEN, WIDTH, count, legend, picture, push, wrap};

#[derive(Args)]
pub struct Analyze {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    output: Output,
}

/// The value of each heuristic that has one for a board.
pub struct Values(Vec<(Heuristic, usize)>);

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

#[derive(Serialize)]
struct Fields<'a> {
    #[serde(flatten)]
    analysis: Report<'a, Analysis>,
    heuristics: &'a Values,
}

impl Analyze {
    pub fn run(&self, solver: &Solver, console: &Console) -> Outcome {
        let options = self.effort.options(console);
        batch::run(
            self,
            (&self.inputs, &self.effort.target, self.output.format),
            options,
            solver,
            console,
        )
    }

    fn text(
        &self,
        puzzle: &Puzzle,
        (analysis, values): &(Analysis, Values),
        console: &Console,
    ) -> String {
        let mut lines = vec![picture(puzzle)];
        lines.push(match (analysis.distance, analysis.lower_bound) {
            (Some(distance), _) => {
                console.paint(GOOD, format_args!("Distance: {}.", count(distance, "slide")))
            }
            (None, Some(least)) => console.paint(OPEN, format_args!("Distance: at least {least}.")),
            (None, None) => console.paint(BAD, "Impossible."),
        });
        if let Some(slides @ [_, ..]) = analysis.optimal.as_deref() {
            let notation = self.moves.letters();
            let name =
                |&slide| format!("{} ({})", notation.letters(&[slide]), push(puzzle, &[slide]));
            let list = slides.iter().map(name).join(", ");
            lines.push(wrap(
                &format!("Optimal first slides, as {}: {list}.", legend(notation)),
                WIDTH,
            ));
        }
        lines.extend(
            analysis.limit.map(|limit| format!("The optimal slides are not known: {limit}.")),
        );
        let values = values.0.iter().map(|(heuristic, value)| format!("{heuristic} {value}"));
        lines.push(format!("Heuristics: {}.", values.format(", ")));
        lines.join("\n")
    }
}

impl Replier for Analyze {
    type Reply = (Analysis, Values);

    fn reply(
        &self,
        item: &Item,
        solver: &Solver,
        options: &Options,
    ) -> Result<Self::Reply, SolveError> {
        let (board, options) =
            (item.puzzle.board(), &options.clone().goal(item.plain_goal("an analysis")?));
        let analysis = solver.analyze(board, options)?;
        // The pattern databases have no value for some sizes, or may not fit the limits.
        let value =
            |&heuristic| Some((heuristic, solver.estimate(board, heuristic, options).ok()??));
        Ok((analysis, Values(Heuristic::ALL.iter().filter_map(value).collect())))
    }

    fn write(
        &self,
        item: &Item,
        reply @ (analysis, heuristics): &Self::Reply,
        console: &Console,
        out: &mut dyn Write,
    ) -> io::Result<Status> {
        match (self.output.format, analysis.distance) {
            (Format::Text, _) => writeln!(out, "{}", self.text(&item.puzzle, reply, console)),
            (Format::Length, Some(distance)) => writeln!(out, "{distance}"),
            (Format::Length, None) => {
                writeln!(out, "{}", if analysis.solvable { "unknown" } else { "-1" })
            }
            (Format::Json, _) => {
                let analysis = Report::new(analysis, self.moves.letters());
                json::write_about_item(item, Fields { analysis, heuristics }, out)
            }
        }?;
        Ok(Status::of(analysis.solvable, analysis.limit))
    }
}
