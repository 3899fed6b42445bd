//! Whether a line of words is a title, or begins a puzzle of letters or words.
//!
//! It begins one if it and the lines below are a rectangle of labels with a gap in it, and the
//! numbers among those lines are no grid by themselves.

use itertools::Itertools;

use super::LOOK_AHEAD;
use crate::board::Size;
use crate::text::read::cell::{Cell, Row, Value};
use crate::text::read::forms::list::square;
use crate::text::read::forms::{Context, is_plain_board, packed};
use crate::text::read::lines::{Source, Wait};
use crate::text::read::tokens::{Token, Tokens, read_cells};

/// How many lines are searched for the gap: the rows of the largest square that may have walls.
const MAX_SEARCHED: usize = 64;

/// The fewest cells in a word that is a whole board. Shorter ones with a 0 are mostly names.
const MIN_PACKED: usize = 9;

/// The cells of some rows, which are unpacked if the rows are single words of one length.
fn cells_of(rows: &[Row]) -> Vec<Cell> {
    let words: Option<Vec<Cell>> = rows.iter().map(|row| row.lone().cloned()).collect();
    let unpacked = match rows {
        [row] if words.is_none() => packed::in_one_line(row),
        _ => words.and_then(|words| packed::unpack(&words)),
    };
    unpacked.map_or_else(|| rows.iter().flat_map(Row::filled).cloned().collect(), |it| it.cells)
}

/// What counts for and against some rows being a puzzle.
struct Evidence {
    cells: usize,
    are_labels: bool,
    /// Whether no word is longer than a letter.
    are_letters: bool,
    /// Whether, on top of that, there is a letter.
    are_spelt: bool,
    /// Whether there is one gap, or a `?`.
    has_gap: bool,
}

impl Evidence {
    fn of(rows: &[Row]) -> Self {
        let cells = cells_of(rows);
        // Beside another gap, the word `gap` is a label.
        let gaps = || cells.iter().filter(|cell| cell.is_sure_gap());
        let has_one = gaps().count() == 1 || gaps().filter(|it| it.at.text() != "gap").count() == 1;
        let are_letters = cells.iter().all(|cell| !cell.is_word() || cell.is_letter());
        Self {
            cells: cells.len(),
            are_labels: cells.iter().all(Cell::is_label),
            are_letters,
            are_spelt: are_letters && cells.iter().any(Cell::is_letter),
            has_gap: has_one || cells.iter().any(|cell| cell.value == Value::Any),
        }
    }
}

/// Whether `row` is about as wide as `above`, so that a slip in its length is reported as such.
pub(super) fn is_as_wide(row: &Row, above: &Row) -> bool {
    let length = |word: &Cell| word.at.text().chars().count();
    match (row.lone(), above.lone()) {
        (Some(word), Some(above)) => length(word) == length(above),
        (None, None) => row.filled().len().abs_diff(above.filled().len()) <= 1,
        // In a table of words two wide, a word may stand beside an empty cell.
        (Some(_), None) => {
            row.cells.len() == 2 && above.cells.len() == 2 && above.cells.iter().all(Cell::is_word)
        }
        _ => false,
    }
}

/// Whether the rows are a table of words with one empty cell, which is below the top row.
fn has_one_blank(rows: &[Row]) -> bool {
    let mut others = rows.iter().flat_map(|row| &row.cells).filter(|cell| !cell.is_word());
    others.next().is_some_and(Cell::is_empty)
        && others.next().is_none()
        && !rows[0].has(Value::Empty)
        && rows.iter().all(|row| row.cells.len() == rows[0].cells.len())
}

/// Whether the first `texts` rows are words above numbers, or the first is words above letters.
fn is_heading(rows: &[Row], texts: usize, expects_labels: bool) -> bool {
    let [first, below, heading, body] =
        [&rows[..1], &rows[1..], &rows[..texts], &rows[texts..]].map(Evidence::of);
    let cells = cells_of(&rows[texts..]);
    // Without another gap, one word may be a `b` or an `e`.
    let is_numeric = cells.iter().any(|cell| cell.tile().is_some())
        && cells.iter().filter(|cell| cell.is_word()).count() <= usize::from(!body.has_gap);
    let has_gap = cells.iter().any(|cell| cell.may_be_gap() || cell.tile() == Some(cells.len()));
    // Words among numbers need a goal that has them too.
    let may_be_row = heading.has_gap && (heading.are_letters || expects_labels);
    (is_numeric && (has_gap || !may_be_row))
        || (!first.are_letters && below.are_spelt && below.has_gap && rows.len() > 2)
}

