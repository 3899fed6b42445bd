//! Dealing, replaying and checking boards. None of it needs a table.

use serde::Serialize;
use taquin::{Move, MovesError, Notation, Options, Size, Solver};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::data::{self, Board, Result};

/// People give the page moves only in links, where there is no notation to choose.
pub fn illegal(error: MovesError) -> JsError {
    let advice = error.legal_notation().map_or(
        "",
        |_| ". A link names the way each tile goes, so exchange U with D, and L with R",
    );
    JsError::new(&format!("{error}{advice}"))
}

pub fn check_length(moves: &[Move], most: Option<usize>) -> Result<()> {
    match most.filter(|&most| moves.len() > most) {
        Some(most) => Err(JsError::new(&format!("there are more than {most} slides"))),
        None => Ok(()),
    }
}

/// A uniformly random solvable board.
#[wasm_bindgen]
pub fn scramble(rows: usize, columns: usize, seed: u64) -> Result<Ts<Board>> {
    let board =
        Solver::new().scrambler(Size::new(rows, columns)?, seed, &Options::new())?.draw()?;
    Ok(Board::from(&board).into_ts()?)
}

#[derive(Serialize, Tsify)]
pub struct Replay {
    /// After the moves.
    board: Board,
    moves: String,
    tiles: Vec<u16>,
}

/// Reads any form of moves, and plays them. More than `most` are an error.
#[wasm_bindgen]
pub fn replay(board: Ts<Board>, moves: &str, most: Option<usize>) -> Result<Ts<Replay>> {
    let mut board = data::board(&board)?;
    let moves = Notation::Tile.read(&board, moves).map_err(illegal)?;
    check_length(&moves, most)?;
    let tiles = board.play(&moves)?;
    Ok(Replay { board: Board::from(&board), moves: data::letters(&moves), tiles }.into_ts()?)
}

/// For each cell, 1 if its tile need never move again, and else 0.
#[wasm_bindgen(js_name = finishedCells)]
pub fn finished_cells(board: Ts<Board>, goal: Ts<Board>) -> Result<Vec<u8>> {
    Ok(data::board(&board)?
        .finished_cells(&data::board(&goal)?)
        .into_iter()
        .map(u8::from)
        .collect())
}

#[derive(Serialize, Tsify)]
pub struct Check {
    solvable: bool,
    inversions: u64,
    gap_row: usize,
    reason: String,
    /// The part of the reason that is about the count.
    count: String,
    swap: Option<(u16, u16)>,
    other_goals: Vec<Board>,
    /// The pairs that `inversions` counts, each as it is read.
    pairs: Vec<(u16, u16)>,
}

#[wasm_bindgen]
pub fn check(board: Ts<Board>, goal: Ts<Board>) -> Result<Ts<Check>> {
    let (board, goal) = (data::board(&board)?, data::board(&goal)?);
    let taquin::Check { solvable, inversions, gap_row, reason, count, swap, other_goals, .. } =
        board.check(&goal.clone().into())?;
    let other_goals = other_goals.iter().filter_map(|goal| goal.board(board.size()).ok());
    let other_goals = other_goals.map(|goal| Board::from(&goal)).collect();
    let pairs = pairs(&board, &goal);
    Ok(Check { solvable, inversions, gap_row, reason, count, swap, other_goals, pairs }
        .into_ts()?)
}

fn pairs(board: &taquin::Board, goal: &taquin::Board) -> Vec<(u16, u16)> {
    let mut homes = vec![0; goal.cells().len()];
    goal.cells().iter().enumerate().for_each(|(home, &tile)| homes[usize::from(tile)] = home);
    let home = |tile: u16| homes[usize::from(tile)];
    let tiles: Vec<u16> = board.cells().iter().copied().filter(|&tile| tile != 0).collect();
    let all = tiles.iter().enumerate().flat_map(|(i, &a)| tiles[i..].iter().map(move |&b| (a, b)));
    all.filter(|&(a, b)| home(a) > home(b)).collect()
}

#[cfg(test)]
mod tests {
    use taquin::Goal;

    use super::*;

    #[test]
    fn the_pairs_are_those_that_the_library_counts() {
        let solver = Solver::new();
        for (size, goal) in [("3x4", Goal::Snail), ("5x2", Goal::First), ("4x4", Goal::Last)] {
            let size = size.parse().unwrap();
            let mut scrambler = solver.scrambler(size, 1, &Options::new()).unwrap();
            for board in (0..50).map(|_| scrambler.draw().unwrap()) {
                let listed = pairs(&board, &goal.board(size).unwrap()).len();
                assert_eq!(listed as u64, board.check(&goal).unwrap().inversions);
            }
        }
    }
}
