//! The lexer for plain lines: what one line is, without regard to its neighbours.

use super::title::Role;
use super::token::{Title, Token};
use super::walls;
use crate::puzzle::{self, Target};
use crate::text::read::cell::{MAX_ROW, Row, Value, is_digits, is_quote, is_space, numbers};
use crate::text::read::error::{ReadError, Span};
use crate::text::read::forms::list::square;
use crate::text::read::forms::{self, Block, Context, Kind};
use crate::text::read::split::{bare, fields, is_bar, is_several, row, words};

/// How many words of a line are tried as the start of a second title, which keeps the search linear.
const MAX_TITLE_STARTS: usize = 32;

/// The line without its comment.
pub(super) fn uncommented(text: &str) -> &str {
    let text = text.split('#').next().unwrap_or(text);
    let starts_comment =
        |&(at, _): &(usize, &str)| !text[..at].ends_with(|c: char| c.is_alphanumeric());
    text.match_indices("//").find(starts_comment).map_or(text, |(at, _)| &text[..at])
}

/// A border, a Markdown rule or fence, an empty line inside a frame, or dashes under a heading.
fn is_decoration(text: &str) -> bool {
    let is_box = |c: char| ('\u{2500}'..='\u{257f}').contains(&c);
    let is_drawn = text.chars().all(|c| is_space(c) || is_box(c) || "+-=|:_*~".contains(c));
    // A gap may be alone in its row, or alone among walls.
    let is_gap = || {
        let rest = text.trim_matches(|c| is_space(c) || is_bar(c));
        Value::of(rest) == Value::Mark || rest.replace(['=', ' ', '|'], "") == "_"
    };
    let is_dashes = |word: &str| word.chars().all(|c| "-–—".contains(c));
    (is_drawn && !is_gap())
        || (words(text).all(is_dashes) && words(text).nth(1).is_some())
        || text.starts_with("```")
}

/// Adds the tokens of a line. A comment or a decoration has none, and does not even end a grid.
pub(super) fn classify(line: &Span, tokens: &mut Vec<Token>) {
    let content = uncommented(line.text());
    let text = content.trim_matches(is_space);
    let whole = || [Row { cells: Vec::new(), at: line.part(text) }];
    if let Some(error) = walls::in_slash_rows(line) {
        tokens.push(Token::Error(error));
    } else if content.len() < line.text().len() && text.is_empty() {
        // A comment such as `# goal` may be about anything, so it needs a title on the start too.
        let role = Role::of_title(line.text()).filter(|role| role.is_sure());
        let role = role.map(|role| if role.is_goal() { Role::MaybeGoal } else { role });
        tokens.extend(role.map(|role| Token::name(role, line.clone())));
    } else if text.is_empty() {
        tokens.push(Token::Blank);
    } else if let Some(reading) =
        forms::read(&Block::new(Kind::Uncut, &whole(), Context::default()))
    {
        tokens
            .push(reading.map_or_else(Token::Error, |it| Token::Sized(it.into(), line.part(text))));
    } else if let (Ok(size), false) = (text.parse(), text.contains(is_space)) {
        tokens.push(Token::Size(size, line.part(text)));
    } else if is_decoration(text) {
    } else if !text.contains(char::is_alphabetic) || !add_titled(line, text, tokens) {
        // Tabs at the ends of a line stand for empty cells.
        let content = without_label(content.trim_matches(|c| is_space(c) && c != '\t'));
        tokens.push(cells_or_text(line, content, text));
    }
}

