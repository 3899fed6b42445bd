//! Making, replaying and checking puzzles, which may have labels, walls, identical tiles and open
//! goals. None of it needs a search.

use serde::{Deserialize, Serialize};
use taquin::{Cell, Metric, Notation, Size};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::{check_length, illegal};
use crate::data::{self, Board, Result};
use crate::reading::target;

#[derive(Serialize, Deserialize, Tsify)]
pub struct Grid {
    rows: usize,
    columns: usize,
    /// In reading order: a label, `0` for the gap, `=` for a wall, or `?` for any tile.
    cells: Vec<String>,
}

impl From<&taquin::Grid> for Grid {
    fn from(grid: &taquin::Grid) -> Self {
        let (size, cells) = (grid.size(), grid.cells().iter().map(Cell::to_string).collect());
        Self { rows: size.rows(), columns: size.columns(), cells }
    }
}

#[derive(Serialize, Tsify)]
pub struct Puzzle {
    start: Grid,
    goal: Grid,
    /// The start, with a number of its own for each tile and wall. Answers use these numbers.
    board: Board,
    /// The label of each number.
    labels: Vec<String>,
    /// The goal by those numbers, if the puzzle is a plain board apart from its labels.
    plain_goal: Option<Board>,
}

impl From<&taquin::Puzzle> for Puzzle {
    fn from(puzzle: &taquin::Puzzle) -> Self {
        let numbers = (0..puzzle.size().cells()).map(|number| number as u16);
        Self {
            start: Grid::from(&puzzle.start()),
            goal: Grid::from(&puzzle.goal()),
            board: puzzle.board().into(),
            labels: numbers.map(|number| puzzle.label(number).to_string()).collect(),
            plain_goal: puzzle.plain_goal().map(Board::from),
        }
    }
}

fn cell(text: &str) -> Result<Cell> {
    let rule = "a label is a number, or up to 24 letters and digits that begin with a letter";
    Cell::new(text).ok_or_else(|| JsError::new(rule))
}

fn grid(data: &Ts<Grid>) -> Result<taquin::Grid> {
    let Grid { rows, columns, cells } = data.to_rust()?;
    let cells = cells.iter().map(|text| cell(text)).collect::<Result<Vec<_>>>()?;
    Ok(taquin::Grid::new(Size::new(rows, columns)?, cells)?)
}

pub fn puzzle(start: &Ts<Grid>, goal: &Ts<Grid>) -> Result<taquin::Puzzle> {
    Ok(taquin::Puzzle::new(&grid(start)?, &grid(goal)?.into())?)
}

/// Checks one label, and writes it as the library does.
#[wasm_bindgen(js_name = readLabel)]
pub fn read_label(text: &str) -> Result<String> {
    Ok(cell(text)?.to_string())
}

/// Gives a start its goal, which is a name or any form of a grid.
#[wasm_bindgen(js_name = makePuzzle)]
pub fn make_puzzle(start: Ts<Grid>, goal: &str) -> Result<Ts<Puzzle>> {
    let start = grid(&start)?;
    Ok(Puzzle::from(&taquin::Puzzle::new(&start, &target(goal, start.size())?)?).into_ts()?)
}

#[derive(Serialize, Tsify)]
pub struct PuzzleReplay {
    moves: String,
    is_solved: bool,
}

/// Reads any form of moves, and plays them by the puzzle's rules. More than `most` are an error.
#[wasm_bindgen(js_name = replayPuzzle)]
pub fn replay_puzzle(
    start: Ts<Grid>,
    goal: Ts<Grid>,
    moves: &str,
    most: Option<usize>,
) -> Result<Ts<PuzzleReplay>> {
    let mut puzzle = puzzle(&start, &goal)?;
    let moves = Notation::Tile.read_for(Metric::Single, &puzzle, moves).map_err(illegal)?;
    check_length(&moves, most)?;
    puzzle.play(&moves)?;
    Ok(PuzzleReplay { moves: data::letters(&moves), is_solved: puzzle.is_solved() }.into_ts()?)
}

/// The reason that a puzzle is impossible, or nothing if it can be solved.
#[wasm_bindgen(js_name = whyImpossible)]
pub fn why_impossible(start: Ts<Grid>, goal: Ts<Grid>) -> Result<Option<String>> {
    let check = puzzle(&start, &goal)?.check();
    Ok((!check.solvable).then_some(check.reason))
}
