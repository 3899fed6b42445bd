//! The results of searches, for people.

use std::io::{self, Write};

use indicatif::HumanCount;
use taquin::study::Algorithm;
use taquin::{Limit, Notation, Puzzle};

use super::Comparison;
use super::totals::{Mean, Means, Series, Totals};
use crate::console::Console;
use crate::text::{BAD, FAINT, OPEN, WIDTH, count, legend, picture, wrap, written};

const COLUMNS: [&str; 7] = ["search", "slides", "expanded", "generated", "frontier", "b*", "ms"];

type Row = [String; 7];

/// The means of some results, or the figures of a single one, which may have met a limit.
fn row(name: String, means: &Means) -> Row {
    let decimal =
        |mean: Mean, places| mean.get().map_or("-".into(), |mean| format!("{mean:.places$}"));
    let whole = |mean: Mean| {
        mean.get().map_or("-".into(), |mean| HumanCount(mean.round() as u64).to_string())
    };
    let mark = if means.is_unproven { "≤ " } else { "" };
    [
        name,
        format!("{mark}{}", decimal(means.length, usize::from(means.count > 1))),
        whole(means.expanded),
        whole(means.generated),
        whole(means.frontier),
        decimal(means.branching_factor, 2),
        decimal(means.milliseconds, 2),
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
    let rows =
        comparison.iter().map(|(combination, result)| row(combination.name(), &Means::of(result)));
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
pub fn ending(totals: &Totals, notation: Notation, console: &Console) -> String {
    let mut text = String::new();
    if totals.solvable > 1 {
        let (mut rows, mut notes) = (Vec::new(), String::new());
        for Series { combination, finished, unfinished, .. } in &totals.series {
            if *unfinished > 0 {
                let (name, boards) = (combination.name(), count(finished.count, "board"));
                notes += &format!("{name} finished {boards}, and its means are of those.\n");
            }
            rows.push(row(combination.name(), finished));
        }
        text =
            format!("Means over {} boards:\n{}\n{notes}\n", totals.solvable, table(&rows, console));
    }
    let key = format!(
        "b* is the effective branching factor. A length with ≤ is not guaranteed to be shortest. \
         Moves are {}.",
        legend(notation)
    );
    text + &console.paint(FAINT, wrap(&key, WIDTH))
}
