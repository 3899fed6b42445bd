//! The one reader of boards. `docs/input.md` lists the forms.
//!
//! Bytes become `lines`, each line a `token` (or part of an array, in `code`), rows are `gather`ed
//! into boards, and `shape` finds their size and gap. This file deals with what stands round a
//! board: titles and headers.

mod cell;
mod code;
mod error;
mod gather;
mod header;
mod lines;
mod parse;
mod shape;
mod token;
mod tokens;

use std::io::Read;

use cell::{Cell, Row, Value};
pub use error::ReadError;
use error::Span;
use gather::Expectation;
use header::{Count, Header};
use lines::{Lines, Wait};
use shape::{Flat, Margins};
use token::Token;
use tokens::Tokens;

use super::quote;
use crate::board::{Board, Size};

/// How many lines below an ambiguous one may settle it.
const LOOK_AHEAD: usize = 8;

/// Reads boards the way people write them, one at a time and in constant memory: slash rows, grids,
/// arrays from code, flat lists, spreadsheets, course and benchmark files. There is no format to
/// choose. Text that fits two readings is an error, never a guess, and a bad board does not cost
/// those after it.
///
/// ```
/// let text = "1 2 3/4 _ 5\n\n3\n4 1 3\n0 2 6 # a comment\n7 5 8\n\ntray = [[1, 2], [2, 0]]";
/// let mut reader = taquin::Reader::new(text.as_bytes());
/// assert_eq!(reader.next().unwrap()?.to_string(), "1 2 3/4 0 5");
/// assert_eq!(reader.next().unwrap()?.to_string(), "4 1 3/0 2 6/7 5 8");
/// let error = reader.next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "line 8, column 18: tile 2 appears twice and 3 is missing");
/// # Ok::<(), taquin::ReadError>(())
/// ```
///
/// A board is yielded as soon as its end is certain, so the source may be a conversation. A source
/// that has nothing for a while may fail with [`std::io::ErrorKind::WouldBlock`]: the reader then
/// skips a look ahead that it can do without, or else asks again. For text that holds exactly one
/// board, use [`str::parse`].
pub struct Reader<R> {
    tokens: Tokens<R>,
    size: Option<Size>,
    line: usize,
    has_yielded: bool,
    /// Whether words here would be a title.
    allows_title: bool,
    /// Where the last line of a benchmark had its other numbers.
    margins: Option<Margins>,
    /// The cells of the last board, if it was flat.
    flat_cells: Option<usize>,
    count: Option<Count>,
    /// The last header, to recognise running labels.
    label: Option<usize>,
}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("line", &self.line).finish_non_exhaustive()
    }
}

impl<R: Read> Reader<R> {
    /// Reads from `source`, which needs no buffering.
    pub fn new(source: R) -> Self {
        Self::with_length(source, usize::MAX)
    }

    fn with_length(source: R, length: usize) -> Self {
        Self {
            tokens: Tokens::new(Lines::new(source, length)),
            size: None,
            line: 0,
            has_yielded: false,
            allows_title: true,
            margins: None,
            flat_cells: None,
            count: None,
            label: None,
        }
    }

    /// Gives flat lists this size, and refuses boards of any other.
    #[must_use]
    pub fn with_size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// The line, from 1, on which the last board began.
    pub fn line(&self) -> usize {
        self.line
    }

    fn record(&mut self) -> Option<Result<Board, ReadError>> {
        let (mut title, mut header): (Option<Span>, Option<Header>) = (None, None);
        let (board, at, is_one_line) = loop {
            let Some(token) = self.tokens.next() else {
                return self.ending(title, header).map(Err);
            };
            match token {
                Token::Blank => {}
                Token::Text(at) if self.allows_title || header.is_some() => {
                    title = title.or(Some(at))
                }
                Token::Text(at) => break (Err(not_a_board(&at)), at, true),
                Token::Error(error) => {
                    self.count.iter_mut().for_each(|count| count.seen += 1);
                    return Some(Err(error));
                }
                Token::Sized(size, row) => {
                    break (shape::fill(size, row.filled(), &row.at), row.at, true);
                }
                Token::Rows(rows) => {
                    break (shape::marked(&rows, &mut self.margins), rows[0].at.clone(), true);
                }
                Token::Row(row) => {
                    let at = row.at.clone();
                    let rows = match self.rows(row, header.as_ref()) {
                        Ok(Lead::Board(rows)) => rows,
                        Ok(Lead::Header(new)) => {
                            // Two in a row: a count, and then the first board's size.
                            if let Some(header) = header.replace(new) {
                                self.count = Some(Count { header, seen: 0 });
                            }
                            continue;
                        }
                        Err(error) => break (Err(error), at, false),
                    };
                    break (self.shape(&rows), at, rows.len() == 1);
                }
            }
        };
        self.line = at.line.number;
        self.allows_title = !is_one_line
            || (title.is_some()
                && matches!(self.tokens.peek(0, Wait::No), Some(Token::Blank | Token::Text(_))));
        self.count.iter_mut().for_each(|count| count.seen += 1);
        Some(board.and_then(|board| match self.size {
            Some(size) if size != board.size() => {
                Err(at.error(format!("the board is {}, not {size}", board.size())))
            }
            _ => header.map_or(Ok(()), |header| self.settle(header, board.size())).map(|()| board),
        }))
    }

