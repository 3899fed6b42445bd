//! Tokens to records: which lines are one board, and what the lines above it say.
//!
//! | file     | question                                                    |
//! |----------|-------------------------------------------------------------|
//! | `labels` | Is a line of words a title, or a row?                       |
//! | `lead`   | Is a line of cells a header, or a row?                      |
//! | `gather` | Which further lines are rows of the same board?             |
//! | `header` | Is a header a size, a count, a label or the gap's position? |
//!
//! `partial` holds a grid while it is gathered, and `preamble` what has been read above it.

mod gather;
mod header;
mod labels;
mod lead;
mod partial;
mod preamble;

use header::{Count, Header};
use lead::Lead;
use preamble::Preamble;

use super::cell::Row;
use super::error::{ReadError, Span};
use super::forms::list::List;
use super::forms::{self, Block, Context, Kind, Reading};
use super::layout::Margins;
use super::lines::{Lines, Source, Wait};
use super::tokens::{Role, Token, Tokens, announces_positions, walls};
use crate::board::Size;
use crate::puzzle::Target;
use crate::text::quote;

/// How many lines ahead may settle an ambiguous line, or bring a title. More would settle more,
/// and delay the answer.
const LOOK_AHEAD: usize = 8;

/// One board of the input, or one error.
pub(super) struct Record {
    pub(super) reading: Result<Reading, ReadError>,
    /// Its first row. An error that is about no board has none.
    pub(super) at: Option<Span>,
    /// What its title calls it.
    pub(super) role: Option<Role>,
    /// Whether that title is a key, so that its object shows which goal is its own.
    pub(super) is_keyed: bool,
    /// The goal that its header gives, or a name on the line above.
    pub(super) goal: Option<Target>,
    pub(super) is_one_line: bool,
}

impl From<ReadError> for Record {
    fn from(error: ReadError) -> Self {
        Self {
            reading: Err(error),
            at: None,
            role: None,
            is_keyed: false,
            goal: None,
            is_one_line: false,
        }
    }
}

/// The records of some input. The source comes last, so that one copy of the code serves all types.
pub(super) struct Records<R: ?Sized> {
    /// The size that was asked for.
    pub(super) size: Option<Size>,
    /// See [`Context::expects_labels`].
    pub(super) expects_labels: bool,
    /// Whether any two records have been a start and its goal, which a header may count as one.
    pub(super) has_pairs: bool,
    /// Whether a header has counted the boards.
    pub(super) is_counted: bool,
    /// How many records there have been.
    pub(super) yielded: usize,
    /// Whether words here would be a title.
    allows_title: bool,
    /// Where the last benchmark line had numbers that are not tiles.
    margins: Option<Margins>,
    /// The cells of the last board, if it was flat.
    flat_cells: Option<usize>,
    /// Whether the last board was a list of positions.
    after_positions: bool,
    count: Option<Count>,
    /// The last header, to recognise running labels.
    label: Option<usize>,
    /// Whether the last board took one line and had no header.
    is_bare_line: bool,
    /// A board to yield after the error for the line above it.
    pending: Option<Record>,
    tokens: Tokens<R>,
}

impl<R> Records<R> {
    /// `length` is the most bytes that `source` holds, so that a short text gets a small buffer.
    pub(super) fn new(source: R, length: usize) -> Self {
        Self {
            size: None,
            expects_labels: false,
            has_pairs: false,
            is_counted: false,
            yielded: 0,
            allows_title: true,
            margins: None,
            flat_cells: None,
            after_positions: false,
            count: None,
            label: None,
            is_bare_line: false,
            pending: None,
            tokens: Tokens::new(Lines::new(source, length)),
        }
    }
}

