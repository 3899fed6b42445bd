//! Arrays as programs write them, over one line or many.
//!
//! Any kind of bracket makes a list. A list of cells is a row, a list of rows is a board, and what
//! lies further out is only wrapping. So a list of boards streams, however long it is.

use super::line::{classify, may_be_board};
use super::syntax::{
    CLOSERS, OPENERS, array_start, declared_size, is_delimiter, starts_anew, string_length,
};
use super::title::Role;
use super::token::Token;
use crate::board::Size;
use crate::puzzle::Target;
use crate::text::quote;
use crate::text::read::cell::{Cell, MAX_ROW, Row, Value, is_digits, is_quote, is_space};
use crate::text::read::error::{ReadError, Span};

/// The deepest nesting of brackets. It bounds the stack, and leaves room for any wrapping of a
/// board.
const MAX_DEPTH: usize = 16;

/// The most text that the cells of one board may lie in.
pub const MAX_BOARD_BYTES: usize = 16 << 20;

/// The fewest cells that are taken for a board under an unknown key.
const MIN_CELLS: usize = 4;

const OUTSIDE: &str = "these numbers are outside the array";

/// A bracket that is still open, and what has been read inside it.
struct List {
    opener: Span,
    cells: Vec<Cell>,
    rows: Vec<Row>,
    /// Whether a board inside it has been passed on.
    has_board: bool,
    /// Whether it has had a key, and so is a JSON object.
    is_object: bool,
    /// Whether the current value is of no interest: `"moves": …` or `dtype=…`.
    skipping: bool,
    /// The key of the current value, if it names a start or a goal.
    key: Option<(Role, Span)>,
    /// Whether the whole list lies in such a value.
    skipped: bool,
    /// Whether a name came just before it, as in `int[]` or `array(`.
    named: bool,
    /// Whether a key has given it a start, and whether one has given it a goal.
    has_start: bool,
    has_goal: bool,
    /// How many cells lie in values of no interest. Enough of them may be a start by another name.
    skipped_cells: usize,
}

impl List {
    fn note(&mut self, role: Role) {
        self.has_goal |= role.is_goal();
        self.has_start |= !role.is_goal();
    }

    fn lacks_start(&self) -> bool {
        self.is_object && self.has_goal && !self.has_start
    }

    /// Makes a row of the loose cells, as a semicolon does in MATLAB. There must be at least one.
    fn end_row(&mut self) {
        let cells = std::mem::take(&mut self.cells);
        self.rows.push(Row { at: cells[0].at.clone(), cells });
    }

    /// How many cells and rows it holds.
    fn held(&self) -> usize {
        self.cells.len() + self.rows.iter().map(|row| row.cells.len() + 1).sum::<usize>()
    }
}

/// A push-down parser for arrays, which is fed a line at a time.
#[derive(Default)]
pub(super) struct Code {
    open: Vec<List>,
    /// How many cells and rows `open` holds, and the bytes of their lines. Both are bounded.
    held: usize,
    bytes: usize,
    /// The last character that was not a space.
    last: char,
    /// The numbers on this line that follow an array.
    trailing_numbers: usize,
    /// After an error: how many brackets of the broken array are still open.
    broken_depth: usize,
    /// A goal and its name, which wait until their object turns out to have a start.
    withheld: Vec<Token>,
}

