//! Lines that may be rows with walls, though they look like a rule or a comment.
//!
//! `= = =` and `# 6 7` are passed over like any other. They are also set aside, and looked at again
//! once the grid beside them is known.

use std::collections::VecDeque;

use itertools::Itertools;

use crate::text::read::cell::{Cell, Row, is_digits};
use crate::text::read::error::{ReadError, Span};
use crate::text::read::split;

/// The most lines that are kept aside, which bounds the memory that a file of rules can take.
const MAX_ASIDE: usize = 256;

/// The longest of them, in bytes.
const MAX_LENGTH: usize = 1_024;

fn is_hash(cell: &Cell) -> bool {
    cell.at.text() == "#"
}

const HASH: &str = "# starts a comment: walls are written as =";

/// The digits of a cell such as `#67`.
fn after_hash(cell: &Cell) -> Option<&str> {
    cell.at.text().strip_prefix('#').filter(|digits| is_digits(digits))
}

fn hash_error(rows: &[Row]) -> Option<ReadError> {
    let hash = rows.iter().flat_map(|row| &row.cells).find(|cell| is_hash(cell))?;
    Some(hash.at.error(HASH))
}

/// The row that `text` would be if `#` were a cell.
fn row_of_cells(line: &Span, text: &str) -> Option<Row> {
    let is_cell = |cell: &Cell| {
        !cell.is_word() || is_hash(cell) || cell.is_letter() || after_hash(cell).is_some()
    };
    split::row(line, text).ok().filter(|row| row.cells.iter().all(is_cell))
}

/// The error for slash rows that would be a rectangle if `#` were a cell.
pub(super) fn in_slash_rows(line: &Span) -> Option<ReadError> {
    let text = line.text();
    if !text.contains('#') || !text.contains('/') || text.len() > MAX_LENGTH {
        return None;
    }
    let rows: Vec<Row> = text.split('/').map(|it| row_of_cells(line, it)).collect::<Option<_>>()?;
    let width = rows[0].cells.len();
    hash_error(&rows).filter(|_| width > 1 && rows.iter().all(|row| row.cells.len() == width))
}

#[derive(Default)]
pub struct Aside(VecDeque<Row>);

impl Aside {
    /// Keeps a line if it could be a row with walls. `is_skipped` says that it gave no token.
    pub(super) fn consider(&mut self, line: &Span, is_skipped: bool) {
        let text = line.text();
        let is_rule = is_skipped && text.contains('=') && !text.contains('#');
        let row = match text.len() {
            MAX_LENGTH.. => None,
            _ if is_rule => split::row(line, text).ok(),
            _ if text.contains('#') => row_of_cells(line, text),
            _ => None,
        };
        self.0.extend(row);
        if self.0.len() > MAX_ASIDE {
            self.0.pop_front();
        }
    }

    /// Takes the lines that are among `rows` or touch them, and drops those further up.
    pub fn take_beside(&mut self, rows: &[Row]) -> Vec<Row> {
        let (mut top, mut bottom) = (rows[0].line(), rows[rows.len() - 1].line());
        self.0.iter().rev().for_each(|row| top -= usize::from(row.line() + 1 == top));
        self.0.iter().for_each(|row| bottom += usize::from(row.line() == bottom + 1));
        let passed = self.0.iter().take_while(|row| row.line() <= bottom).count();
        self.0.drain(..passed).filter(|row| row.line() >= top).collect()
    }
}

/// Adds the rules that are rows of walls as wide as the grid. `is_followed` says that another grid
/// comes at once, so that a rule below this one only parts the two.
pub fn restore(rows: &mut Vec<Row>, beside: &[Row], is_followed: bool) {
    let (top, bottom) = (rows[0].line(), rows[rows.len() - 1].line());
    let shape = |row: &Row| match row.lone() {
        Some(word) => (1, word.at.text().chars().count()),
        None => (row.filled().len(), 1),
    };
    let wanted = shape(&rows[0]);
    let has_walls = rows.iter().any(|row| row.at.text().contains(['=', '?']));
    let is_row = |rule: &&Row| {
        // `===` at the edge of packed rows is an underline, unless they have other walls.
        let is_meant = (top..bottom).contains(&rule.line()) || wanted.0 > 1 || has_walls;
        rule.filled().iter().all(|cell| cell.at.text().chars().all(|c| c == '='))
            && (shape(rule) == wanted && is_meant)
            && (rule.line() < bottom || !is_followed)
    };
    for rule in beside.iter().filter(is_row) {
        rows.insert(rows.partition_point(|row| row.line() < rule.line()), rule.clone());
    }
}

/// The error for a comment that is as wide as the grid, where the grid is no board without it, or
/// where it has just the tiles that a further row would have.
pub fn in_comments(rows: &[Row], beside: &[Row], is_board: bool) -> Option<ReadError> {
    let width = rows.iter().map(|row| row.filled().len()).max()?;
    let cells = width * (rows.len() + beside.len());
    let is_new = |tile| tile <= cells && rows.iter().flat_map(Row::tiles).all(|own| own != tile);
    let is_row = |row: &&Row| {
        // `# 4` is more likely the number of a board than a row two wide.
        let is_further_row = is_hash(&row.cells[0])
            && width > 2
            && row.cells.iter().any(|cell| !is_hash(cell))
            && row.tiles().all(is_new)
            // `#,a,b` is the heading of a table.
            && !(is_board && row.cells.iter().any(Cell::is_letter));
        row.filled().len() == width && (!is_board || is_further_row)
    };
    beside
        .iter()
        .filter(|row| !row.cells.is_empty())
        .filter(is_row)
        .find_map(|row| hash_error(std::slice::from_ref(row)))
        .or_else(|| {
            let row = beside.iter().find(|row| is_joined_row(row, rows) == Some(true))?;
            Some(row.at.error(HASH))
        })
}

/// Whether `#67` or `#6 7` is a wall and then just the tiles that would come after those of `rows`.
fn is_joined_row(row: &Row, rows: &[Row]) -> Option<bool> {
    let first = Cell::new(&row.at, after_hash(row.cells.first()?)?);
    let is_packed = rows[0].lone().is_some();
    let cells = |row: &[Cell]| match row {
        [word] if is_packed => word.digits(10),
        _ => Some(row.to_vec()),
    };
    let own = cells(&[&[first], &row.cells[1..]].concat())?;
    let width = cells(rows[0].filled())?.len();
    let known = width * rows.len();
    let is_next = |cell: &Cell| cell.tile().is_some_and(|it| (known..known + width).contains(&it));
    let is_new = own.iter().all(is_next) && own.iter().map(Cell::tile).all_unique();
    Some(rows.len() > 1 && width > 2 && own.len() + 1 == width && is_new)
}