/// Adds the tokens of a line that is a title, or begins with one. Returns whether it does.
fn add_titled(line: &Span, text: &str, tokens: &mut Vec<Token>) -> bool {
    if is_rectangle(text) {
        return false;
    }
    if let Some(role) = Role::of_title(text) {
        tokens.push(Token::Title(Title { role, at: line.part(text), is_line: true }));
        return true;
    }
    let Some((role, title, rest)) = split_title(text) else { return false };
    if let Some(goal) = Target::named(bare(rest)).filter(|_| role == Role::Goal) {
        tokens.push(Token::Goal(goal, line.part(text)));
        return true;
    }
    let is_board = has_board(rest) || (rest.contains('/') && rest.contains(char::is_alphabetic));
    let is_row = words(rest).nth(2).is_some() || rest.contains('/') || rest.len() >= 9;
    if !(is_board || (role.is_sure() && is_row)) {
        return false;
    }
    // The other board of the pair may be on the same line.
    let starts_word = |&(at, _): &(usize, &str)| !rest[..at].ends_with(char::is_alphanumeric);
    let second = rest.match_indices(char::is_alphabetic).filter(starts_word).take(MAX_TITLE_STARTS);
    let second = second.filter_map(|(at, _)| Some((at, split_title(&rest[at..])?))).next();
    let (first, second) = match second {
        Some((at, second)) if second.0.is_goal() != role.is_goal() => (&rest[..at], Some(second)),
        _ => (rest, None),
    };
    let first = first.trim_end_matches(|c| is_space(c) || (second.is_some() && ",;".contains(c)));
    for (role, title, board) in [(role, title, first)].into_iter().chain(second) {
        tokens.extend([Token::name(role, line.part(title)), cells_or_text(line, board, board)]);
    }
    true
}

