//! The results of searches, for people.

use std::io::{self, Write};

use indicatif::HumanCount;
use taquin::study::{Algorithm, SearchResult};
use taquin::{Limit, Notation, Puzzle};

use super::Comparison;
use crate::console::Console;
use crate::text::{BAD, FAINT, OPEN, WIDTH, count, legend, picture, wrap, written};

const COLUMNS: [&str; 7] = ["search", "slides", "expanded", "generated", "frontier", "b*", "ms"];

type Row = [String; 7];

/// The means of some results, or the figures of a single one, which may have met a limit.
fn row(name: String, results: &[&SearchResult]) -> Row {
    let mean = |value: &dyn Fn(&SearchResult) -> Option<f64>| {
        let values = Vec::from_iter(results.iter().filter_map(|result| value(result)));
        (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
    };
    let decimal =
        |mean: Option<f64>, places| mean.map_or("-".into(), |mean| format!("{mean:.places$}"));
    let whole = |mean: Option<f64>| {
        mean.map_or("-".into(), |mean| HumanCount(mean.round() as u64).to_string())
    };
    let length = mean(&|result| result.length().map(|length| length as f64));
    let is_proven = results.iter().all(|result| result.is_shortest || result.moves.is_none());
    [
        name,
        format!(
            "{}{}",
            if is_proven { "" } else { "≤ " },
            decimal(length, usize::from(results.len() > 1))
        ),
        whole(mean(&|result| Some(result.expanded as f64))),
        whole(mean(&|result| Some(result.generated as f64))),
        whole(mean(&|result| Some(result.frontier as f64))),
        decimal(mean(&SearchResult::branching_factor), 2),
        decimal(mean(&|result| Some(result.time.as_secs_f64() * 1e3)), 2),
    ]
}

/// The rows under their heading, with the names on the left and the numbers on the right.
fn table(rows: &[Row], console: &Console) -> String {
    let heading = COLUMNS.map(String::from);
    let widths: [usize; 7] = std::array::from_fn(|column| {
        rows.iter().chain([&heading]).map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    let line = |row: &Row| {
        let numbers =
            row.iter().zip(widths).skip(1).map(|(text, width)| format!("  {text:>width$}"));
        format!("{:1$}", row[0], widths[0]) + &numbers.collect::<String>()
    };
    Vec::from_iter([console.paint(FAINT, line(&heading))].into_iter().chain(rows.iter().map(line)))
        .join("\n")
}

/// One board's table, the limits that were met, and the shortest solution among them.
pub fn write(
    board: &Puzzle,
    comparison: &Comparison,
    notation: Notation,
    console: &Console,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{}", picture(board))?;
    if comparison.iter().any(|(_, result)| !result.solvable) {
        let verdict = console.paint(BAD, "Impossible.");
        return writeln!(out, "{verdict} No search is needed: `taquin check` says why.\n");
    }
    let rows = comparison.iter().map(|(combination, result)| row(combination.name(), &[result]));
    writeln!(out, "{}", table(&Vec::from_iter(rows), console))?;
    for (combination, result) in comparison {
        if let Some(limit) = result.limit {
            let name = combination.name();
            // A depth-first search holds nothing but its path.
            let is_depth_first =
                matches!(combination.algorithm, Algorithm::Iddfs | Algorithm::IdaStar);
            let limit = match limit {
                Limit::Memory if is_depth_first && result.generated > 0 => {
                    "its path grew too long".into()
                }
                _ => limit.to_string(),
            };
            writeln!(
                out,
                "{}",
                console.paint(OPEN, format_args!("{name} did not finish: {limit}."))
            )?;
        }
    }
    let solutions = comparison.iter().filter_map(|(_, result)| result.moves.as_deref());
    if let Some(moves @ [_, ..]) = solutions.min_by_key(|moves| moves.len()) {
        writeln!(out, "Moves: {}", written(notation, board, moves)?)?;
    }
    writeln!(out)
}

/// For several solvable boards, the table of their means. Then the key to all the tables.
pub fn ending(all: &[Comparison], notation: Notation, console: &Console) -> String {
    let solvable = Vec::from_iter(all.iter().filter(|comparison| comparison[0].1.solvable));
    let mut text = String::new();
    if let [first, _, ..] = solvable[..] {
        let (mut rows, mut notes) = (Vec::new(), String::new());
        for (index, (combination, _)) in first.iter().enumerate() {
            let results = solvable.iter().map(|comparison| &comparison[index].1);
            let finished = Vec::from_iter(results.filter(|result| result.limit.is_none()));
            if finished.len() < solvable.len() {
                let (name, boards) = (combination.name(), count(finished.len(), "board"));
                notes += &format!("{name} finished {boards}, and its means are of those.\n");
            }
            rows.push(row(combination.name(), &finished));
        }
        text =
            format!("Means over {} boards:\n{}\n{notes}\n", solvable.len(), table(&rows, console));
    }
    let key = format!(
        "b* is the effective branching factor. A length with ≤ is not guaranteed to be shortest. \
         Moves are {}.",
        legend(notation)
    );
    text + &console.paint(FAINT, wrap(&key, WIDTH))
}
