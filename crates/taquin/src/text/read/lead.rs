//! Whether a line of cells starts a board, or is a header.

use std::io::Read;

use super::cell::{Cell, Row, Value};
use super::flat::Flat;
use super::gather::Expectation;
use super::header::Header;
use super::lines::Wait;
use super::shape;
use super::{ReadError, Reader};
use crate::board::Size;

/// What a line of cells starts.
pub(super) enum Lead {
    Header(Header),
    Board(Vec<Row>),
}

fn reshaped(row: &Row, rows: usize, columns: usize) -> Option<Vec<Row>> {
    let part = |cells: &[Cell]| Row { cells: cells.to_vec(), at: row.at.clone() };
    (rows > 1 && rows.checked_mul(columns) == Some(row.filled().len()))
        .then(|| row.filled().chunks(columns).map(part).collect())
}

impl<R: Read> Reader<R> {
    /// Decides what a line of cells starts.
    pub(super) fn rows(&mut self, first: Row, header: Option<&Header>) -> Result<Lead, ReadError> {
        let as_header = |row: &Row, columns| {
            let Value::Number(number @ 0..) = row.filled()[0].value else { return None };
            Some(Lead::Header(Header {
                at: row.at.clone(),
                number: number.try_into().ok()?,
                columns,
            }))
        };
        let flat = Flat::new(&first, self.size);
        if first.lone().is_some() && !self.tokens.is_half_row(&first) {
            if flat.is_whole() || (self.size.is_some() && !flat.readings().is_empty()) {
                return Ok(Lead::Board(vec![first]));
            }
            let is_packed = |row: &Row| {
                let flat = Flat::new(row, None);
                row.at.text().len() >= 4
                    && !(flat.readings().is_empty() && flat.oblongs().is_empty())
            };
            if is_packed(&first) && self.tokens.peek_row(0, Wait::Yes).is_none_or(is_packed) {
                return Ok(Lead::Board(vec![first]));
            }
            let mut rows = self.tokens.gather_column(first)?;
            let wait = if rows.len() == 1 { Wait::Yes } else { Wait::No };
            let follows = self.tokens.peek_content(wait).is_some();
            let is_header = match rows.len() {
                1 => follows || self.has_yielded || rows[0].tiles().next().is_some(),
                2 => follows && shape::grid(&rows).is_err(),
                _ => false,
            };
            if let Some(header) = as_header(&rows[0], None).filter(|_| is_header) {
                rows.drain(1..).for_each(|row| self.tokens.put_back(row));
                return Ok(header);
            }
            return Ok(Lead::Board(rows));
        }
        if let [rows, columns] = first.filled()
            && let (Some(rows), Some(columns @ 2..)) = (rows.tile(), columns.tile())
            && header.is_none_or(|header| header.columns.is_none())
            && self.tokens.peek_row(0, Wait::Yes).is_some_and(|row| {
                let width = row.filled().len();
                (width > 2 || rows == columns)
                    && [columns, rows.saturating_mul(columns)].contains(&width)
            })
        {
            return Ok(as_header(&first, Some(columns)).unwrap_or(Lead::Board(vec![first])));
        }
        let expected = Expectation {
            size: self
                .size
                .or(header.and_then(|header| Size::new(header.number, header.columns?).ok())),
            has_header: header.is_some() || self.count.is_some(),
            is_flat: self.flat_cells.is_some_and(|cells| {
                cells.abs_diff(first.filled().len()) <= if cells > 6 { 2 } else { 0 }
            }),
        };
        let rows = self.tokens.gather(first, expected)?;
        // `2 3` above a flat list is its size.
        if let ([row], Some(&Header { number, columns: Some(columns), .. })) = (&rows[..], header)
            && let Some(rows) = reshaped(row, number, columns)
        {
            return Ok(Lead::Board(rows));
        }
        Ok(Lead::Board(rows))
    }
}
