//! Boards, goals and puzzles from text.
//!
//! Plain rows and lists of cells are taken literally, which covers every link that the page writes. All other
//! text goes to the library's lenient reader, which only the full module has.

use serde::Serialize;
use taquin::{Cell, Goal, Grid, Puzzle, ReadError, Reader, Size, Target};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::data::{Board, Result};
use crate::puzzle;

/// The `cause` of the error that text which is not a board throws. The page words its advice from it.
#[derive(Serialize, Tsify)]
pub struct ReadFacts {
    /// The rows and columns of each board that the text could be.
    sizes: Vec<(usize, usize)>,
    /// Whether the text was not read at all, because that takes the full module.
    needs_full_module: bool,
}

fn thrown(message: &str, facts: ReadFacts) -> JsError {
    let error = JsError::new(message);
    if let Ok(facts) = facts.into_ts() {
        // A clone is another handle to the same JavaScript object.
        js_sys::Error::from(JsValue::from(error.clone())).set_cause(&facts.into());
    }
    error
}

/// The page shows this message only if it cannot fetch the full module.
fn unread(message: &str) -> JsError {
    thrown(message, ReadFacts { sizes: Vec::new(), needs_full_module: true })
}

/// Reads with the size that a flat list should take, and failing that with any.
fn leniently<'a, T>(
    text: &'a str,
    size: Size,
    read: impl Fn(&dyn Fn() -> Reader<&'a [u8]>) -> std::result::Result<T, ReadError>,
) -> Result<T> {
    if !cfg!(feature = "full") {
        return Err(unread("reading text in this form needs the network once"));
    }
    let reader = || Reader::new(text.as_bytes());
    read(&|| reader().with_size(size)).or_else(|_| read(&reader)).map_err(|error| {
        let sizes = error.sizes().iter().map(|size| (size.rows(), size.columns())).collect();
        let message = format!("{error}\n{}", error.excerpt());
        thrown(message.trim_end(), ReadFacts { sizes, needs_full_module: false })
    })
}

/// Rows between slashes or on lines, with a place for the gap, or a flat list of a plain board.
/// No word has a meaning here, whereas the lenient reader may see a title or a gap in one that was
/// chosen as a label.
fn literal_grid(text: &str, size: Size) -> Option<Grid> {
    let cell = |word| if word == "_" { Some(Cell::Gap) } else { Cell::new(word) };
    let words = |row| str::split(row, [' ', '\t', '\r', ',']).filter(|word| !word.is_empty());
    let row = |row| words(row).map(cell).collect();
    let rows: Vec<Vec<Cell>> = text.trim().split(['/', '\n']).map(row).collect::<Option<_>>()?;
    if let [list] = &rows[..] {
        let side = list.len().isqrt();
        let size = if list.len() == size.cells() { size } else { Size::new(side, side).ok()? };
        return Grid::new(size, list.clone()).ok().filter(|grid| plain(grid.clone()).is_some());
    }
    let has_place_for_gap = rows.iter().flatten().any(|cell| matches!(cell, Cell::Gap | Cell::Any));
    Grid::from_rows(&rows).ok().filter(|grid| grid.size().columns() > 1 && has_place_for_gap)
}

fn plain(grid: Grid) -> Option<taquin::Board> {
    match Target::from(grid) {
        Target::Goal(Goal::Board(board)) => Some(board),
        _ => None,
    }
}

fn board(text: &str, size: Size) -> Result<taquin::Board> {
    let literal = literal_grid(text, size).and_then(plain);
    literal.map_or_else(|| leniently(text, size, |reader| reader().only()), Ok)
}

/// The name of a goal, or its cells.
pub fn target(text: &str, size: Size) -> Result<Target> {
    if text.trim().is_empty() {
        return Err(JsError::new("it has no cells"));
    }
    let literal = Target::named(text).or_else(|| literal_grid(text, size).map(Target::from));
    literal.map_or_else(|| leniently(text, size, |reader| reader().target()), Ok)
}

/// Reads any form of a board. A flat list takes this size where it fits.
#[wasm_bindgen(js_name = readBoard)]
pub fn read_board(text: &str, rows: usize, columns: usize) -> Result<Ts<Board>> {
    Ok(Board::from(&board(text, Size::new(rows, columns)?)?).into_ts()?)
}

/// Reads the name of a goal, or a board of this size.
#[wasm_bindgen(js_name = readGoal)]
pub fn read_goal(text: &str, rows: usize, columns: usize) -> Result<Ts<Board>> {
    let size = Size::new(rows, columns)?;
    let goal = match Target::named(text) {
        Some(Target::Goal(goal)) => goal,
        _ => Goal::Board(board(text, size)?),
    };
    Ok(Board::from(&goal.board(size)?).into_ts()?)
}

/// Reads the cells of a start or a goal, without the checks that need both.
#[wasm_bindgen(js_name = readGrid)]
pub fn read_grid(text: &str, rows: usize, columns: usize) -> Result<Ts<puzzle::Grid>> {
    let grid = match target(text, Size::new(rows, columns)?)? {
        Target::Grid(grid) => grid,
        Target::Goal(Goal::Board(board)) => (&board).into(),
        _ => return Err(JsError::new("that is the name of a goal")),
    };
    Ok(puzzle::Grid::from(&grid).into_ts()?)
}

#[derive(Serialize, Tsify)]
pub struct Reading {
    puzzle: puzzle::Puzzle,
    /// Whether the text gave the goal.
    has_own_goal: bool,
}

/// Reads any form of one puzzle, which has `goal` unless the text gives it another. The page takes
/// one puzzle at a time, so two boards are a start and its goal even without titles.
#[wasm_bindgen(js_name = readPuzzle)]
pub fn read_puzzle(text: &str, goal: &str, rows: usize, columns: usize) -> Result<Ts<Reading>> {
    let size = Size::new(rows, columns)?;
    let goal = target(goal, size)?;
    let (puzzle, has_own_goal) =
        match literal_grid(text, size).map(|start| Puzzle::new(&start, &goal)) {
            Some(Ok(puzzle)) => (puzzle, false),
            Some(Err(error)) if !cfg!(feature = "full") => return Err(unread(&error.to_string())),
            _ => leniently(text, size, |reader| {
                let alone = reader().puzzles(goal.clone()).only();
                let entry = alone.or_else(|error| reader().pairs().only().or(Err(error)))?;
                Ok((entry.puzzle, entry.has_own_goal))
            })?,
        };
    Ok(Reading { puzzle: (&puzzle).into(), has_own_goal }.into_ts()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_literal_board_is_the_one_that_the_lenient_reader_sees() {
        let literal_board = |text| literal_grid(text, Size::new(4, 4).unwrap()).and_then(plain);
        for text in [
            "4,1,3/7,2,5/0,8,6",
            " 4 1 3\n 7 2 5\n _ 8 6\n",
            "1, 2/3, 0",
            "3 2 1 0",
            "1\t2\r\n3\t0",
            "3 2\n1 0\n4 5",
        ] {
            assert_eq!(literal_board(text), Some(text.parse().unwrap()), "{text}");
        }
        for text in ["1 2 3 4 5 0", "2\n1 2\n3 0", "1 2/3 4", "1 2/3 x", "1 2 3 0\n1 2 0 3"] {
            assert_eq!(literal_board(text), None, "{text}");
        }
    }
}
