//! Reading, replaying and checking puzzles, which may have labels, walls, identical tiles and open
//! goals. None of it needs a search.

use serde::{Deserialize, Serialize};
use taquin::{Cell, Metric, Notation, ReadError, Reader, Size, Target};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::{check_length, illegal, unreadable};
use crate::data::{self, Board, Result};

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

/// Slash rows as the page writes them. They are taken literally, because the lenient reader may
/// see a title or a gap in a word that someone has chosen as a label.
fn literal_grid(text: &str) -> Option<taquin::Grid> {
    let row = |row: &str| row.split([' ', ',']).map(Cell::new).collect();
    let rows: Vec<Vec<Cell>> = text.split('/').map(row).collect::<Option<_>>()?;
    let has_room_for_gap = rows.iter().flatten().any(|cell| matches!(cell, Cell::Gap | Cell::Any));
    taquin::Grid::from_rows(&rows).ok().filter(|_| rows.len() > 1 && has_room_for_gap)
}

/// Reads with the size that a flat list should take, and failing that with any.
fn read_sized<T>(
    text: &str,
    size: Size,
    read: impl Fn(Reader<&[u8]>) -> std::result::Result<T, ReadError>,
) -> std::result::Result<T, ReadError> {
    let reader = || Reader::new(text.as_bytes());
    read(reader().with_size(size)).or_else(|_| read(reader()))
}

fn target(text: &str, size: Size) -> Result<Target> {
    match Target::named(text).or_else(|| literal_grid(text).map(Target::from)) {
        Some(target) => Ok(target),
        None => read_sized(text, size, |reader| reader.target()).map_err(unreadable),
    }
}

/// Checks one label, and writes it as the library does.
#[wasm_bindgen(js_name = readLabel)]
pub fn read_label(text: &str) -> Result<String> {
    Ok(cell(text)?.to_string())
}

/// Reads the cells of a start or a goal, without the checks that need both.
#[wasm_bindgen(js_name = readGrid)]
pub fn read_grid(text: &str, rows: usize, columns: usize) -> Result<Ts<Grid>> {
    let grid = match target(text, Size::new(rows, columns)?)? {
        Target::Grid(grid) => grid,
        Target::Goal(taquin::Goal::Board(board)) => (&board).into(),
        _ => return Err(JsError::new("that is the name of a goal")),
    };
    Ok(Grid::from(&grid).into_ts()?)
}

/// Gives a start its goal, which is a name or any form of a grid.
#[wasm_bindgen(js_name = makePuzzle)]
pub fn make_puzzle(start: Ts<Grid>, goal: &str) -> Result<Ts<Puzzle>> {
    let start = grid(&start)?;
    Ok(Puzzle::from(&taquin::Puzzle::new(&start, &target(goal, start.size())?)?).into_ts()?)
}

#[derive(Serialize, Tsify)]
pub struct Reading {
    puzzle: Puzzle,
    /// Whether the text gave the goal.
    has_own_goal: bool,
}

/// Reads any form of one puzzle, which has `goal` unless the text gives it another. The page takes
/// one puzzle at a time, so two boards are a start and its goal even without titles.
#[wasm_bindgen(js_name = readPuzzle)]
pub fn read_puzzle(text: &str, goal: &str, rows: usize, columns: usize) -> Result<Ts<Reading>> {
    let size = Size::new(rows, columns)?;
    let goal = target(goal, size)?;
    let entry = read_sized(text, size, |reader| reader.puzzles(goal.clone()).only())
        .or_else(|error| read_sized(text, size, |reader| reader.pairs().only()).or(Err(error)))
        .map_err(unreadable)?;
    Ok(Reading { puzzle: (&entry.puzzle).into(), has_own_goal: entry.has_own_goal }.into_ts()?)
}

#[derive(Serialize, Tsify)]
pub struct PuzzleReplay {
    moves: String,
    is_solved: bool,
}

/// Reads any form of moves, and plays them by the puzzle's rules. More than `most` are an error.
#[wasm_bindgen(js_name = replayPuzzle)]
pub fn replay_puzzle(start: Ts<Grid>, goal: Ts<Grid>, moves: &str, most: Option<usize>) -> Result<Ts<PuzzleReplay>> {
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