/// The role, the title and the rest of `Goal: 1 2 3/4 5 0`. A sure title needs no colon.
fn split_title(text: &str) -> Option<(Role, &str, &str)> {
    let marked = text.split_once([':', '=']).and_then(|(title, rest)| {
        Some((Role::of_title(title)?, title, rest.trim_start_matches(is_space)))
    });
    marked.or_else(|| {
        let (title, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
        let role = Role::of_title(title).filter(|role| role.is_sure())?;
        (has_board(rest) && !title.ends_with(char::is_alphabetic)).then_some((role, title, rest))
    })
}

/// The cells of `content`, unless `text`, which is the same with any label, is mostly words.
fn cells_or_text(line: &Span, content: &str, text: &str) -> Token {
    let token = read_cells(line, content).unwrap_or_else(Token::Error);
    let Some(cells) = token.cells() else { return token };
    match cells[..] {
        [] => Token::Blank,
        [cell] if cell.digits(10).is_some() || cell.hexadecimal().is_some() => token,
        _ if cells.iter().any(|cell| cell.is_word()) && is_prose(text) => {
            Token::Text(line.part(text))
        }
        _ => token,
    }
}

/// Whether a line has at least as many words as numbers. A date counts as a word, and a single
/// letter beside numbers as a typo.
fn is_prose(text: &str) -> bool {
    let is_date = |word: &str| word.split('/').count() == 3 && word.split('/').all(is_digits);
    let parts =
        words(text).flat_map(|word| word.splitn(if is_date(word) { 1 } else { usize::MAX }, '/'));
    let (numbers, others): (Vec<&str>, _) =
        parts.partition(|word| matches!(Value::of(word), Value::Number(_)));
    let is_word = |word: &&str| {
        let is_long = word.chars().filter(|c| c.is_alphabetic()).nth(1).is_some();
        let is_numeric = word.starts_with("0x")
            || word.bytes().filter(u8::is_ascii_digit).count() * 4 > word.len() * 3;
        Value::of(word) == Value::Word
            && !is_numeric
            && (is_long || !text.contains(char::is_numeric))
    };
    numbers.len() <= others.len() && others.iter().any(is_word)
}

/// Whether it has the eight tiles of a 3×3 or more, or at least four cells in slash rows.
fn has_board(text: &str) -> bool {
    let cells = numbers(text).take(8).count();
    cells == 8 || (cells >= 4 && text.contains('/') && !text.contains(':'))
}

/// Whether a string in a JSON object is worth reading as a board, unlike a time or an address.
pub(super) fn may_be_board(text: &str) -> bool {
    let has_cells = numbers(text).nth(3).is_some() || (is_digits(text) && text.len() == 9);
    (text.contains('/') && is_rectangle(text))
        || (has_cells && !text.contains(':') && !is_prose(text))
}

/// Whether it is slash rows of one length, or a square list, so that an `=` in it is a wall and a
/// word is a label.
fn is_rectangle(text: &str) -> bool {
    let width = |row: &str| words(row).count();
    let mut rows = text.split_terminator('/');
    let first = rows.next().map_or(0, width);
    let is_even = match text.contains('/') {
        true => rows.all(|row| width(row) == first),
        false => first > 4 && square(first).is_some(),
    };
    let is_cell = |word| Value::of(word) != Value::Word || puzzle::Cell::new(word).is_some();
    is_even && text.split('/').flat_map(words).all(is_cell)
}

/// Takes `name:`, `name =`, `7:` or `7)` off the front of a whole board.
fn without_label(text: &str) -> &str {
    let Some((label, rest)) = text.split_once([':', '=', ')']) else { return text };
    let is_name = || {
        let name = label.trim_matches(is_space);
        let is_packed = !rest.starts_with(is_space) && rest.contains('=');
        name.starts_with(char::is_alphabetic) && !is_rectangle(text) && !is_packed
    };
    let is_label = !text[label.len()..].starts_with('=') || is_name();
    if numbers(label).nth(1).is_none() && has_board(rest) && is_label { rest } else { text }
}

/// The cells of a line: several rows where slashes or semicolons part them, and otherwise one.
pub fn read_cells(line: &Span, text: &str) -> Result<Token, ReadError> {
    if words(text).nth(MAX_ROW).is_some()
        || text.matches(['/', ',', ';', '\t', '|']).nth(2 * MAX_ROW).is_some()
    {
        return Err(line.too_large());
    }
    let text = board_field(text);
    let rows = |separator| -> Result<Token, ReadError> {
        let text = text.trim_end_matches(|c| is_space(c) || is_quote(c) || c == ';');
        let text = text.strip_suffix(separator).unwrap_or(text);
        text.split(separator).map(|part| row(line, part)).collect::<Result<_, _>>().map(Token::Rows)
    };
    let parts = || fields(text, ';').filter(|part| !bare(part).is_empty());
    if text.contains('/') {
        rows('/')
    } else if parts().nth(1).is_some()
        && parts().any(is_several)
        && parts().all(|part| words(part).nth(1).is_some())
    {
        rows(';')
    } else {
        row(line, text).map(Token::Row)
    }
}

/// In a table with a whole board in one column, that column. Otherwise the line.
fn board_field(text: &str) -> &str {
    for separator in ['\t', ';', ',', '|'].into_iter().filter(|&separator| text.contains(separator))
    {
        let is_board = |field: &&str| {
            let cells = words(field).flat_map(|word| word.split('/'));
            let cells =
                cells.filter(|cell| matches!(Value::of(cell), Value::Number(_) | Value::Mark));
            let slashes =
                field.contains('/') && (words(field).nth(1).is_some() || separator == '\t');
            cells.take(9).count() >= if slashes { 2 } else { 9 }
        };
        let mut boards = fields(text, separator).filter(is_board);
        let others_are_plain = |board: &str| {
            // With slashes between rows, the separator may be between cells: `1,2/3,0`.
            let is_cut = !board.contains([' ', ',', ';'])
                && text.split('/').all(|row| row.contains(separator));
            let is_plain = |field: &str| words(field).nth(1).is_none() || is_prose(field);
            !is_cut
                && fields(text, separator)
                    .all(|field| field.as_ptr() == board.as_ptr() || is_plain(field))
        };
        if let (Some(board), None) = (boards.next(), boards.next())
            && others_are_plain(board)
        {
            return board;
        }
    }
    text
}
