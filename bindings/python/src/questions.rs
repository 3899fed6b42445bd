//! The calls about one board or size. Results are dictionaries with the command's JSON fields.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;
use taquin::{
    Answer, BuildError, CensusError, Lesson, Metric, Mode, Notation, Puzzle, Report, ScrambleError,
    SolveError, Solver,
};
use taquin_draw::film::Film;
use taquin_draw::{stage::MAX_SLIDES, svg, words};

use crate::board::{Board, moves_cause, moves_on, picture, read, read_size};
use crate::engine::{failed, run, unfinished};
use crate::invalid;
use crate::options::{Options, whole};
use crate::puzzle::to_python;

pub type Fields<'py> = Bound<'py, PyDict>;

/// The library's fields for a result. Those that it leaves out have defaults in `_results.py`.
pub fn fields<'py>(py: Python<'py>, result: impl Serialize) -> PyResult<Fields<'py>> {
    Ok(pythonize::pythonize(py, &result)?.cast_into()?)
}

/// Puts a question about a puzzle to the solver.
pub fn ask<T: Send>(
    py: Python,
    puzzle: &Puzzle,
    options: &Options,
    question: impl FnOnce(&Solver, &Puzzle, &taquin::Options) -> Result<T, SolveError> + Send,
) -> PyResult<T> {
    let (asked, how) = (options.limits(), (options.threads, puzzle.size().is_brief()));
    run(py, how, |solver, stop| question(solver, puzzle, &asked.stop(stop)))?.map_err(failed)
}

fn or_minus_one(length: Option<usize>) -> i64 {
    length.map_or(-1, |length| length as i64)
}

/// The fewest slides that put the tray in order with the gap (0) last, or -1 if no slides do.
///
/// The number is always exact, which above 16 cells can take hours, or for ever.
#[pyfunction]
pub fn sliding_puzzle(tray: &Bound<PyAny>) -> PyResult<i64> {
    let (py, board) = (tray.py(), read(tray, None)?);
    let length = run(py, (None, board.size().is_brief()), |solver, stop| {
        solver.shortest_length(&board, &taquin::Options::new().stop(stop))
    })?;
    length.map(or_minus_one).map_err(failed)
}

#[pyfunction]
pub fn solve<'py>(board: &Bound<'py, PyAny>, options: &Options) -> PyResult<Fields<'py>> {
    let (py, puzzle) = (board.py(), &options.puzzle(board)?);
    answer_fields(py, puzzle, &ask(py, puzzle, options, Solver::solve_puzzle)?, options)
}

/// The library's fields, and what an answer needs in order to print and draw itself.
pub fn answer_fields<'py>(
    py: Python<'py>,
    puzzle: &Puzzle,
    answer: &Answer,
    options: &Options,
) -> PyResult<Fields<'py>> {
    // A goal with ? has many boards, so there it is the one that the solution ends at.
    let mut end =
        puzzle.plain_goal().map_or_else(|| puzzle.clone(), |goal| puzzle.with_board(goal.clone()));
    if let (None, Some(moves)) = (puzzle.plain_goal(), answer.moves()) {
        end.play(moves).map_err(invalid)?;
    }
    let fields =
        fields(py, Report::new(answer, options.notation).with_labels(puzzle).with_solutions(true))?;
    fields.set_item(intern!(py, "board"), to_python(py, puzzle.clone())?)?;
    fields.set_item(intern!(py, "goal"), to_python(py, end)?)?;
    fields.set_item(intern!(py, "notation"), options.notation.name())?;
    fields.set_item(intern!(py, "summary"), words::verdict(answer))?;
    Ok(fields)
}

/// An animated SVG, unless the solution is too large to draw. With `by_method` it has the method's steps.
#[pyfunction]
pub fn draw(
    board: &Bound<PyAny>,
    moves: &str,
    summary: String,
    by_method: bool,
    options: &Options,
) -> PyResult<Option<String>> {
    if moves.len() > MAX_SLIDES {
        return Ok(None);
    }
    let start = &options.puzzle(board)?;
    let moves = &options.notation.read_for(Metric::Single, start, moves).map_err(invalid)?;
    let human = taquin::Options::new().mode(Mode::Human);
    let method =
        by_method.then(|| Solver::new().solve_puzzle(start, &human)).transpose().map_err(failed)?;
    // An answer that an older release pickled may have taken other steps.
    let steps = method.as_ref().filter(|method| method.moves() == Some(moves)).map(Answer::steps);
    let film = Film {
        start,
        moves,
        metric: options.metric,
        steps: steps.unwrap_or_default(),
        summary,
        speed: 1.0,
    };
    picture(start.size(), |out| svg::write(&film, out))
}

#[pyfunction]
pub fn check<'py>(board: &Bound<'py, PyAny>, options: &Options) -> PyResult<Fields<'py>> {
    let (py, puzzle) = (board.py(), options.puzzle(board)?);
    match puzzle.plain_goal().filter(|_| puzzle.is_numbered()) {
        Some(goal) => fields(py, puzzle.board().check(&goal.clone().into()).map_err(invalid)?),
        None => fields(py, puzzle.check()),
    }
}

#[pyfunction]
pub fn lower_bound(board: &Bound<PyAny>, options: &Options) -> PyResult<i64> {
    let (py, board) = (board.py(), read(board, options.size)?);
    let asked = options.for_size(py, board.size())?;
    // A search of one's own calls this millions of times, so it gets no thread to watch it.
    let bound = run(py, (None, true), |solver, _| solver.lower_bound(&board, &asked))?;
    bound.map(or_minus_one).map_err(invalid)
}

