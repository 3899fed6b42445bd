//! The input as tokens, with a look ahead.
//!
//! `line` reads a plain line, and `code` with `syntax` an array. `title` knows the words for starts
//! and goals, and `walls` keeps the rules and comments that may turn out to be rows.

mod code;
mod line;
mod syntax;
mod title;
mod token;
pub(super) mod walls;

use std::collections::VecDeque;

use code::Code;
pub(super) use code::MAX_BOARD_BYTES;
use line::classify;
pub(super) use line::read_cells;
pub(super) use title::{Role, announces_positions};
pub(super) use token::{Title, Token};
use walls::Aside;

use super::cell::{Cell, Row};
use super::error::Span;
use super::lines::{Lines, Source, Wait};

/// The most lines of a title in a quoted cell. A quote that stays open longer is a slip.
const MAX_QUOTED_LINES: usize = 8;

pub(super) struct Tokens<R: ?Sized> {
    pub(super) aside: Aside,
    /// The last line of a stretch of text that has been searched for labels, in vain.
    pub(super) prose_until: usize,
    code: Code,
    ahead: VecDeque<Token>,
    /// Whether any line has looked like a board, or like part of one.
    has_content: bool,
    /// How many more lines may belong to a title whose quote is open.
    quoted_lines: usize,
    lines: Lines<R>,
}

impl<R> Tokens<R> {
    pub(super) fn new(lines: Lines<R>) -> Self {
        let (aside, code, ahead) = Default::default();
        Self { aside, prose_until: 0, code, ahead, has_content: false, quoted_lines: 0, lines }
    }
}

impl Tokens<Source<'_>> {
    /// Whether a look ahead that found nothing met the end, rather than a pause.
    pub(super) fn has_ended(&self) -> bool {
        self.lines.has_ended()
    }

    /// The token `index` places ahead, or `None` at the end or where `wait` ran out. A run of blank
    /// lines is one token.
    pub(super) fn peek(&mut self, index: usize, wait: Wait) -> Option<&Token> {
        while self.ahead.len() <= index {
            let mut new = Vec::new();
            match self.lines.next(wait) {
                None if self.lines.has_ended() => new.push(self.code.finish()?),
                None => return None,
                Some(Err(error)) => {
                    new.extend(self.code.finish().into_iter().chain([Token::Error(error)]))
                }
                // Two NULs before any board are the sign of a binary file.
                Some(Ok(line)) if !self.has_content && line.text().matches('\0').count() > 1 => {
                    self.lines.close();
                    let message = "this is not text (UTF-16 needs a byte-order mark)";
                    new.push(Token::Error(line.error(message)));
                }
                Some(Ok(line)) => self.read_line(&line, &mut new),
            }
            for token in new {
                let has_no_words = |cells: Vec<&Cell>| !cells.into_iter().any(Cell::is_word);
                self.has_content = self.has_content || token.cells().is_some_and(has_no_words);
                if !matches!((self.ahead.back(), &token), (Some(Token::Blank), Token::Blank)) {
                    self.ahead.push_back(token);
                }
            }
        }
        self.ahead.get(index)
    }

    fn read_line(&mut self, line: &Span, new: &mut Vec<Token>) {
        let text = line.text();
        let has_odd_quotes = text.matches('"').count() % 2 == 1;
        // A spreadsheet writes a title of several lines as one quoted cell.
        if self.quoted_lines > 0 && has_odd_quotes {
            self.quoted_lines = 0;
            return new.push(Token::Text(line.clone()));
        }
        self.quoted_lines = self.quoted_lines.saturating_sub(1);
        if !self.code.feed(line, new) {
            classify(line, new);
            self.aside.consider(line, new.is_empty());
            if has_odd_quotes && matches!(new[..], [Token::Text(_) | Token::Title(_)]) {
                let opens_cell = text.trim_start_matches([',', ';', '\t']).starts_with('"');
                self.quoted_lines = if opens_cell { MAX_QUOTED_LINES } else { 0 };
            }
        }
    }

    pub(super) fn next(&mut self) -> Option<Token> {
        self.peek(0, Wait::Yes)?;
        self.ahead.pop_front()
    }

    /// The next token that is not blank.
    pub(super) fn peek_content(&mut self, wait: Wait) -> Option<&Token> {
        let index = usize::from(matches!(self.peek(0, wait)?, Token::Blank));
        self.peek(index, wait)
    }

    pub(super) fn peek_row(&mut self, index: usize, wait: Wait) -> Option<&Row> {
        self.peek(index, wait)?.as_row()
    }

    /// The next token, if it is a row that `wanted` accepts.
    pub(super) fn next_row_if(
        &mut self,
        wait: Wait,
        wanted: impl FnOnce(&Row) -> bool,
    ) -> Option<Row> {
        self.peek_row(0, wait).filter(|row| wanted(row))?;
        let Token::Row(row) = self.ahead.pop_front()? else { return None };
        Some(row)
    }

    pub(super) fn put_back(&mut self, token: Token) {
        self.ahead.push_front(token);
    }
}
