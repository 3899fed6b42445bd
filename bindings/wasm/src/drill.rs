//! Fresh positions for practising one step of the method.

use serde::{Deserialize, Serialize};
use taquin::{Goal, Mode, Move, Options, Size, Solver, StepKind};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::data::{Board, Result, Step};

#[derive(Clone, Copy, Debug, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Trick {
    Tile,
    RowEnd,
    /// The end of a row, with its two tiles in each other's cells.
    Trap,
    Column,
    Corner,
}

#[derive(Serialize, Tsify)]
pub struct Drill {
    board: Board,
    step: Step,
    /// The cells that are finished before the step, and must be again after it.
    finished: Vec<usize>,
}

/// A 4×4 board on which the method's next step is a good example of `trick`.
#[wasm_bindgen]
pub fn drill(trick: Ts<Trick>, seed: u64) -> Result<Ts<Drill>> {
    let (board, step) = find(trick.to_rust()?, seed)?;
    let (finished, step) = (finished(&board, &step), Step::new(&step, board.size()));
    Ok(Drill { board: Board::from(&board), step, finished }.into_ts()?)
}

fn find(trick: Trick, seed: u64) -> Result<(taquin::Board, taquin::Step)> {
    let (solver, options) = (Solver::new(), Options::new().mode(Mode::Human));
    let mut scrambler = solver.scrambler(Size::new(4, 4)?, seed, &options)?;
    loop {
        let mut board = match trick {
            Trick::Corner => turned_corner(seed)?,
            _ => scrambler.draw()?,
        };
        for step in solver.solve(&board, &options)?.steps() {
            if shows(trick, &board, step) {
                return Ok((board, step.clone()));
            }
            board.play(&step.moves)?;
        }
    }
}

/// The method leaves the gap in one place before the corner, so solved boards give little variety.
fn turned_corner(seed: u64) -> Result<taquin::Board> {
    let mut board = Goal::Last.board(Size::new(4, 4)?)?;
    let round = [Move::Down, Move::Right, Move::Up, Move::Left].repeat(3);
    board.play(&round[..3 + (seed % 7) as usize])?;
    Ok(board)
}

fn shows(trick: Trick, board: &taquin::Board, step: &taquin::Step) -> bool {
    let on_target = |&(row, column): &(usize, usize)| board.cells()[4 * row + column];
    let is_swapped = step.targets.iter().rev().map(on_target).eq(step.tiles.iter().copied());
    // The method cuts corners where it can. A lesson needs the ending that its words describe, in which
    // the second tile of a pair slides and then the first.
    let pushed = board.clone().play(&step.moves).unwrap_or_default();
    let is_by_the_book = pushed.iter().rev().take(2).eq(&step.tiles);
    // Before that ending, the second tile is in position first.
    let last_set = pushed.iter().rev().skip(2).find(|tile| step.tiles.contains(tile));
    let is_plain = is_by_the_book && !is_swapped && last_set == step.tiles.first();
    match (trick, step.kind, step.moves.len()) {
        (Trick::Tile, StepKind::Tile, 7..=16) => step.targets[0].1 > 0,
        (Trick::RowEnd, StepKind::RowEnd, 7..=15) => is_plain,
        (Trick::Trap, StepKind::RowEnd, _) => is_by_the_book && is_swapped,
        (Trick::Column, StepKind::Column, 7..=15) => is_plain,
        (Trick::Corner, StepKind::Corner, _) => true,
        _ => false,
    }
}

fn finished(board: &taquin::Board, step: &taquin::Step) -> Vec<usize> {
    let columns = board.size().columns();
    let first = step.targets[0].0 * columns + step.targets[0].1;
    let is_finished = |&cell: &usize| cell < first || cell % columns < step.finished_columns;
    (0..board.cells().len()).filter(is_finished).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_drill_starts_and_ends_with_its_finished_cells_in_order() {
        for trick in [Trick::Tile, Trick::RowEnd, Trick::Trap, Trick::Column, Trick::Corner] {
            for seed in 0..10 {
                let (mut board, step) = find(trick, seed).ok().unwrap();
                let finished = finished(&board, &step);
                let is_kept = |board: &taquin::Board| {
                    finished.iter().all(|&cell| usize::from(board.cells()[cell]) == cell + 1)
                };
                assert!(!finished.is_empty() && is_kept(&board), "{trick:?} {board}");
                board.play(&step.moves).unwrap();
                assert!(is_kept(&board), "{trick:?} {board}");
            }
        }
    }
}