#[pyfunction]
pub fn hint<'py>(board: &Bound<'py, PyAny>, options: &Options) -> PyResult<Fields<'py>> {
    let (py, puzzle) = (board.py(), &options.puzzle(board)?);
    let hint = ask(py, puzzle, options, Solver::hint_puzzle)?;
    fields(py, Report::new(&hint, options.notation).with_labels(puzzle))
}

#[pyfunction]
pub fn review<'py>(
    board: &Bound<'py, PyAny>,
    moves: &Bound<PyAny>,
    options: &Options,
) -> PyResult<Fields<'py>> {
    let (py, puzzle) = (board.py(), &options.puzzle(board)?);
    let (text, notation) = moves_on(puzzle, moves, options.notation)?;
    let read = notation.read_for(options.metric, puzzle, &text);
    let moves = match &read {
        Ok(moves) => moves,
        Err(error) => error.legal_part().ok_or_else(|| invalid(format_args!("moves, {error}")))?,
    };
    let review = ask(py, puzzle, options, |solver, puzzle, options| {
        solver.review_puzzle(puzzle, moves, options)
    })?;
    let illegal = read.as_ref().err().and_then(|e| Some((e.illegal_move()?, moves_cause(e))));
    fields(py, Report::new(&review, options.notation).with_illegal_move(illegal))
}

#[pyfunction]
pub fn lessons(py: Python<'_>) -> PyResult<Vec<Fields<'_>>> {
    Lesson::ALL.iter().map(|lesson| fields(py, Report::new(lesson, Notation::Tile))).collect()
}

/// `repeats` is `allowed`, `never`, or `at most`, which also settles for fewer than `count` boards
/// where there are no more.
#[pyfunction]
pub fn scramble<'py>(
    size: &Bound<'py, PyAny>,
    count: &Bound<PyAny>,
    seed: &Bound<PyAny>,
    distance: Option<&Bound<PyAny>>,
    options: &Options,
    uniform: bool,
    repeats: &str,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (py, size) = (size.py(), read_size(size)?);
    let (count, seed) = (whole("count", count, 0)?, whole("seed", seed, 0)?);
    let distance = distance.map(|distance| whole("distance", distance, 0)).transpose()?;
    let solved = Puzzle::solved(size, &options.target(py, size)?).map_err(invalid)?;
    let asked = options.limits();
    let puzzles: Result<Vec<_>, _> =
        run(py, (None, count == 1 && distance.is_none()), |solver, stop| {
            let scrambler = solver.puzzle_scrambler(&solved, seed, &asked.stop(stop));
            let mut scrambler = distance
                .into_iter()
                .fold(scrambler, |all, only| all.distance(only as usize).metric(options.metric));
            if uniform {
                scrambler = scrambler.uniform();
            }
            if repeats != "allowed" {
                scrambler = scrambler.unique();
            }
            let draws = (0..count).take_while(|_| !stop.is_stopped()).map(|_| scrambler.draw());
            let is_end = |draw: &_| matches!(draw, Err(ScrambleError::Exhausted { .. }));
            draws.take_while(|draw| repeats != "at most" || !is_end(draw)).collect()
        })?;
    let puzzles = puzzles.map_err(|error| match error {
        ScrambleError::Limit(limit) => unfinished(limit, error),
        _ => invalid(error),
    })?;
    puzzles.into_iter().map(|puzzle| to_python(py, puzzle)).collect()
}

#[pyfunction]
pub fn census(size: &Bound<PyAny>, options: &Options) -> PyResult<Vec<u64>> {
    let (py, size) = (size.py(), read_size(size)?);
    let asked = options.for_size(py, size)?;
    let counts =
        run(py, (options.threads, false), |solver, stop| solver.census(size, &asked.stop(stop)))?;
    counts.map_err(census_failed)
}

fn census_failed(error: CensusError) -> PyErr {
    match error {
        CensusError::Limit(limit) => unfinished(limit, error),
        _ => invalid(error),
    }
}

#[pyfunction]
pub fn boards_at(
    size: &Bound<PyAny>,
    distance: &Bound<PyAny>,
    options: &Options,
) -> PyResult<Vec<Board>> {
    let (py, size, distance) = (size.py(), read_size(size)?, whole("distance", distance, 0)?);
    let asked = options.for_size(py, size)?;
    let boards = run(py, (options.threads, false), |solver, stop| {
        let boards = solver.boards_at(size, distance as usize, &asked.stop(stop))?;
        Ok(boards.take_while(|_| !stop.is_stopped()).map(Board).collect())
    })?;
    boards.map_err(census_failed)
}

#[pyfunction]
pub fn goal_board(size: &Bound<PyAny>, options: &Options) -> PyResult<Board> {
    let (py, size) = (size.py(), read_size(size)?);
    options.goal(py, size)?.board(size).map(Board).map_err(invalid)
}

#[pyfunction]
pub fn build_tables(size: &Bound<PyAny>, options: &Options) -> PyResult<()> {
    let (py, size) = (size.py(), read_size(size)?);
    let asked = options.for_size(py, size)?;
    let file = run(py, (options.threads, false), |solver, stop| {
        solver.build_tables(size, &asked.stop(stop))
    })?;
    file.map(drop).map_err(|error| match error {
        BuildError::Limit(limit) => unfinished(limit, error),
        BuildError::Store { .. } => pyo3::exceptions::PyOSError::new_err(error.to_string()),
        _ => invalid(error),
    })
}
