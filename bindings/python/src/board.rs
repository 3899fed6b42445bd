//! Boards and sizes, from whatever Python has.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyIterator, PyList, PySequence, PyString, PyTuple, PyType};
use taquin::{Goal, MovesError, Notation, ReadError, Reader, Size, SizeError, Target};
use taquin_draw::{stage::MAX_SIDE, svg};

use crate::invalid;

/// A rectangle of the tiles 1…N−1 and one gap, written 0. It never changes.
///
/// It is made from nested rows, a NumPy array, or any text that the command reads. A flat list is a
/// square, unless it has a `size`, such as "2x3" or (2, 3).
#[pyclass(module = "taquin", frozen, eq, hash, sequence)]
#[derive(PartialEq, Eq, Hash)]
pub struct Board(pub taquin::Board);

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (board, *, size = None))]
    fn new(board: &Bound<PyAny>, size: Option<&Bound<PyAny>>) -> PyResult<Self> {
        read(board, size.map(read_size).transpose()?).map(Self)
    }

    /// Rows and columns.
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.0.size().rows(), self.0.size().columns())
    }

    /// The rows, as new lists.
    fn tolist(&self) -> Vec<Vec<u16>> {
        self.0.rows().map(<[u16]>::to_vec).collect()
    }

    /// The board after some moves: letters in a notation, or the tiles to push.
    #[pyo3(signature = (moves, *, notation = "tile"))]
    fn play(&self, moves: &Bound<PyAny>, notation: &str) -> PyResult<Self> {
        let (mut board, notation) = (self.0.clone(), crate::options::notation(notation)?);
        let moves = notation
            .read(&self.0, &moves_text(moves)?)
            .map_err(|error| invalid(format_args!("{error}{}", notation_advice(&error))))?;
        board.play(&moves).map_err(invalid)?;
        Ok(Self(board))
    }

    /// A letter for each slide that can be made.
    #[pyo3(signature = (*, notation = "tile"))]
    fn legal_moves(&self, notation: &str) -> PyResult<String> {
        Ok(crate::options::notation(notation)?.letters(&Vec::from_iter(self.0.legal_moves())))
    }

    /// The boards that are one slide away, in the order of `legal_moves`.
    fn neighbours(&self) -> Vec<Self> {
        self.0.neighbours().map(|(_, board)| Self(board)).collect()
    }

    /// The rows and columns between each tile and its cell in the goal, added up.
    #[pyo3(signature = (*, goal = None))]
    fn manhattan_distance(&self, goal: Option<&Bound<PyAny>>) -> PyResult<usize> {
        self.0.manhattan_distance(&read_goal(goal, self.0.size())?).map_err(invalid)
    }

    /// Whether some slides lead to the goal.
    #[pyo3(signature = (*, goal = None))]
    fn is_solvable(&self, goal: Option<&Bound<PyAny>>) -> PyResult<bool> {
        self.0.is_solvable(&read_goal(goal, self.0.size())?).map_err(invalid)
    }

    fn __len__(&self) -> usize {
        self.0.size().rows()
    }

    /// With `__len__`, this lets `numpy.array` take a board.
    fn __getitem__<'py>(&self, row: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        match row.extract::<usize>().ok().and_then(|row| self.0.rows().nth(row)) {
            Some(cells) => Ok(PyList::new(row.py(), cells)?.into_any()),
            None => self.tolist().into_pyobject(row.py())?.get_item(row),
        }
    }

    fn __contains__(&self, tile: &Bound<PyAny>) -> bool {
        integer(tile).is_some_and(|tile| (0..self.0.cells().len() as i64).contains(&tile))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.tolist().into_pyobject(py)?.try_iter()
    }

    fn __str__(&self) -> String {
        format!("{:#}", self.0)
    }

    fn __repr__(&self) -> String {
        format!("Board('{}')", self.0)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> (Bound<'py, PyType>, (Vec<Vec<u16>>,)) {
        (this.get_type(), (this.get().tolist(),))
    }

    fn _repr_svg_(&self) -> PyResult<Option<String>> {
        let puzzle =
            taquin::Puzzle::of_board(self.0.clone(), &Target::default()).map_err(invalid)?;
        picture(puzzle.size(), |out| svg::write_board(&puzzle, out))
    }
}