impl Records<Source<'_>> {
    /// The next record. `likely_size` is that of the other board of its pair.
    pub(super) fn next(&mut self, likely_size: Option<Size>) -> Option<Record> {
        let record = self.pending.take().or_else(|| self.record(likely_size))?;
        self.yielded += 1;
        self.is_counted |= self.count.is_some();
        Some(record)
    }

    /// What the title of the next board calls it. A goal that is only a name counts as a title.
    pub(super) fn next_role(&mut self, wait: Wait) -> Option<Role> {
        for index in (0..LOOK_AHEAD).take_while(|_| self.pending.is_none()) {
            match self.tokens.peek(index, wait)? {
                Token::Blank | Token::Text(_) => {}
                Token::Title(title) => return Some(title.role),
                _ => break,
            }
        }
        None
    }

    /// Whether `Solution:` comes next, with one board of this size. Moves or a path are no goal.
    pub(super) fn has_solution(&mut self, size: Size) -> bool {
        let tokens = &mut self.tokens;
        let skip_blank = |tokens: &mut Tokens<Source>, index| {
            index + usize::from(matches!(tokens.peek(index, Wait::No), Some(Token::Blank)))
        };
        let title = skip_blank(tokens, 0);
        let Some(Token::Text(at)) = tokens.peek(title, Wait::No) else { return false };
        if !at.text().trim_end_matches(':').eq_ignore_ascii_case("solution") {
            return false;
        }
        let top = skip_blank(tokens, title + 1);
        let is_marked = matches!(tokens.peek(top, Wait::No), Some(Token::Rows(_)));
        let end = top + if is_marked { 1 } else { size.rows() };
        let is_row = |row: &Row| row.filled().len() == size.columns();
        if !is_marked && !(top..end).all(|at| tokens.peek_row(at, Wait::No).is_some_and(is_row)) {
            return false;
        }
        let after = skip_blank(tokens, end);
        let is_alone = tokens
            .peek(after, Wait::No)
            .is_none_or(|next| matches!(next, Token::Title(title) if title.role == Role::Start));
        self.allows_title |= is_alone;
        is_alone
    }

    /// Takes a goal that is given by its name, if that comes next.
    pub(super) fn named_goal(&mut self, wait: Wait) -> Option<Target> {
        let Token::Goal(goal, _) = self.tokens.peek_content(wait)? else { return None };
        let goal = goal.clone();
        while let Some(Token::Blank) = self.tokens.next() {}
        Some(goal)
    }

    /// Reads the next board, with all that stands above it.
    fn record(&mut self, likely_size: Option<Size>) -> Option<Record> {
        let mut above = Preamble::default();
        let (reading, at, is_one_line) = loop {
            let context = Context {
                size: self.size.or(above.stated_size()).or(likely_size),
                margins: self.margins,
                expects_labels: self.expects_labels
                    || likely_size.is_some()
                    || above.title.as_ref().is_some_and(|title| title.role.is_sure()),
            };
            self.tokens.peek(0, Wait::Yes);
            if let Some(rows) = self.tokens.packed_rows_with_blank() {
                break (self.read(Kind::Lines, &rows, context), rows[0].at.clone(), false);
            }
            self.tokens.find_labels(context, if self.allows_title { Wait::Yes } else { Wait::No });
            let Some(token) = self.tokens.next() else {
                return self.ending(above).map(Record::from);
            };
            match token {
                Token::Blank => {}
                Token::Text(at) if self.allows_title || above.allows_text() => above.add_text(at),
                Token::Text(at) => break (Err(not_a_board(&at)), at, true),
                Token::Title(title) => above.add_title(title),
                Token::Goal(goal, at) => {
                    (above.goal, above.text) = (Some(goal), above.text.or(Some(at)))
                }
                Token::Size(size, at) => above.add_header(Header::of_size(size, at)),
                Token::Error(error) => {
                    self.count.iter_mut().for_each(|count| count.seen += 1);
                    return Some(Record { role: above.role(), ..error.into() });
                }
                Token::Sized(reading, at) => break (Ok(*reading), at, true),
                Token::Rows(rows) => {
                    break (self.read(Kind::Marked, &rows, context), rows[0].at.clone(), true);
                }
                Token::Row(row) => match (row.at.clone(), self.lead(row, &above.header, context)) {
                    (_, Ok(Lead::Header(header))) => above.add_header(header),
                    (_, Ok(Lead::Budget)) => {}
                    (at, Ok(Lead::Board(rows))) => {
                        let is_one_line = rows.len() == 1;
                        break (self.read_lines(rows, &mut above, context), at, is_one_line);
                    }
                    (at, Err(error)) => break (Err(error), at, false),
                },
            }
        };
        self.allows_title = !is_one_line
            || (above.text.is_some()
                && matches!(
                    self.tokens.peek(0, Wait::No),
                    Some(Token::Blank | Token::Text(_) | Token::Title(_))
                ));
        let size = reading.as_ref().ok().map(|reading| reading.layout.size);
        let goal = self
            .settle_upper_header(above.upper_header.take(), &mut above.header, size)
            .or(above.goal.take());
        self.count.iter_mut().for_each(|count| count.seen += 1);
        let record = Record {
            reading,
            at: Some(at),
            role: above.role(),
            is_keyed: above.is_keyed(),
            goal,
            is_one_line,
        };
        Some(self.accept(record, above.header))
    }

    /// Checks a board against its header and against the size that was asked for.
    fn accept(&mut self, record: Record, header: Option<Header>) -> Record {
        let among_one_line_boards = self.is_bare_line && record.is_one_line;
        self.is_bare_line = record.is_one_line && header.is_none();
        let (Ok(Reading { layout, .. }), Some(at)) = (&record.reading, &record.at) else {
            return record;
        };
        // A board with a slip in it has an error of its own, which says more than these.
        let (size, is_sound) = (layout.size, layout.board.is_ok() || layout.is_labelled(true));
        let other_size = self.size.filter(|&asked| asked != size);
        let outcome = match (header, other_size) {
            _ if !is_sound => Ok(()),
            // Among one-line boards, a lone number is a bad line and not a header.
            (Some(header), _) if among_one_line_boards && !header.is_size(size) => {
                self.pending = other_size.is_none().then_some(record);
                self.is_bare_line = true;
                return not_a_board(&header.at).into();
            }
            (_, Some(asked)) => Err(at.error(format!("the board is {size}, not {asked}"))),
            (Some(header), None) => self.settle(header, size),
            (None, None) => Ok(()),
        };
        Record { reading: outcome.and(record.reading), ..record }
    }

    /// What is wrong with input that ends here.
    fn ending(&mut self, above: Preamble) -> Option<ReadError> {
        // Online judges end their input with a 0.
        if let Some(header) = above.header.filter(|it| it.number != 0 || self.yielded == 0) {
            return Some(header.at.error("no board follows this number"));
        }
        let nothing = "there is no board in the input";
        match above.text {
            Some(at) if self.yielded > 0 => Some(not_a_board(&at)),
            Some(at) => {
                Some(at.error(format!("{nothing}, which starts with {}", quote(at.text()))))
            }
            None => {
                let miscount = self.count.take().and_then(|count| count.settle(self.has_pairs));
                miscount.or_else(|| (self.yielded == 0).then(|| ReadError::on_line(1, nothing)))
            }
        }
    }

    /// Asks the forms, and remembers the margins that they found.
    fn read(&mut self, kind: Kind, rows: &[Row], context: Context) -> Result<Reading, ReadError> {
        let reading = forms::read(&Block::new(kind, rows, context));
        let reading = reading.unwrap_or_else(|| Err(not_a_board(&rows[0].at)))?;
        if reading.layout.board.is_ok() {
            self.margins = reading.layout.margins.or(self.margins);
        }
        Ok(reading)
    }

    /// The board in the lines that were gathered.
    fn read_lines(
        &mut self,
        mut rows: Vec<Row>,
        above: &mut Preamble,
        mut context: Context,
    ) -> Result<Reading, ReadError> {
        let title = above.title.as_ref().map_or("", |title| title.at.text());
        self.after_positions = announces_positions(title, self.after_positions);
        if self.after_positions {
            above.header.iter_mut().for_each(Header::transpose);
            context.size = above.stated_size().or(context.size);
            return self.read(Kind::Positions, &rows, context);
        }
        let beside = self.tokens.aside.take_beside(&rows);
        // A rule beside a flat board is only a rule.
        if !beside.is_empty() && (rows.len() > 1 || !List::new(&rows[0], context.size).is_board()) {
            walls::restore(&mut rows, &beside, self.tokens.peek_row(0, Wait::No).is_some());
        }
        let reading = match &rows[..] {
            [row] => self.read_list(row, context),
            _ => {
                let side = above.header.as_ref().map(|header| header.number);
                let square = forms::list::square(rows.len()).filter(|it| Some(it.rows()) == side);
                self.read(Kind::Lines, &rows, Context { size: context.size.or(square), ..context })
            }
        };
        let is_board = reading.as_ref().is_ok_and(|reading| reading.layout.board.is_ok());
        self.flat_cells = (is_board && rows.len() == 1).then(|| rows[0].filled().len());
        let may_lack_rows = !beside.is_empty() && self.flat_cells.is_none();
        may_lack_rows
            .then(|| walls::in_comments(&rows, &beside, is_board))
            .flatten()
            .map_or(reading, Err)
    }

    /// Where a line is a board with either end removed, the lines below may show which it is.
    fn read_list(&mut self, row: &Row, context: Context) -> Result<Reading, ReadError> {
        let rows = std::slice::from_ref(row);
        let reading = self.read(Kind::List, rows, context);
        if reading.is_ok() || self.margins.is_some() || !List::new(row, context.size).is_board() {
            return reading;
        }
        for index in 0..LOOK_AHEAD {
            let Some(next) = self.tokens.peek_row(index, Wait::Briefly).cloned() else { break };
            if next.filled().len() == row.filled().len()
                && self.read(Kind::List, &[next], context).is_ok_and(|it| it.layout.board.is_ok())
            {
                return self.read(Kind::List, rows, Context { margins: self.margins, ..context });
            }
        }
        reading
    }
}

fn not_a_board(at: &Span) -> ReadError {
    at.error(format!("{} is not a board", quote(at.text())))
}
