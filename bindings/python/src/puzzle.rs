//! Puzzles with labels, walls, identical tiles or open goals, from whatever Python has.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use taquin::{Cell, Grid, Metric, Size, Target};
use taquin_draw::svg;

use crate::board::{self, Board, moves_on, picture, read_size, reader, unreadable, within};
use crate::invalid;

/// A start and its goal, with any labels, walls (`=`), identical tiles, and `?` in the goal. It never
/// changes.
///
/// Both are nested rows of integers and strings, or any text that the command reads. The goal may
/// also be a name, as for the command's `--goal`.
#[pyclass(module = "taquin", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Puzzle(pub taquin::Puzzle);

#[pymethods]
impl Puzzle {
    #[new]
    #[pyo3(signature = (start, goal = None, *, size = None))]
    fn new(
        start: &Bound<PyAny>,
        goal: Option<&Bound<PyAny>>,
        size: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        read(start, goal, size.map(read_size).transpose()?).map(Self)
    }

    /// Rows and columns.
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.0.size().rows(), self.0.size().columns())
    }

    /// The goal's rows, as new lists.
    #[getter]
    fn goal<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize::pythonize(py, &self.0.goal())?)
    }

    /// The rows, as new lists. A cell that is not a number is a string.
    fn tolist<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize::pythonize(py, &self.0.start())?)
    }

    /// The puzzle after some moves: letters in a notation, or the tiles to push.
    #[pyo3(signature = (moves, *, notation = "tile"))]
    fn play(&self, moves: &Bound<PyAny>, notation: &str) -> PyResult<Self> {
        let (text, notation) = moves_on(&self.0, moves, crate::options::notation(notation)?)?;
        let read = notation.read_for(Metric::Single, &self.0, &text);
        let mut puzzle = self.0.clone();
        puzzle.play(&read.map_err(invalid)?).map_err(invalid)?;
        Ok(Self(puzzle))
    }

    /// Whether every cell that the goal names is right.
    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    fn __str__(&self) -> String {
        format!("{:#}", self.0)
    }

    fn __repr__(&self) -> String {
        format!("Puzzle('{}', '{}')", self.0, self.0.goal())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyType>, Pickled<'py>)> {
        Ok((this.get_type(), (this.get().tolist(this.py())?, this.get().goal(this.py())?)))
    }

    fn _repr_svg_(&self) -> PyResult<Option<String>> {
        picture(self.0.size(), |out| svg::write_board(&self.0, out))
    }
}

/// The rows of a start and of its goal.
type Pickled<'py> = (Bound<'py, PyAny>, Bound<'py, PyAny>);

/// Whether a puzzle is no more than a `Board` and a goal that is one.
pub fn is_board(puzzle: &taquin::Puzzle) -> bool {
    puzzle.is_numbered() && puzzle.plain_goal().is_some()
}

/// A `Board` if that says it all, and else a `Puzzle`.
pub fn to_python(py: Python<'_>, puzzle: taquin::Puzzle) -> PyResult<Bound<'_, PyAny>> {
    match is_board(&puzzle) {
        true => Ok(Bound::new(py, Board(puzzle.board().clone()))?.into_any()),
        false => Ok(Bound::new(py, Puzzle(puzzle))?.into_any()),
    }
}

/// A `Puzzle`, and text with a start and a goal, have their own goals, which come before `goal`.
pub fn read(
    start: &Bound<PyAny>,
    goal: Option<&Bound<PyAny>>,
    size: Option<Size>,
) -> PyResult<taquin::Puzzle> {
    if let Ok(puzzle) = start.cast::<Puzzle>() {
        return Ok(puzzle.get().0.clone());
    }
    let board = board::read(start, size);
    let Ok(text) = start.cast::<PyString>() else {
        let target = read_target(goal, board.as_ref().map(taquin::Board::size).ok().or(size))?;
        let grid = || grid(start).filter(|grid| size.is_none_or(|size| size == grid.size()));
        return match board {
            Ok(board) => taquin::Puzzle::of_board(board, &target).map_err(invalid),
            Err(error) => taquin::Puzzle::new(&grid().ok_or(error)?, &target).map_err(invalid),
        };
    };
    let text = text.to_cow()?;
    let puzzles =
        match goal.is_some_and(|goal| goal.cast::<PyString>().is_ok_and(|goal| goal == "next")) {
            true => reader(&text, size).pairs(),
            false => reader(&text, size)
                .puzzles(read_target(goal, board.map(|board| board.size()).ok().or(size))?),
        };
    puzzles.only().map(|entry| entry.puzzle).map_err(unreadable)
}

/// A goal's name, or its cells. `size` shapes a flat one. The default is `last`.
pub fn read_target(goal: Option<&Bound<PyAny>>, size: Option<Size>) -> PyResult<Target> {
    let Some(goal) = goal else { return Ok(Target::default()) };
    if let Ok(puzzle) = goal.cast::<Puzzle>() {
        return Ok(puzzle.get().0.start().into());
    }
    let read = |size| match goal.cast::<PyString>() {
        Ok(text) => {
            let text = text.to_cow()?;
            Target::named(&text)
                .map_or_else(|| reader(&text, size).target().map_err(unreadable), Ok)
        }
        Err(_) => board::read(goal, size)
            .map(Target::from)
            .or_else(|error| grid(goal).map(Target::from).ok_or(error)),
    };
    let names =
        "goal is 'last', 'first', 'snail', 'snake', 'own', 'first-row', 'fringe' or a board";
    read(size).or_else(|error| read(None).or(Err(within(goal.py(), names, error))))
}

/// Nested rows of whole numbers, and of strings that are not numbers.
fn grid(source: &Bound<PyAny>) -> Option<Grid> {
    let cell = |item: Bound<PyAny>| match item.cast::<PyString>() {
        Ok(text) if matches!(&*text.to_cow().ok()?, "_" | "." | "" | "0") => Some(Cell::Gap),
        Ok(text) => Cell::new(&text.to_cow().ok()?).filter(|cell| !matches!(cell, Cell::Number(_))),
        Err(_) => u32::try_from(board::integer(&item)?).ok().map(Cell::from),
    };
    let row = |row: &Bound<PyAny>| {
        board::items(row, "", Size::MAX_CELLS)
            .ok()?
            .into_iter()
            .map(cell)
            .collect::<Option<Vec<_>>>()
    };
    let rows = board::items(source, "", Size::MAX_CELLS).ok()?;
    let most = Size::MAX_CELLS / rows.len().max(1);
    let rows = rows.iter().map(|each| row(each).filter(|cells: &Vec<Cell>| cells.len() <= most));
    Grid::from_rows(&rows.collect::<Option<Vec<_>>>()?).ok()
}