/// An SVG, unless the board is too large to draw.
pub fn picture(
    size: Size,
    write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>,
) -> PyResult<Option<String>> {
    let mut out = Vec::new();
    if size.rows().max(size.columns()) > MAX_SIDE {
        return Ok(None);
    }
    write(&mut out)?;
    String::from_utf8(out).map(Some).map_err(invalid)
}

fn wrong_type(expected: &str, found: &Bound<PyAny>) -> PyErr {
    let name = found.get_type().name().map_or("?".into(), |name| name.to_string());
    PyTypeError::new_err(format!("{expected}, not {name}"))
}

/// `"2x3"` or `(2, 3)`.
pub fn read_size(size: &Bound<PyAny>) -> PyResult<Size> {
    if let Ok(text) = size.cast::<PyString>() {
        return text.to_cow()?.parse().map_err(invalid);
    }
    let expected = "a size is text such as '4x4', or rows and columns";
    let sides = integers(size).ok().and_then(|sides| <[i64; 2]>::try_from(sides).ok());
    let [rows, columns] =
        sides.ok_or_else(|| wrong_type(expected, size))?.map(|n| n.max(0) as usize);
    Size::new(rows, columns).map_err(invalid)
}

/// `size` shapes a flat list, and any other board must have it.
pub fn read(source: &Bound<PyAny>, size: Option<Size>) -> PyResult<taquin::Board> {
    let board = if let Ok(board) = source.cast::<Board>() {
        board.get().0.clone()
    } else if let Ok(text) = source.cast::<PyString>() {
        reader(&text.to_cow()?, size).only().map_err(unreadable)?
    } else {
        let expected = "a board is nested rows of integers, an array or text";
        from_items(&items(source, expected, Size::MAX_CELLS)?, size)?
    };
    match size {
        Some(size) if size != board.size() => {
            Err(invalid(format_args!("the board is {}, not {size}", board.size())))
        }
        _ => Ok(board),
    }
}

/// For a call that is only about plain boards: a goal's name, or a board of some size.
pub fn read_goal(goal: Option<&Bound<PyAny>>, size: Size) -> PyResult<Goal> {
    match crate::puzzle::read_target(goal, Some(size))? {
        Target::Goal(goal) => Ok(goal),
        _ => Err(invalid("here goal is 'last', 'first', 'snail', 'snake' or a plain board")),
    }
}

pub fn reader(text: &str, size: Option<Size>) -> Reader<&[u8]> {
    size.into_iter().fold(Reader::new(text.as_bytes()), Reader::with_size)
}

/// The exception for text that is not a board, with the keyword that would help.
pub fn unreadable(error: ReadError) -> PyErr {
    let keywords: Vec<_> = error.sizes().iter().map(|size| format!("size=\"{size}\"")).collect();
    if error.found_goal() {
        invalid(format_args!("{error}: give it with goal="))
    } else if keywords.is_empty() {
        invalid(error)
    } else {
        invalid(format_args!("{error}, or give {}", keywords.join(" or ")))
    }
}

/// Why a move is illegal, with the keyword that would help.
pub fn moves_cause(error: &MovesError) -> String {
    format!("{}{}", error.message(), notation_advice(error))
}

fn notation_advice(error: &MovesError) -> String {
    error.legal_notation().map(|name| format!(" (notation=\"{name}\")")).unwrap_or_default()
}

fn from_items(rows: &[Bound<PyAny>], size: Option<Size>) -> PyResult<taquin::Board> {
    if rows.first().is_some_and(|first| integer(first).is_some()) {
        let cells = integers_in(rows)?;
        let size = size.map_or_else(|| square(cells.len()), Ok)?;
        return taquin::Board::new(size, &cells).map_err(invalid);
    }
    let (mut all, mut count) = (Vec::with_capacity(rows.len()), 0);
    for (number, row) in rows.iter().enumerate() {
        let cells = integers(row)
            .map_err(|error| within(row.py(), &format!("row {}", number + 1), error))?;
        count += cells.len();
        if count > Size::MAX_CELLS {
            return Err(invalid(SizeError::TooLarge));
        }
        all.push(cells);
    }
    taquin::Board::from_rows(&all).map_err(invalid)
}