impl Code {
    /// Reads a line into `tokens` and returns true, unless it is not code.
    pub(super) fn feed(&mut self, line: &Span, tokens: &mut Vec<Token>) -> bool {
        let text = line.text().trim_start_matches(is_space);
        if self.is_abandoned_by(text) {
            tokens.extend(self.finish());
        }
        if self.broken_depth > 0 && self.skip_broken_array(text) {
            return true;
        }
        let Some(array) = (if self.open.is_empty() { array_start(text) } else { Some(text) })
        else {
            return false;
        };
        let before = &text[..text.len() - array.len()];
        let mut found = std::mem::take(&mut self.withheld);
        (self.bytes, self.trailing_numbers) = (self.bytes + line.text().len(), 0);
        // One number before an array may be a label, but a second is an error.
        let mut numbers = before.split(|c| is_space(c) || c == ',').filter(|word| is_digits(word));
        let outcome = match numbers.nth(1) {
            Some(stray) => Err((line.part(stray).error(OUTSIDE), array)),
            None => self.read(line, array, &mut found),
        };
        if let Err((error, rest)) = outcome {
            // An error straight after a board, such as `.reshape(…)`, may change it, so it is
            // dropped.
            found.pop_if(|_| self.held == 0);
            found.push(Token::Error(error));
            *self = Self { broken_depth: self.open.len(), ..Self::default() };
            self.count_brackets(rest);
        }
        if let ([Token::Row(row)], Some(size)) = (&found[..], declared_size(before)) {
            found = vec![cut_into_rows(row, size)];
        }
        // `board[0] = [1, 2, 3]` names only a row.
        let is_row = matches!(&found[..], [Token::Row(row)] if row.cells.len() < 9);
        let role = Role::of_name(before).filter(|role| role.is_sure() || !is_row);
        tokens.extend(role.map(|role| Token::name(role, line.part(before))));
        if found.len() <= 2 && self.open.iter().any(List::lacks_start) {
            self.withheld = found;
        } else {
            tokens.append(&mut found);
        }
        if self.held == 0 {
            self.bytes = 0;
        }
        true
    }

    /// The error, if an array is still open.
    pub(super) fn finish(&mut self) -> Option<Token> {
        let opener = std::mem::take(self).open.pop()?.opener;
        Some(Token::Error(opener.error(format!("this {} is never closed", opener.text()))))
    }

    /// Whether a line starts another board rather than going on with the open array.
    fn is_abandoned_by(&self, text: &str) -> bool {
        let Some(list) = self.open.last().filter(|list| !list.skipped && !list.skipping) else {
            return !self.open.is_empty() && !":,".contains(self.last) && text.starts_with("{\"");
        };
        let expects_no_list = !list.cells.is_empty() || (list.is_object && self.last != ':');
        let repeats = |cell: &Cell| Some(cell.at.text()) == text.split(is_delimiter).next();
        (starts_anew(text) && (self.held > 0 || !text.contains(OPENERS)))
            || (text.starts_with(OPENERS) && expects_no_list)
            || (!list.rows.is_empty() && text.starts_with(|c: char| c.is_ascii_digit()))
            || (self.last != ',' && list.cells.iter().any(repeats))
    }

    /// Passes over the rest of a broken array, so that it costs one error. Returns whether the line
    /// was part of it.
    fn skip_broken_array(&mut self, text: &str) -> bool {
        // Nine cells in their own brackets are a board, not one more row.
        let is_whole = text.starts_with(OPENERS)
            && text.trim_end().ends_with(CLOSERS)
            && text.matches(',').count() >= 8;
        let is_code =
            text.contains(CLOSERS) || text.contains(OPENERS) || text.trim_end().ends_with(',');
        let is_part = is_code && !is_whole && !starts_anew(text);
        if is_part {
            self.count_brackets(text)
        } else {
            self.broken_depth = 0
        }
        is_part
    }

    fn count_brackets(&mut self, text: &str) {
        self.broken_depth = (self.broken_depth + text.matches(OPENERS).count())
            .saturating_sub(text.matches(CLOSERS).count());
    }

