//! The calls behind `taquin.moves`.

use pyo3::prelude::*;
use taquin::{Move, Puzzle, moves};

use crate::board::{moves_on, moves_text, read_size};
use crate::invalid;
use crate::options::Options;
use crate::puzzle::to_python;
use crate::questions::ask;

fn letters(given: &Bound<PyAny>, options: &Options) -> PyResult<Vec<Move>> {
    options
        .notation
        .read_letters(&moves_text(given)?)
        .map_err(|error| invalid(format_args!("moves, {error}")))
}

fn on_board(
    board: &Bound<PyAny>,
    given: &Bound<PyAny>,
    options: &Options,
) -> PyResult<(Puzzle, Vec<Move>)> {
    let puzzle = options.puzzle(board)?;
    let (text, notation) = moves_on(&puzzle, given, options.notation)?;
    let read = notation.read_for(options.metric, &puzzle, &text);
    Ok((puzzle, read.map_err(|error| invalid(format_args!("moves, {error}")))?))
}

#[pyfunction]
pub fn invert_moves(given: &Bound<PyAny>, options: &Options) -> PyResult<String> {
    Ok(options.notation.letters(&moves::invert(&letters(given, options)?)))
}

#[pyfunction]
pub fn simplify_moves(given: &Bound<PyAny>, options: &Options) -> PyResult<String> {
    Ok(options.notation.letters(&moves::simplify(&letters(given, options)?)))
}

#[pyfunction]
pub fn moves_with_counts(given: &Bound<PyAny>, options: &Options) -> PyResult<String> {
    Ok(options.notation.letters_with_counts(&letters(given, options)?))
}

#[pyfunction]
pub fn apply_moves<'py>(
    board: &Bound<'py, PyAny>,
    given: &Bound<PyAny>,
    options: &Options,
) -> PyResult<Bound<'py, PyAny>> {
    let (mut puzzle, moves) = on_board(board, given, options)?;
    puzzle.play(&moves).map_err(invalid)?;
    to_python(board.py(), puzzle)
}

#[pyfunction]
pub fn shorten_moves(
    board: &Bound<PyAny>,
    given: &Bound<PyAny>,
    options: &Options,
) -> PyResult<String> {
    let (puzzle, moves) = on_board(board, given, options)?;
    let shorter = ask(board.py(), &puzzle, options, |solver, puzzle, options| {
        solver.shorten(puzzle, &moves, options)
    })?;
    Ok(options.notation.letters(&shorter))
}

#[pyfunction]
pub fn rebuild_scramble<'py>(
    size: &Bound<'py, PyAny>,
    given: &Bound<PyAny>,
    options: &Options,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, size) = (size.py(), read_size(size)?);
    let solved = Puzzle::solved(size, &options.target(py, size)?).map_err(invalid)?;
    let start = moves::rebuild(&solved, &letters(given, options)?);
    to_python(
        py,
        start
            .map_err(|error| invalid(format_args!("these moves solve no {size} board: {error}")))?,
    )
}