/// The size of a flat list that was given none.
pub fn square(cells: usize) -> PyResult<Size> {
    if cells.isqrt().pow(2) != cells {
        let rows = (1..=cells.isqrt()).rfind(|&rows| cells.is_multiple_of(rows)).unwrap_or(1);
        let advice =
            format!("nest the rows, or give a size, such as size=\"{rows}x{}\"", cells / rows);
        return Err(invalid(format_args!("{cells} cells make no square: {advice}")));
    }
    Size::new(cells.isqrt(), cells.isqrt()).map_err(invalid)
}

/// The same complaint about an argument, with its place.
pub fn within(py: Python, place: &str, error: PyErr) -> PyErr {
    let message = format!("{place}: {}", error.value(py));
    match () {
        () if error.is_instance_of::<PyTypeError>(py) => PyTypeError::new_err(message),
        () if error.is_instance_of::<pyo3::exceptions::PyValueError>(py) => invalid(message),
        () => error,
    }
}

/// The items of a sequence or an array, of which a board can have only so many.
pub fn items<'py>(
    source: &Bound<'py, PyAny>,
    expected: &str,
    most: usize,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let is_plain = source.is_instance_of::<PyList>() || source.is_instance_of::<PyTuple>();
    let is_text =
        || source.is_instance_of::<PyString>() || source.is_instance_of::<pyo3::types::PyBytes>();
    let is_array = !is_plain && source.hasattr("tolist")?;
    if !is_plain && (is_text() || !is_array && source.cast::<PySequence>().is_err()) {
        return Err(wrong_type(expected, source));
    }
    if source.len().map_err(|_| wrong_type(expected, source))? > most {
        return Err(invalid(SizeError::TooLarge));
    }
    let source = if is_array { &source.call_method0("tolist")? } else { source };
    source.try_iter()?.take(most).collect()
}

fn integers(source: &Bound<PyAny>) -> PyResult<Vec<i64>> {
    integers_in(&items(source, "expected a sequence of integers", Size::MAX_CELLS)?)
}

fn integers_in(items: &[Bound<PyAny>]) -> PyResult<Vec<i64>> {
    let each = |item| {
        integer(item).ok_or_else(|| match item.is_exact_instance_of::<PyInt>() {
            true => invalid("a number is far too large to be a tile"),
            false => wrong_type("tiles are integers", item),
        })
    };
    items.iter().map(each).collect()
}

pub fn integer(item: &Bound<PyAny>) -> Option<i64> {
    // Failing to extract would build an exception, which takes longer than a small board does.
    let is_row = item.is_instance_of::<PyList>() || item.is_instance_of::<PyTuple>();
    if is_row || item.is_instance_of::<PyBool>() { None } else { item.extract().ok() }
}

/// The text of some moves on a puzzle, and its notation. A sequence names tiles wherever it can.
pub fn moves_on(
    puzzle: &taquin::Puzzle,
    moves: &Bound<PyAny>,
    notation: Notation,
) -> PyResult<(String, Notation)> {
    let text = moves_text(moves)?;
    let is_text = moves.is_instance_of::<PyString>();
    let notation = if is_text { notation } else { notation.for_list(puzzle, &text) };
    Ok((text, notation))
}

/// Text as it is, or a sequence of tiles or letters joined up.
pub fn moves_text(moves: &Bound<PyAny>) -> PyResult<String> {
    if let Ok(text) = moves.cast::<PyString>() {
        return Ok(text.to_cow()?.into());
    }
    let expected = "moves are text, or a sequence of tiles or letters";
    let word = |item: &Bound<PyAny>| match (integer(item), item.cast::<PyString>()) {
        (Some(tile), _) => Ok(format!("{tile} ")),
        (_, Ok(text)) => Ok(format!("{} ", text.to_cow()?)),
        _ => Err(wrong_type(expected, item)),
    };
    items(moves, expected, usize::MAX)?.iter().map(word).collect()
}
