//! The lenient parser for boards. `docs/input.md` lists the forms that it reads.
//!
//! | stage                  | files                                                                |
//! |------------------------|----------------------------------------------------------------------|
//! | bytes to lines         | `lines`, `encoding`                                                  |
//! | lines to tokens        | `tokens` looks ahead; `token`, `split` and `cell` read a plain line, and `code` and `syntax` an array |
//! | tokens to rows         | `lead` tells a header from a first row, and `gather` finds the rest  |
//! | rows to a board        | `shape` for grids, `flat` for single lists                           |
//!
//! This file drives the stages and deals with what stands round a board: titles and, with `header`,
//! sizes, counts and labels. `parse` implements `FromStr` on top of it.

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
mod puzzles;
mod shape;
mod split;
mod syntax;
mod token;
mod tokens;

use std::io::Read;

use cell::{Cell, Row};
pub use error::ReadError;
use error::Span;
use flat::{Flat, square};
use header::{Count, Header};
use lead::Lead;
use lines::{Lines, Wait};
pub use puzzles::{Entry, Puzzles};
use shape::Margins;
use token::Token;
use tokens::Tokens;

use super::quote;
use crate::board::{Board, Size};

/// How many lines below an ambiguous one may settle it. More would settle more, and delay its
/// error.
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
/// skips a look ahead that it can do without, or else sleeps for up to 10 ms and asks again. For
/// text that holds exactly one board, use [`str::parse`].
pub struct Reader<R> {
    tokens: Tokens<R>,
    size: Option<Size>,
    line: usize,
    has_yielded: bool,
    /// Whether words here would be a title.
    allows_title: bool,
    /// Where the last benchmark line had numbers that are not tiles.
    margins: Option<Margins>,
    /// The cells of the last board, if it was flat.
    flat_cells: Option<usize>,
    count: Option<Count>,
    /// The last header, to recognise running labels.
    label: Option<usize>,
    /// Whether the last board took one line and had no header.
    is_plain: bool,
    /// A board to yield after the error for the line above it.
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

    /// `length` is the most bytes that `source` holds, so that a short text gets a small buffer.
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

    /// Reads the next board, with any title and header above it.
    fn record(&mut self) -> Option<Result<Board, ReadError>> {
        let (mut title, mut header): (Option<Span>, Option<Header>) = (None, None);
        let (board, at, is_one_line) = loop {
            let Some(token) = self.tokens.next() else {
                return self.ending(title, header).map(Err);
            };
            let new_header = match token {
                Token::Blank => continue,
                Token::Text(at) if self.allows_title || header.is_some() => {
                    title = title.or(Some(at));
                    continue;
                }
                Token::Text(at) => break (Err(not_a_board(&at)), at, true),
                Token::Error(error) => {
                    self.count.iter_mut().for_each(|count| count.seen += 1);
                    return Some(Err(error));
                }
                Token::Size(size, at) => {
                    Header { at, number: size.rows(), columns: Some(size.columns()) }
                }
                Token::Sized(size, row) => {
                    break (shape::fill(size, row.filled(), &row.at), row.at, true);
                }
                Token::Rows(rows) => {
                    break (shape::marked(&rows, &mut self.margins), rows[0].at.clone(), true);
                }
                Token::Row(row) => match (row.at.clone(), self.rows(row, header.as_ref())) {
                    (_, Ok(Lead::Header(header))) => header,
                    (at, Ok(Lead::Board(rows))) => break (self.shape(&rows), at, rows.len() == 1),
                    (at, Err(error)) => break (Err(error), at, false),
                },
            };
            // Of two headers in a row, the first counts the boards and the second is a size.
            if let Some(header) = header.replace(new_header) {
                self.count = Some(Count { header, seen: 0 });
            }
        };
        self.line = at.line.number;
        self.allows_title = !is_one_line
            || (title.is_some()
                && matches!(self.tokens.peek(0, Wait::No), Some(Token::Blank | Token::Text(_))));
        self.count.iter_mut().for_each(|count| count.seen += 1);
        let was_plain = std::mem::replace(&mut self.is_plain, is_one_line && header.is_none());
        Some(board.and_then(|board| self.accept(board, &at, header, was_plain && is_one_line)))
    }

    /// Checks a board against its header and against the size that was asked for.
    fn accept(
        &mut self,
        board: Board,
        at: &Span,
        header: Option<Header>,
        among_one_line_boards: bool,
    ) -> Result<Board, ReadError> {
        let size = board.size();
        let other_size = self.size.filter(|&asked| asked != size);
        match (header, other_size) {
            // Among one-line boards, a lone number is a bad line and not a header.
            (Some(header), _) if among_one_line_boards && !header.is_size(size) => {
                self.pending = other_size.is_none().then_some(board);
                self.is_plain = true;
                Err(not_a_board(&header.at))
            }
            (_, Some(asked)) => Err(at.error(format!("the board is {size}, not {asked}"))),
            (Some(header), None) => self.settle(header, size).map(|()| board),
            (None, None) => Ok(board),
        }
    }

    /// What is wrong with input that ends here.
    fn ending(&mut self, title: Option<Span>, header: Option<Header>) -> Option<ReadError> {
        // Online judges end their input with a 0.
        if let Some(header) = header.filter(|header| header.number != 0 || !self.has_yielded) {
            return Some(header.at.error("no board follows this number"));
        }
        let nothing = "there is no board in the input";
        match title {
            Some(at) if self.has_yielded => Some(not_a_board(&at)),
            Some(at) => {
                Some(at.error(format!("{nothing}, which starts with {}", quote(at.text()))))
            }
            None => {
                let miscount = self.count.take().and_then(Count::settle);
                miscount.or_else(|| (!self.has_yielded).then(|| ReadError::on_line(1, nothing)))
            }
        }
    }

    /// The board in the rows that were gathered. A single row is a flat list.
    fn shape(&mut self, rows: &[Row]) -> Result<Board, ReadError> {
        self.flat_cells = None;
        let [row] = rows else { return self.tall(rows) };
        let flat = Flat::new(row, self.size);
        let board = flat.board(&mut self.margins).or_else(|error| {
            // The lines below may show which end of a line holds the number that is not a tile.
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
        if let Some((cells, size)) = column.zip(self.size.filter(|size| size.cells() == rows.len()))
        {
            return shape::fill(size, &cells, &rows[0].at);
        }
        let board = shape::grid(rows)?;
        match square(rows.len()).filter(|_| board.size().columns() == 1) {
            Some(square) => Err(rows[0].at.ambiguous(
                "this could be a column or a square",
                vec![board.size(), square],
                "write it on one line, with a slash after each row",
            )),
            None => Ok(board),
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
