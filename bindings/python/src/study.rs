//! Textbook searches, analyses and grades. `_study.py` and `_arrays.py` give them their Python form.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use taquin::study::{Algorithm, Heuristic, Search, StudyError, Submission};
use taquin::{Move, Report, SolveError};
use taquin_draw::tree;

use crate::batch::{Batch, UNPROVEN};
use crate::board::{Board, moves_on, read};
use crate::engine::{lock, run, unfinished};
use crate::invalid;
use crate::options::{Options, named};
use crate::questions::{Fields, ask, fields};

fn failed(error: StudyError) -> PyErr {
    match error {
        StudyError::Limit(limit) => unfinished(limit, error),
        _ => invalid(error),
    }
}

/// `heuristic` is a name, or a function of a board.
#[pyfunction]
pub fn search<'py>(
    board: &Bound<'py, PyAny>,
    algorithm: &str,
    heuristic: &Bound<PyAny>,
    weight: f64,
    tree_nodes: usize,
    options: &Options,
) -> PyResult<Fields<'py>> {
    let (py, board) = (board.py(), read(board, options.size)?);
    let mut search = Search::new(named("algorithm", algorithm, Algorithm::NAMES)?);
    let (function, raised) = (heuristic.clone().unbind(), Mutex::new(None));
    // NaN ends the search, and then the function's exception is raised.
    let own = |board: &taquin::Board| {
        let value =
            Python::attach(|py| function.bind(py).call1((Board(board.clone()),))?.extract());
        value.unwrap_or_else(|error: PyErr| {
            *lock(&raised) = Some(error);
            f64::NAN
        })
    };
    search = match heuristic.cast::<PyString>() {
        Ok(name) => search.heuristic(named("heuristic", &name.to_cow()?, Heuristic::NAMES)?),
        Err(_) => search.own_heuristic(&own),
    };
    let (search, asked) =
        (search.weight(weight).record(tree_nodes), options.for_size(py, board.size())?);
    let result =
        run(py, (None, false), |solver, stop| solver.search(&board, &search, &asked.stop(stop)))?;
    lock(&raised).take().map_or(Ok(()), Err)?;
    let result = result.map_err(failed)?;
    let fields = fields(py, Report::new(&result, options.notation))?;
    if tree_nodes > 0 {
        let mut svg = Vec::new();
        tree::write_svg(algorithm, &result, options.notation, &mut svg)?;
        fields.set_item("tree_svg", String::from_utf8(svg).map_err(invalid)?)?;
    }
    Ok(fields)
}

/// Two native 32-bit integers for each board: its distance, and a bit for each optimal slide in the
/// order of `Move::ALL`.
#[pyfunction]
pub fn analyze<'py>(
    py: Python<'py>,
    batch: &Batch,
    options: &Options,
) -> PyResult<Bound<'py, PyBytes>> {
    let analyze = |solver: &taquin::Solver, board: &_, options: &_| -> Result<_, SolveError> {
        let analysis = solver.analyze(board, options)?;
        let bits = |slides: &[Move]| slides.iter().map(|&slide| 1 << slide as i32).sum();
        Ok(match (analysis.distance, analysis.optimal) {
            _ if !analysis.solvable => [-1, 0],
            (Some(distance), Some(slides)) => [distance as i32, bits(&slides)],
            _ => [UNPROVEN, 0],
        })
    };
    batch.map(py, options, analyze)?.map_err(crate::engine::failed)
}

/// A native 32-bit integer for each board: a heuristic's value, or without one the solver's lower
/// bound. It is -1 where there is none.
#[pyfunction]
pub fn estimate<'py>(
    py: Python<'py>,
    batch: &Batch,
    heuristic: Option<&str>,
    options: &Options,
) -> PyResult<Bound<'py, PyBytes>> {
    let heuristic = heuristic.map(|name| named("heuristic", name, Heuristic::NAMES)).transpose()?;
    let estimate = |solver: &taquin::Solver, board: &_, options: &_| {
        let value = match heuristic {
            Some(heuristic) => solver.estimate(board, heuristic, options)?,
            None => solver.lower_bound(board, options)?,
        };
        Ok([value.map_or(-1, |value| value as i32)])
    };
    batch.map(py, options, estimate)?.map_err(failed)
}

/// `answer` is a length, -1 or `None`, moves, or a sequence of boards.
#[pyfunction]
pub fn grade<'py>(
    board: &Bound<'py, PyAny>,
    answer: &Bound<PyAny>,
    is_path: bool,
    options: &Options,
) -> PyResult<Fields<'py>> {
    let puzzle = &options.puzzle(board)?;
    let size = Some(puzzle.size());
    let submission = match answer.extract::<Option<i64>>() {
        _ if is_path => Submission::Path(
            answer.try_iter()?.map(|each| read(&each?, size)).collect::<PyResult<_>>()?,
        ),
        Ok(None | Some(-1)) => Submission::Impossible,
        Ok(Some(length)) => {
            Submission::Length(length.try_into().map_err(|_| invalid("a length is -1 or more"))?)
        }
        Err(_) => {
            let (text, notation) = moves_on(puzzle, answer, options.notation)?;
            Submission::Moves(text, notation)
        }
    };
    let grade = ask(board.py(), puzzle, options, |solver, puzzle, options| {
        solver.grade(puzzle, &submission, options)
    })?;
    fields(board.py(), Report::new(&grade, options.notation))
}
