//! The one reader of boards. `docs/input.md` lists the forms.
//!
//! Bytes become `lines`, each line a `token` (or part of an array, in `code`), rows are `gather`ed
//! into boards, and `shape` or `flat` finds their size and gap. This file deals with what stands round a
//! board: titles and headers.

mod cell;
mod code;
mod encoding;
mod error;
mod flat;
mod gather;
mod header;
mod lead;
mod lines;
mod parse;
mod shape;
mod split;
mod syntax;
mod token;
mod tokens;

use std::io::Read;

use cell::{Cell, Row};
pub use error::ReadError;
use error::Span;
use flat::Flat;
use header::{Count, Header};
use lead::Lead;
use lines::{Lines, Wait};
use shape::Margins;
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
    /// Whether the last board took one line and had no header.
    is_plain: bool,
    /// A board that waits behind an error.
    pending: Option<Board>,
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
            is_plain: false,
            pending: None,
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
                Token::Size(size, at) => {
                    let new = Header { at, number: size.rows(), columns: Some(size.columns()) };
                    if let Some(header) = header.replace(new) {
                        self.count = Some(Count { header, seen: 0 });
                    }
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
        let was_plain = std::mem::replace(&mut self.is_plain, is_one_line && header.is_none());
        if let (Some(header), Ok(board)) = (&header, &board)
            && (was_plain && is_one_line && !header.is_size(board.size()))
        {
            // Among one-line boards, a number is a bad line and no header.
            (self.pending, self.is_plain) = (
                Some(board.clone())
                    .filter(|board| self.size.is_none_or(|size| size == board.size())),
                true,
            );
            return Some(Err(not_a_board(&header.at)));
        }
        Some(board.and_then(|board| match self.size {
            Some(size) if size != board.size() => {
                Err(at.error(format!("the board is {}, not {size}", board.size())))
            }
            _ => header.map_or(Ok(()), |header| self.settle(header, board.size())).map(|()| board),
        }))
    }

    /// What is wrong with input that ends here.
    fn ending(&mut self, title: Option<Span>, header: Option<Header>) -> Option<ReadError> {
        // Judges end their input with a 0.
        let header = header.filter(|header| header.number != 0 || !self.has_yielded);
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
}

fn not_a_board(at: &Span) -> ReadError {
    at.error(format!("{} is not a board", quote(at.text())))
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.pending.take().map(Ok).or_else(|| self.record())?;
        self.has_yielded = true;
        Some(record)
    }
}
