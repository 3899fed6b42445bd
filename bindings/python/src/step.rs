//! A slide on each board of a NumPy array, in place.

use numpy::{Element, PyArray2, PyArrayMethods, PyReadonlyArray1, PyUntypedArrayMethods};
use pyo3::prelude::*;
use taquin::{Board, Size};

use crate::board::read_size;
use crate::invalid;

/// `boards` has a row of cells for each board, of any unsigned type. `moves` has an index into
/// `UDLR` for each. Returns whether each slide was legal.
#[pyfunction]
pub fn step<'py>(
    boards: &Bound<'py, PyAny>,
    size: &Bound<PyAny>,
    moves: PyReadonlyArray1<u8>,
) -> PyResult<Bound<'py, numpy::PyArray1<bool>>> {
    let (size, moves) = (read_size(size)?, moves.as_slice()?);
    let moved = match boards.getattr("itemsize")?.extract()? {
        1_u8 => step_each::<u8>(boards, size, moves),
        2 => step_each::<u16>(boards, size, moves),
        4 => step_each::<u32>(boards, size, moves),
        _ => step_each::<u64>(boards, size, moves),
    };
    Ok(numpy::PyArray1::from_vec(boards.py(), moved?))
}

fn step_each<T: Element + Copy + Into<u64> + TryInto<i64>>(
    boards: &Bound<PyAny>,
    size: Size,
    moves: &[u8],
) -> PyResult<Vec<bool>> {
    let mut array = boards.cast::<PyArray2<T>>()?.try_readwrite()?;
    let (count, width) = (size.cells(), size.columns());
    let found = array.shape()[1];
    if found != count {
        return Err(invalid(format_args!(
            "the boards have {found} cells: give their size, such as size=\"2x3\""
        )));
    }
    // By the gap's cell and the slide, the cell of the tile that moves, or else the gap's own.
    let sources = Vec::from_iter((0..count).map(|gap| {
        let below = Some(gap + width).filter(|&cell| cell < count);
        let right = Some(gap + 1).filter(|cell| cell % width != 0);
        let left = (gap % width != 0).then(|| gap - 1);
        [below, gap.checked_sub(width), right, left].map(|source| source.unwrap_or(gap))
    }));
    let (mut moved, mut places) = (Vec::with_capacity(moves.len()), vec![0; count + 1]);
    for (index, (cells, &slide)) in
        array.as_slice_mut()?.chunks_exact_mut(count).zip(moves).enumerate()
    {
        // A board is sound if each tile is found on it. Numbers that are too large share a place.
        // Places count on from board to board, so one below `first` is left from an earlier board.
        let first = index * count + 1;
        for (cell, &tile) in cells.iter().enumerate() {
            places[tile.into().min(count as u64) as usize] = first + cell;
        }
        if places[..count].iter().fold(false, |is_missing, &place| is_missing | (place < first)) {
            let error = Board::new(size, cells).expect_err("a tile is missing");
            return Err(invalid(format_args!("boards[{index}]: {error}")));
        }
        let gap = places[0] - first;
        let source = sources[gap]
            .get(usize::from(slide))
            .ok_or_else(|| invalid(format_args!("moves[{index}] is not U, D, L or R")))?;
        cells.swap(gap, *source);
        moved.push(gap != *source);
    }
    Ok(moved)
}