    /// Splits `rest` into words for [`Self::take`]. An error comes with the part of the line that
    /// is unread.
    fn read<'a>(
        &mut self,
        line: &Span,
        mut rest: &'a str,
        found: &mut Vec<Token>,
    ) -> Result<(), (ReadError, &'a str)> {
        loop {
            rest = rest.trim_start_matches(is_space);
            let Some(first) = rest.chars().next().filter(|&c| c != '#' && !rest.starts_with("//"))
            else {
                return Ok(());
            };
            if let Some((_, after)) = rest.strip_prefix("/*").and_then(|rest| rest.split_once("*/"))
            {
                rest = after;
                continue;
            }
            let length = match first {
                _ if is_quote(first) && !self.open.is_empty() => string_length(rest)
                    .ok_or_else(|| (line.part(rest).error("this quote is never closed"), rest))?,
                _ if is_delimiter(first) => first.len_utf8(),
                _ => rest.find(is_delimiter).unwrap_or(rest.len()),
            };
            let (word, after) = rest.split_at(length);
            let next = after.trim_start_matches(is_space).chars().next();
            self.take(&line.part(word), first, next, found).map_err(|error| (error, rest))?;
            self.last = word.chars().next_back().unwrap_or(first);
            rest = after;
        }
    }

    /// Takes in one word or delimiter. `first` is its first character, and `next` the first after
    /// it.
    fn take(
        &mut self,
        at: &Span,
        first: char,
        next: Option<char>,
        found: &mut Vec<Token>,
    ) -> Result<(), ReadError> {
        let word = at.text();
        if self.held > 2 * MAX_ROW || self.bytes > MAX_BOARD_BYTES {
            return Err(at.too_large());
        }
        if OPENERS.contains(&first) {
            if self.open.len() == MAX_DEPTH {
                return Err(at.error(format!("brackets are nested more than {MAX_DEPTH} deep")));
            }
            let key = self.open.last_mut().and_then(|list| list.key.take());
            if let Some((list, (role, _))) = self.open.last_mut().zip(key.as_ref()) {
                list.note(*role);
            }
            found.extend(key.map(|(role, key)| Token::name(role, key)));
            self.open.push(List {
                opener: at.clone(),
                cells: Vec::new(),
                rows: Vec::new(),
                has_board: false,
                is_object: false,
                skipping: false,
                key: None,
                skipped: self.open.last().is_some_and(|list| list.skipped || list.skipping),
                named: !matches!(self.last, '[' | '{' | '(' | ',' | ':'),
                has_start: false,
                has_goal: false,
                skipped_cells: 0,
            });
            return Ok(());
        }
        if CLOSERS.contains(&first) {
            return self.close(at, first, found);
        }
        let Some(list) = self.open.last_mut() else {
            // After an array: punctuation, a known length, or the name or start of another array.
            if let (Some(role), Some('=' | ':')) = (Role::of_title(word), next) {
                found.push(Token::name(role, at.clone()));
                return Ok(());
            }
            let is_number = matches!(Value::of(word), Value::Number(_));
            self.trailing_numbers += usize::from(is_number);
            let is_harmless =
                is_delimiter(first) || (is_number && self.trailing_numbers == 1) || word == "new";
            let is_call = first.is_alphabetic() && next.is_some_and(|c| OPENERS.contains(&c));
            let unexpected = || at.error(format!("{} is not expected here", quote(word)));
            return (is_harmless || is_call).then_some(()).ok_or_else(unexpected);
        };
        let text = word.trim_matches(|c| is_quote(c) || is_space(c));
        if (list.skipped || list.skipping) && is_quote(first) && may_be_board(text) {
            list.skipped_cells += MIN_CELLS;
        } else if list.skipped && !list.opener.text().starts_with('{') && first != ',' {
            list.skipped_cells += 1;
        }
        match (first, next) {
            _ if list.skipped => {}
            (',', _) if list.opener.text() == "[" && self.last == ',' => {
                list.cells.push(Cell { value: Value::Word, at: at.clone() });
                self.held += 1;
            }
            (',', _) => (list.skipping, list.key) = (false, None),
            (';', _) if !list.cells.is_empty() => list.end_row(),
            _ if list.skipping || matches!(first, ':' | ';' | '&' | '!') => {}
            // An `=` is a wall where a cell may start.
            ('=', _) if !"[{(,=".contains(self.last) => {}
            (_, Some(sign @ (':' | '='))) if first != '=' => {
                list.key = Role::of_title(text).map(|role| (role, at.clone()));
                list.skipping = list.key.is_none();
                list.is_object |= sign == ':';
            }
            _ if list.is_object
                && list.key.is_some()
                && !next.is_some_and(|c| "[({!".contains(c)) =>
            {
                let Some((role, key)) = list.key.take() else { return Ok(()) };
                // A string holds a board or the name of a goal. Other values are of no interest.
                if let Some(goal) = Target::named(text).filter(|_| role.is_goal()) {
                    found.push(Token::Goal(goal, at.clone()));
                } else if is_quote(first) && may_be_board(text) {
                    found.push(Token::name(role, key));
                    classify(&at.part(text), found);
                    list.has_board = true;
                    list.note(role);
                } else if is_quote(first) && !text.is_empty() && is_goal_key(role, &key) {
                    let error = at.error(format!("{} is not a goal", quote(text)));
                    found.extend([Token::name(role, key), Token::Error(error)]);
                    list.has_board = true;
                }
            }
            _ if Value::of(text) == Value::Word
                && first.is_alphabetic()
                && (word == "new" || next.is_some_and(|c| "[({!".contains(c))) => {}
            _ => {
                let cell = Cell::new(at, text);
                // An empty string is the gap.
                let value = if cell.is_empty() { Value::Mark } else { cell.value };
                list.cells.push(Cell { value, ..cell });
                self.held += 1;
            }
        }
        Ok(())
    }

    /// Ends the innermost list, which becomes a row of the list round it, or a board in `found`.
    fn close(&mut self, at: &Span, closer: char, found: &mut Vec<Token>) -> Result<(), ReadError> {
        let opener = OPENERS[CLOSERS.iter().position(|&c| c == closer).unwrap_or(0)];
        let Some(mut list) = self.open.pop_if(|list| list.opener.text().starts_with(opener)) else {
            return Err(at.error(format!("this {closer} closes no {opener}")));
        };
        if list.skipped {
            self.open.last_mut().into_iter().for_each(|it| it.skipped_cells += list.skipped_cells);
            return Ok(());
        }
        if list.lacks_start() && list.skipped_cells >= MIN_CELLS {
            let is_goal = |token: &Token| matches!(token, Token::Title(it) if it.role.is_goal());
            found.truncate(found.iter().rposition(is_goal).unwrap_or(found.len()));
            let message = "this object has a goal, but no array called \"board\" or \"start\"";
            found.push(Token::Error(list.opener.error(message)));
        }
        if !list.rows.is_empty() && !list.cells.is_empty() {
            // Only MATLAB's last row, after a semicolon, may stand beside rows without brackets.
            if list.rows.iter().any(|row| row.at.text().starts_with(OPENERS)) {
                return Err(list.cells[0].at.error("this cell is in no row"));
            }
            list.end_row();
        }
        let is_wrapping = list.rows.len() == 1 && (opener == '(' || list.is_object);
        let row = match list.rows.len() {
            0 if list.has_board => None,
            0 if list.is_object && list.cells.len() < 2 => {
                return Err(list.opener.error("this object has no array called \"board\""));
            }
            0 if list.cells.is_empty() && list.named && !self.open.is_empty() => return Ok(()),
            // `int[][]` before an array.
            0 if list.cells.is_empty() && list.named && at.line.text.contains('{') => return Ok(()),
            0 if list.cells.is_empty() && self.open.is_empty() => {
                return Err(list.opener.error("this list is empty"));
            }
            0 => Some(Row { cells: list.cells, at: list.opener }),
            _ if is_wrapping => list.rows.pop(),
            _ if are_flat_boards(&list.rows) => {
                found.extend(list.rows.into_iter().map(Token::Row));
                None
            }
            _ => {
                found.push(Token::Rows(list.rows));
                None
            }
        };
        match (self.open.last_mut(), row) {
            (Some(outer), Some(row)) if !outer.is_object => {
                outer.rows.push(row);
                self.held += 1;
                return Ok(());
            }
            (outer, row) => {
                found.extend(row.map(Token::Row));
                outer.into_iter().for_each(|outer| outer.has_board = true);
            }
        }
        self.held = self.open.iter().map(List::held).sum();
        Ok(())
    }
}

/// Whether a key can only hold a goal, unlike `"objective"`, which may hold a remark.
fn is_goal_key(role: Role, key: &Span) -> bool {
    let key = key.text().to_lowercase();
    role == Role::Goal && (key.contains("goal") || key.contains("target"))
}

/// Whether these lists are each a whole flat board. The first two rows of one board could not both
/// hold only numbers up to their length.
fn are_flat_boards(rows: &[Row]) -> bool {
    let is_whole = |row: &Row| {
        let is_numbered = row.tiles().count() > row.cells.len() / 2;
        (row.cells.len() >= 9 && row.tiles().all(|tile| tile <= row.cells.len()))
            && (is_numbered || row.cells.iter().any(Cell::is_sure_gap))
    };
    rows.len() > 1 && rows[..2].iter().all(is_whole)
}

/// A flat array in the rows that its declaration gives it.
fn cut_into_rows(list: &Row, size: Size) -> Token {
    if list.cells.len() != size.cells() {
        return Token::Error(list.at.miscount(size, list.cells.len()));
    }
    let row = |cells: &[Cell]| Row { cells: cells.to_vec(), at: list.at.clone() };
    Token::Rows(list.cells.chunks(size.columns()).map(row).collect())
}
