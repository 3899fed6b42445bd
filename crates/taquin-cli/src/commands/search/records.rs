//! The results of searches, for programs.

use std::io::{self, Write};

use serde::Serialize;
use taquin::study::{Algorithm, Heuristic, SearchResult};
use taquin::{Notation, Puzzle, Report};

use super::Combination;
use crate::json;

/// No value of these columns can hold a comma, a quote or a line end, so none needs quoting.
pub const CSV_HEADING: &str = "board,algorithm,heuristic,weight,length,moves,shortest,expanded,\
                               generated,frontier,branching_factor,seconds,limit";

#[derive(Serialize)]
struct Record<'a> {
    algorithm: Algorithm,
    heuristic: Option<Heuristic>,
    weight: Option<f64>,
    #[serde(flatten)]
    result: Report<'a, SearchResult>,
}

impl<'a> Record<'a> {
    fn new((combination, result): &'a (Combination, SearchResult), notation: Notation) -> Self {
        let Combination { algorithm, heuristic, weight } = *combination;
        Self { algorithm, heuristic, weight, result: Report::new(result, notation) }
    }
}

pub fn write_json(
    board: &Puzzle,
    run: &(Combination, SearchResult),
    notation: Notation,
    out: &mut dyn Write,
) -> io::Result<()> {
    json::write_about(board, Record::new(run, notation), out)
}

/// The fields of the JSON, with nothing in place of null.
pub fn write_csv(
    board: &Puzzle,
    run: &(Combination, SearchResult),
    notation: Notation,
    out: &mut dyn Write,
) -> io::Result<()> {
    let fields = serde_json::to_value(Record::new(run, notation))?;
    write!(out, "{board}")?;
    for column in CSV_HEADING.split(',').skip(1) {
        match &fields[column] {
            serde_json::Value::Null => write!(out, ","),
            serde_json::Value::String(text) => write!(out, ",{text}"),
            value => write!(out, ",{value}"),
        }?;
    }
    writeln!(out)
}

/// The line of `--format length`.
pub fn length(result: &SearchResult) -> String {
    match result.length() {
        _ if !result.solvable => "-1".into(),
        Some(length) => format!("{}{length}", if result.is_shortest { "" } else { "<=" }),
        None => "unknown".into(),
    }
}
