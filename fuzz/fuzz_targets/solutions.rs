//! Any small puzzle, with walls, identical tiles or an open goal, gets the verdict and the length that
//! breadth-first search gives. The bytes pick the size, the metric, the cells and a shuffle.
#![no_main]

use std::collections::HashSet;
use std::sync::LazyLock;

use taquin::{Cell, Grid, Metric, Mode, Move, Options, Puzzle, Size, Solver};

/// A puzzle with more positions than this is passed over, so that a run tries many.
const MAX_POSITIONS: usize = 3_000;

static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::new().with_threads(1).with_cache(None));

fn puzzle_of(shape: u8, bytes: &[u8]) -> Option<Puzzle> {
    let size = Size::new(usize::from(1 + shape % 5), usize::from(1 + shape / 5 % 5)).ok()?;
    let (kinds, shuffle) = bytes.split_at_checked(size.cells())?;
    let cell = |&byte: &u8| if byte % 8 < 2 { Cell::Wall } else { u32::from(byte % 8).into() };
    let mut start = Vec::from_iter(kinds.iter().map(cell));
    start[usize::from(*shuffle.first()?) % size.cells()] = 0.into();

    let mut goal = start.clone();
    let open = Vec::from_iter((0..size.cells()).filter(|&index| start[index] != Cell::Wall));
    for (&index, &byte) in open.iter().zip(&shuffle[1..]) {
        goal.swap(index, open[usize::from(byte) % open.len()]);
    }
    for &index in open.iter().filter(|&&index| kinds[index] >= 192) {
        goal[index] = Cell::new("?")?;
    }
    Puzzle::new(&Grid::new(size, start).ok()?, &Grid::new(size, goal).ok()?.into()).ok()
}

/// The distance from the goal, if it can be reached. `Err` means too many positions.
fn distance(puzzle: &Puzzle, metric: Metric) -> Result<Option<usize>, ()> {
    let longest = if metric == Metric::Single { 1 } else { usize::MAX };
    let (mut seen, mut level) = (HashSet::from([puzzle.start()]), vec![puzzle.clone()]);
    for depth in 0.. {
        if level.iter().any(Puzzle::is_solved) {
            return Ok(Some(depth));
        } else if level.is_empty() {
            break;
        } else if seen.len() > MAX_POSITIONS {
            return Err(());
        }
        for position in std::mem::take(&mut level) {
            for slide in Move::ALL {
                let mut next = position.clone();
                let run = std::iter::from_fn(|| next.slide(slide).map(|_| next.clone()));
                level.extend(run.take(longest).filter(|next| seen.insert(next.start())));
            }
        }
    }
    Ok(None)
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&shape, bytes)) = data.split_first() else { return };
    let Some(puzzle) = puzzle_of(shape, bytes) else { return };
    let metric = if shape < 128 { Metric::Single } else { Metric::Multi };
    let Ok(expected) = distance(&puzzle, metric) else { return };
    let case = format!("{puzzle} to {} in {metric}", puzzle.goal());
    assert_eq!(puzzle.check().solvable, expected.is_some(), "{case}");
    let options = Options::new().mode(Mode::Shortest).metric(metric);
    // Some plain rectangles have no proofs in multi-tile moves.
    let Ok(answer) = SOLVER.solve_puzzle(&puzzle, &options) else { return };
    assert_eq!((answer.length(), answer.is_shortest()), (expected, expected.is_some()), "{case}");
});
