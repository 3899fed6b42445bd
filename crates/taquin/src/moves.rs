//! Work on sequences of moves, as players share them.
//!
//! [`Notation::read_letters`] reads moves without a board, and [`Notation::letters_with_counts`] writes
//! them briefly. [`Puzzle::play`] applies them, and [`Solver::shorten`] looks for fewer.
//!
//! ```
//! use taquin::{Notation, Puzzle, Target, moves};
//!
//! let solution = moves::simplify(&Notation::Tile.read_letters("L2 RL U")?);
//! assert_eq!(Notation::Tile.letters_with_counts(&moves::invert(&solution)), "DR2");
//! let solved = Puzzle::solved("2x3".parse()?, &Target::default())?;
//! assert_eq!(moves::rebuild(&solved, &solution)?.to_string(), "0 1 2/4 5 3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Notation::read_letters`]: crate::Notation::read_letters
//! [`Notation::letters_with_counts`]: crate::Notation::letters_with_counts

use crate::answer::SolveError;
use crate::board::{self, IllegalMove, Move};
use crate::puzzle::Puzzle;
use crate::solver::{Options, Solver};
use crate::variant;

/// The slides that undo these.
pub fn invert(moves: &[Move]) -> Vec<Move> {
    moves.iter().rev().map(|slide| slide.opposite()).collect()
}

/// Cancels each slide against its reverse, until no two such are next to each other.
pub fn simplify(moves: &[Move]) -> Vec<Move> {
    let mut moves = moves.to_vec();
    board::simplify(&mut moves);
    moves
}

/// The scramble from which `solution` leads to the board of `end`. An error names the last slide of
/// the solution that does not fit.
pub fn rebuild(end: &Puzzle, solution: &[Move]) -> Result<Puzzle, IllegalMove> {
    let mut start = end.clone();
    match start.play(&invert(solution)) {
        Ok(_) => Ok(start),
        Err(IllegalMove { index, direction }) => {
            Err(IllegalMove { index: solution.len() - 1 - index, direction: direction.opposite() })
        }
    }
}

/// See [`Solver::shorten`].
pub(crate) fn shorten(
    solver: &Solver,
    puzzle: &Puzzle,
    moves: &[Move],
    options: &Options,
) -> Result<Vec<Move>, SolveError> {
    let mut end = puzzle.clone();
    end.play(moves)?;
    // What a puzzle calls its start is the cells as they stand now.
    let to_end = Puzzle::new(&puzzle.start(), &end.start().into())
        .expect("both have the same tiles and walls");
    let (given, answer) = (simplify(moves), variant::solve(solver, &to_end, &options.plain())?);
    let is_shorter = |found: &&[Move]| options.metric.length(found) < options.metric.length(&given);
    Ok(answer.moves().filter(is_shorter).map(Vec::from).unwrap_or(given))
}