impl Tokens<Source<'_>> {
    /// The token `index` places ahead as a row, even if it was taken for text.
    pub(super) fn peek_labels(&mut self, index: usize, wait: Wait) -> Option<Row> {
        match self.peek(index, wait)? {
            Token::Row(row) => Some(row.clone()),
            Token::Text(at) => {
                let Ok(Token::Row(row)) = read_cells(at, at.text()) else { return None };
                let is_row = Evidence::of(std::slice::from_ref(&row)).are_labels;
                (is_row && !row.filled().is_empty()).then_some(row)
            }
            _ => None,
        }
    }

    /// If the next token is text that begins a puzzle, makes cells of it.
    pub(super) fn find_labels(&mut self, context: Context, wait: Wait) {
        let Some(Token::Text(at)) = self.peek(0, Wait::No) else { return };
        let at = &at.clone();
        let may_begin = at.line.number > self.prose_until;
        let token = match read_cells(at, at.text()) {
            Ok(Token::Rows(rows)) if self.are_slash_rows(&rows, context) => Token::Rows(rows),
            Ok(Token::Row(row)) if may_begin && self.begins_puzzle(context, wait) => {
                Token::Row(row)
            }
            _ => return,
        };
        self.next();
        self.put_back(token);
    }

    fn are_slash_rows(&mut self, rows: &[Row], context: Context) -> bool {
        let found = Evidence::of(rows);
        let is_even = rows.iter().all(|row| row.filled().len() == rows[0].filled().len());
        let is_lettered = found.are_letters && rows[0].filled().len() > 1;
        let mut is_goal = || context.expects_labels && self.peek(1, Wait::No).is_none();
        found.are_labels && (is_lettered || (is_even && (found.has_gap || is_goal())))
    }

    /// The lines that could be the rows of a puzzle, and how many at the top were taken for text.
    fn possible_rows(&mut self, mut wait: Wait) -> (Vec<Row>, usize) {
        let (mut rows, mut texts, mut short) = (Vec::<Row>::new(), 0, 0);
        while rows.len() < MAX_SEARCHED
            && let Some(row) = self.peek_labels(rows.len(), wait)
            && rows.first().is_none_or(|first| is_as_wide(&row, first))
        {
            let found = Evidence::of(std::slice::from_ref(&row));
            let is_text = self.peek_row(rows.len(), Wait::No).is_none();
            let has_board = || {
                texts < rows.len()
                    && rows[texts..].iter().any(|row| row.cells.iter().any(Cell::may_be_gap))
                    && is_plain_board(&rows[texts..])
            };
            // Below a gap, a word beside an empty cell is a title.
            if row.lone().is_some()
                && rows.first().is_some_and(|first| first.lone().is_none())
                && Evidence::of(&rows).has_gap
            {
                break;
            }
            // The next title is long words below short ones, or any text below a plain board.
            if (short > 1 && !found.are_letters) || (is_text && has_board()) {
                break;
            }
            let has_tile = found.are_spelt || row.tiles().next().is_some();
            short = if found.are_letters { short + usize::from(has_tile) } else { 0 };
            texts += usize::from(is_text && texts == rows.len());
            // These lines may be a whole board by now, and then no more need come.
            if !is_text || found.has_gap {
                wait = Wait::No;
            }
            rows.push(row);
        }
        (rows, texts)
    }

    fn begins_puzzle(&mut self, context: Context, wait: Wait) -> bool {
        let (rows, texts) = self.possible_rows(wait);
        if rows.is_empty() {
            return false;
        }
        let (all, first) = (Evidence::of(&rows), Evidence::of(&rows[..1]));
        // Letters are no heading where the board needs them to have its size.
        let is_needed = |size: Size| (size.rows(), size.columns()) == (rows.len(), first.cells);
        if first.are_letters && all.has_gap && context.size.is_some_and(is_needed) {
            return true;
        }
        if is_heading(&rows, texts, context.expects_labels) {
            return false;
        }
        let heads_numbers = self.has_numbers_from(rows.len());

        // Letters apart are hardly ever prose, so they need no gap: its lack is then the error.
        if all.are_letters && rows[0].lone().is_none() {
            return all.has_gap
                || first.has_gap
                || rows.len() > 1 + usize::from(heads_numbers)
                || self.letters_go_on_after_blank(&rows, rows.len());
        }
        if rows.len() == MAX_SEARCHED
            && !rows.iter().flat_map(Row::filled).any(Cell::is_sure_gap)
            && !all.has_gap
        {
            self.prose_until = rows[MAX_SEARCHED - 1].line();
        }
        // Words are prose, if a board of numbers comes next.
        let is_even = rows.iter().all(|row| row.filled().len() == rows[0].filled().len());
        let is_grid = rows.len() > 1 && ((is_even && all.has_gap) || has_one_blank(&rows));
        let is_list = first.has_gap
            && (square(first.cells).is_some() || context.size.is_some())
            && if rows[0].lone().is_some() {
                first.cells >= MIN_PACKED
            } else {
                context.expects_labels
            };
        (is_grid || is_list) && (context.expects_labels || !heads_numbers)
    }

    /// Whether the token `index` places ahead is an empty line inside a grid of letters. The rows after
    /// it must be as wide as those `above`, and bring neither a label again nor a second gap.
    pub(super) fn letters_go_on_after_blank(&mut self, above: &[Row], index: usize) -> bool {
        if !matches!(self.peek(index, Wait::No), Some(Token::Blank)) {
            return false;
        }
        let below =
            (index + 1..index + MAX_SEARCHED).map_while(|at| self.peek_labels(at, Wait::No));
        let below = Vec::from_iter(below);
        let cells = || above.iter().chain(&below).flat_map(Row::filled);
        let is_spelt = |rows: &[Row]| Evidence::of(rows).are_spelt;
        is_spelt(above)
            && is_spelt(&below)
            && below.iter().all(|row| {
                (row.filled().len()..=row.cells.len()).contains(&above[0].filled().len())
            })
            && cells()
                .filter(|cell| cell.value != Value::Wall)
                .map(|cell| cell.at.text())
                .all_unique()
            && cells().filter(|cell| cell.is_sure_gap()).count() <= 1
    }

    /// Whether the first cells from `index` on, past any further titles, are all plain.
    fn has_numbers_from(&mut self, index: usize) -> bool {
        for index in index..index + LOOK_AHEAD {
            match self.peek(index, Wait::No) {
                Some(Token::Blank | Token::Text(_) | Token::Title(_)) => {}
                Some(Token::Size(..) | Token::Sized(..)) => return true,
                next => {
                    let cells = next.and_then(Token::cells);
                    return cells.is_some_and(|cells| cells.into_iter().all(Cell::is_plain));
                }
            }
        }
        false
    }
}
