//! The plain data that several calls share.

use serde::{Deserialize, Serialize};
use taquin::{Goal, Move, Notation, Options, Size};
use tsify::{Ts, Tsify};
use wasm_bindgen::JsError;

pub type Result<T> = std::result::Result<T, JsError>;

#[derive(Serialize, Deserialize, Tsify)]
pub struct Board {
    rows: usize,
    columns: usize,
    /// In reading order, with 0 for the gap.
    cells: Vec<u16>,
}

impl From<&taquin::Board> for Board {
    fn from(board: &taquin::Board) -> Self {
        let size = board.size();
        Self { rows: size.rows(), columns: size.columns(), cells: board.cells().to_vec() }
    }
}

pub fn board(data: &Ts<Board>) -> Result<taquin::Board> {
    let Board { rows, columns, cells } = data.to_rust()?;
    Ok(taquin::Board::new(Size::new(rows, columns)?, &cells)?)
}

pub fn goal(data: &Ts<Board>) -> Result<Goal> {
    board(data).map(Goal::Board)
}

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Auto,
    Shortest,
    Human,
}

pub fn options(goal: Goal, mode: Mode) -> Options {
    Options::new().goal(goal).mode(match mode {
        Mode::Auto => taquin::Mode::Auto,
        Mode::Shortest => taquin::Mode::Shortest,
        Mode::Human => taquin::Mode::Human,
    })
}

/// A letter for each slide, naming the way the tile goes.
pub fn letters(moves: &[Move]) -> String {
    Notation::Tile.letters(moves)
}

pub fn moves(board: &taquin::Board, text: &str) -> Result<Vec<Move>> {
    Ok(Notation::Tile.read(board, text)?)
}

#[derive(Serialize, Tsify)]
pub struct Step {
    kind: String,
    tiles: Vec<u16>,
    /// The cell that each of those tiles goes to.
    targets: Vec<usize>,
    moves: String,
    text: String,
}

impl Step {
    pub fn new(step: &taquin::Step, size: Size) -> Self {
        Self {
            kind: step.kind.name().into(),
            tiles: step.tiles.clone(),
            targets: step
                .targets
                .iter()
                .map(|(row, column)| row * size.columns() + column)
                .collect(),
            moves: letters(&step.moves),
            text: step.text.clone(),
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct Hint {
    #[serde(rename = "move")]
    slide: Option<char>,
    tile: Option<u16>,
    reason: String,
    remaining: Option<usize>,
    /// Where the slide is the method's.
    step: Option<Step>,
}

impl From<&taquin::Hint> for Hint {
    fn from(hint: &taquin::Hint) -> Self {
        Self {
            slide: hint.moves.first().map(|slide| slide.letter()),
            tile: hint.tile,
            reason: hint.reason.clone(),
            remaining: hint.remaining,
            step: hint.step.as_ref().map(|step| Step::new(step, hint.board.size())),
        }
    }
}
