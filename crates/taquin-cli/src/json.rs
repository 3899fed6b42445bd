//! Pieces of the output for programs. The library gives the fields of its results.

use std::io::{self, Write};

use serde::Serialize;
use taquin::Grid;

use crate::input::Item;

/// Writes the fields of a result after the board that it is about, and a line end.
pub fn write_about(
    board: impl Into<Grid>,
    result: impl Serialize,
    out: &mut dyn Write,
) -> io::Result<()> {
    write(&About { board: board.into(), goal: None, result }, out)
}

/// The same for a puzzle from the input, with its goal if the input gave that too.
pub fn write_about_item(
    item: &Item,
    result: impl Serialize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let goal = item.has_own_goal.then(|| item.puzzle.goal());
    write(&About { board: item.puzzle.start(), goal, result }, out)
}

#[derive(Serialize)]
struct About<T> {
    board: Grid,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Grid>,
    #[serde(flatten)]
    result: T,
}

/// Writes an object and a line end.
pub fn write(object: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}

pub fn line(object: &impl Serialize) -> String {
    serde_json::to_string(object).expect("these types have no map keys or failing fields")
}
