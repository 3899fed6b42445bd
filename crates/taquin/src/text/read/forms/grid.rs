//! A row of cells for each row of the board.

use super::block::{Block, Form, Found, Kind};
use crate::board::Board;
use crate::board::BoardError::Ragged;
use crate::text::read::cell::{Cell, Row, Value};
use crate::text::read::error::{ReadError, Span};
use crate::text::read::layout::{Layout, refuse_words};

/// The widest grid whose columns are lined up to find the gap, which takes time quadratic in the
/// width.
const MAX_PICTURE_WIDTH: usize = 256;

pub(super) const GRID: Form = Form {
    name: "a grid",
    kinds: &[Kind::Lines, Kind::Marked],
    recognise: grid,
    #[cfg(test)]
    examples: &[
        ("1 2 3/4 gap 5", "1 2 3/4 0 5"),
        ("1/0/2", "1/0/2"),
        ("[[1, 2, 3], [4, None, 5]]", "1 2 3/4 0 5"),
        (",1,2,3\n,4,,5", "1 2 3/4 0 5"),
        ("1-2-3\ne-4-5", "1 2 3/0 4 5"),
        ("    2  3\n 1  4  5", "0 2 3/1 4 5"),
        ("1 2 3\n4\t \t5", "1 2 3/4 0 5"),
        ("1 2 3\n4 5\n6 7 8", "1 2 3/4 5 0/6 7 8"),
        ("1  2  3  4\n5     6  7\n8  9  10 11", "1 2 3 4/5 0 6 7/8 9 10 11"),
        ("= 1 2/3 0 =", "= 1 2/3 0 ="),
        ("1 2 0\n= = =\n3 4 5", "1 2 0/= = =/3 4 5"),
        ("A B C\nX . D", "A B C/X 0 D"),
        ("red blue\ngreen 0", "red blue/green 0"),
        ("1 2 3\n? ? ?", "1 2 3/? ? ?"),
    ],
};

fn grid(block: &Block) -> Found {
    if block.kind == Kind::Lines && block.rows.iter().all(|row| row.lone().is_some()) {
        return Ok(Vec::new());
    }
    Ok(vec![rectangle(block.rows)?])
}

/// Wider rows are cut at their hyphens with all other separators. Here the hyphen could be the gap
/// in a packed row, and only the whole board can tell.
pub(super) const HYPHENATED_PAIRS: Form = Form {
    name: "rows of two with hyphens",
    kinds: &[Kind::Lines, Kind::Marked],
    recognise: hyphenated_pairs,
    #[cfg(test)]
    examples: &[("1-2\ne-3", "1 2/0 3"), ("1-2/3-4/5-0", "1 2/3 4/5 0")],
};

fn hyphenated_pairs(block: &Block) -> Found {
    let pair = |row: &Row| {
        let (left, right) = row.lone()?.at.text().split_once('-')?;
        let cells = Vec::from([left, right].map(|text| Cell::new(&row.at, text)));
        (!cells.iter().any(Cell::is_empty)).then(|| Row { cells, at: row.at.clone() })
    };
    let rows: Option<Vec<Row>> = block.rows.iter().map(pair).collect();
    rows.map(|rows| rectangle(&rows)).into_iter().collect()
}

/// The cells of the rows, which must be equally long once an unwritten gap has been found.
pub(super) fn rectangle(rows: &[Row]) -> Result<Layout, ReadError> {
    // Columns that are empty throughout are only separators.
    let filled = || rows.iter().filter(|row| row.extent() > 0);
    let left = filled().map(|row| row.extent() - row.filled().len()).min().unwrap_or(0);
    let right = filled().map(Row::extent).max().unwrap_or(0);
    let all = || rows.iter().flat_map(|row| &row.cells);
    let is_lettered = all().any(Cell::is_word);
    let has_gap = all().any(|cell| if is_lettered { cell.is_sure_gap() } else { cell.is_gap() });
    let trim = |row: &Row| {
        // Beside a written gap, an empty cell at the end of a row is more likely a missing one.
        let end = if has_gap { row.extent() } else { right.min(row.cells.len()) };
        row.cells[left.min(end)..end].to_vec()
    };
    let mut cells: Vec<Vec<Cell>> = rows.iter().map(trim).collect();
    if let Some((row, column)) = (!has_gap).then(|| unwritten_gap(rows, &cells)).flatten() {
        let at = rows[row].at.part(&rows[row].at.text()[..0]);
        cells[row].insert(column, Cell { value: Value::Empty, at });
    }
    let widths: Vec<usize> = cells.iter().map(Vec::len).collect();
    let size = Board::size_of_rows(&widths).map_err(|error| {
        let Ragged { row, found, expected } = error else {
            return rows[0].at.error(error.to_string());
        };
        let lacks_gap = !has_gap && found + 1 == expected;
        let note = if lacks_gap { ", and the gap is missing: write it as 0" } else { "" };
        let stray = refuse_words(&cells[row]).err().filter(|_| all().any(|c| c.tile().is_some()));
        stray.unwrap_or_else(|| rows[row].at.error(format!("{error}{note}")))
    })?;
    Ok(Layout::new(size, cells.into_iter().flatten().collect(), &rows[0].at))
}

/// In a picture whose columns line up at either edge, the row and column of a blank space where
/// one cell belongs.
fn unwritten_gap(rows: &[Row], cells: &[Vec<Cell>]) -> Option<(usize, usize)> {
    let width = cells.iter().map(Vec::len).max()?;
    let mut short = (0..cells.len()).filter(|&row| cells[row].len() != width);
    let (Some(short), None) = (short.next(), short.next()) else { return None };
    let full = usize::from(short == 0);
    let is_one_line = rows[short].at.line.number == rows[full].at.line.number;
    if cells[short].len() + 1 != width || width > MAX_PICTURE_WIDTH || is_one_line {
        return None;
    }
    let is_framed =
        rows[short].at.text().ends_with(|c: char| !c.is_ascii_alphanumeric() && !"[{(".contains(c));
    let is_code = rows[short].at.text().starts_with(['[', '{', '(']);
    [Span::end_column, Span::start_column].into_iter().find_map(|edge| {
        let edges = |row: &[Cell]| Vec::from_iter(row.iter().map(|cell| edge(&cell.at)));
        let (columns, present) = (edges(&cells[full]), edges(&cells[short]));
        let place = columns.iter().zip(&present).take_while(|(a, b)| a == b).count();
        // A row that just stops may only be short, so then every other row has to line up too.
        let all_line_up = || cells.iter().all(|row| row.len() < width || edges(row) == columns);
        let is_sure = place + 1 < width || is_framed || (!is_code && all_line_up());
        (columns[place + 1..] == present[place..] && is_sure).then_some((short, place))
    })
}