    /// What is wrong with input that ends here.
    fn ending(&mut self, title: Option<Span>, header: Option<Header>) -> Option<ReadError> {
        let header = header.map(|header| header.at.error("no board follows this number"));
        let nothing = || ReadError::on_line(1, "there is no board in the input");
        let title = title.map(|at| match self.has_yielded {
            true => not_a_board(&at),
            false => at.error(format!(
                "there is no board in the input, which starts with {}",
                quote(at.text())
            )),
        });
        header
            .or(title)
            .or_else(|| self.count.take()?.settle())
            .or_else(|| (!self.has_yielded).then(nothing))
    }

    /// Decides what a line of cells starts.
    fn rows(&mut self, first: Row, header: Option<&Header>) -> Result<Lead, ReadError> {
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
            let mut rows = self.tokens.gather_column(first);
            let follows = self
                .tokens
                .peek_content(if rows.len() == 1 { Wait::Yes } else { Wait::No })
                .is_some();
            let is_board = shape::grid(&rows).is_ok()
                && (rows.len() > 1 || !follows || rows[0].tiles().next().is_none());
            let is_header = !is_board && (rows.len() == 1 || (rows.len() == 2 && follows));
            let is_header = is_header || (rows.len() == 1 && rows[0].tiles().next().is_some());
            if let Some(header) = as_header(&rows[0], None).filter(|_| is_header) {
                rows.drain(1..).for_each(|row| self.tokens.put_back(row));
                return Ok(header);
            }
            return Ok(Lead::Board(rows));
        }
        if let [rows, columns] = first.filled()
            && let (Some(rows), Some(columns @ 3..)) = (rows.tile(), columns.tile())
            && header.is_none_or(|header| header.columns.is_none())
            && self.tokens.peek_row(0, Wait::Yes).is_some_and(|row| {
                [columns, rows.saturating_mul(columns)].contains(&row.filled().len())
            })
        {
            return Ok(as_header(&first, Some(columns)).unwrap_or(Lead::Board(vec![first])));
        }
        let expected = Expectation {
            size: self.size,
            has_header: header.is_some() || self.count.is_some(),
            is_flat: self.flat_cells == Some(first.filled().len()),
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

    fn shape(&mut self, rows: &[Row]) -> Result<Board, ReadError> {
        self.flat_cells = None;
        let [row] = rows else { return self.tall(rows) };
        let flat = Flat::new(row, self.size);
        let board = flat.board(&mut self.margins).or_else(|error| {
            // The lines below may show where this file keeps its other numbers.
            let is_ambiguous = self.margins.is_none() && !flat.readings().is_empty();
            for index in (0..LOOK_AHEAD).take_while(|_| is_ambiguous) {
                let Some(next) = self.tokens.peek_row(index, Wait::Briefly) else { break };
                let mut margins = None;
                if next.filled().len() == row.filled().len()
                    && Flat::new(next, self.size).board(&mut margins).is_ok()
                {
                    self.margins = margins;
                    return flat.board(&mut self.margins);
                }
            }
            Err(error)
        });
        self.flat_cells = board.is_ok().then(|| row.filled().len());
        board
    }

    /// A grid, or a flat list with a line for each cell.
    fn tall(&self, rows: &[Row]) -> Result<Board, ReadError> {
        let column: Option<Vec<Cell>> = rows.iter().map(|row| row.lone().cloned()).collect();
        match (column, self.size) {
            (Some(cells), Some(size)) if cells.len() == size.cells() => shape::fill(size, &cells, &rows[0].at),
            _ => shape::grid(rows).and_then(|board| match (board.size(), rows.len().isqrt()) {
                (size, side) if size.columns() == 1 && side * side == rows.len() => {
                    Err(rows[0].at.error(format!("this could be a column or a square: give --size {size} or --size {side}x{side}")))
                }
                _ => Ok(board),
            }),
        }
    }

    /// Decides what a header is, given the first board below it.
    fn settle(&mut self, header: Header, size: Size) -> Result<(), ReadError> {
        let previous = self.label.replace(header.number);
        if header.is_size(size) {
            return Ok(());
        }
        if header.columns.is_some() {
            return Err(header.disagrees(size));
        }
        if header.number <= 1 || (previous == Some(header.number - 1) && self.count.is_none()) {
            return Ok(());
        }
        let next = self.tokens.peek_content(Wait::Briefly);
        let lone = next
            .and_then(Token::as_row)
            .filter(|row| !Flat::new(row, None).is_whole())
            .and_then(Row::lone);
        match (lone.map(Cell::tile), next.is_some()) {
            (Some(label), _) if label == header.number.checked_add(1) => Ok(()),
            (Some(_), _) => Err(header.disagrees(size)),
            (None, false) if self.tokens.has_ended() => Err(header.disagrees(size)),
            (None, _) => {
                self.count = Some(Count { header, seen: 1 });
                Ok(())
            }
        }
    }
}

/// What a line of cells starts.
enum Lead {
    Header(Header),
    Board(Vec<Row>),
}

fn reshaped(row: &Row, rows: usize, columns: usize) -> Option<Vec<Row>> {
    let part = |cells: &[Cell]| Row { cells: cells.to_vec(), at: row.at.clone() };
    (rows > 1 && rows.checked_mul(columns) == Some(row.filled().len()))
        .then(|| row.filled().chunks(columns).map(part).collect())
}

fn not_a_board(at: &Span) -> ReadError {
    at.error(format!("{} is not a board", quote(at.text())))
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.record()?;
        self.has_yielded = true;
        Some(record)
    }
}
