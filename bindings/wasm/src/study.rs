//! The textbook searches and the table of distances, for the view that draws them.
//!
//! A tree has many thousands of nodes, so these calls return flat arrays of numbers. A board in them
//! is the number whose decimal digits are its cells, which limits it to 10 cells.

use taquin::study::{Search, TreeNode};
use taquin::{Options, Size, Solver};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::data::{self, Board, Result};

thread_local! {
    /// It keeps the pattern databases from one search to the next.
    static SOLVER: Solver = Solver::new();
}

fn digits(board: &taquin::Board) -> f64 {
    board.cells().iter().fold(0.0, |number, &tile| number * 10.0 + f64::from(tile))
}

fn row(node: &TreeNode) -> [Option<f64>; 8] {
    [
        Some(digits(&node.board)),
        node.parent.map(|parent| parent as f64),
        Some(node.g as f64),
        node.h,
        node.expansion.map(|expansion| expansion as f64),
        node.threshold,
        Some(node.is_duplicate.into()),
        Some(node.is_on_solution.into()),
    ]
}

/// Runs a search until it has generated `node_limit` nodes, and records all of them.
///
/// The result starts with five numbers: solvable, length, shortest, expanded and generated. Then
/// each node has eight: board, parent, g, h, expansion, threshold, duplicate and on the solution.
/// A truth is 0 or 1, and a missing value is -1.
#[wasm_bindgen]
pub fn trace(
    board: Ts<Board>,
    algorithm: &str,
    heuristic: &str,
    weight: f64,
    node_limit: u32,
) -> Result<Vec<f64>> {
    let board = data::board(&board)?;
    let search = Search::new(algorithm.parse()?).heuristic(heuristic.parse()?).weight(weight);
    let options = Options::new().node_limit(node_limit.into());
    let result =
        SOLVER.with(|solver| solver.search(&board, &search.record(usize::MAX), &options))?;
    let totals = [
        Some(result.solvable.into()),
        result.length().map(|length| length as f64),
        Some(result.is_shortest.into()),
        Some(result.expanded as f64),
        Some(result.generated as f64),
    ];
    let numbers = totals.into_iter().chain(result.tree.iter().flat_map(row));
    Ok(numbers.map(|number| number.unwrap_or(-1.0)).collect())
}

/// All the boards whose shortest solutions have `distance` slides.
#[wasm_bindgen(js_name = boardsAt)]
pub fn boards_at(rows: usize, columns: usize, distance: usize) -> Result<Vec<f64>> {
    let size = Size::new(rows, columns)?;
    let boards = SOLVER.with(|solver| solver.boards_at(size, distance, &Options::new()))?;
    Ok(boards.map(|board| digits(&board)).collect())
}
