//! The lexical rules of code: brackets, strings, and where an array starts.

use super::line::uncommented;
use crate::board::Size;
use crate::text::read::cell::{is_quote, is_space, numbers};

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
pub(super) const CLOSERS: [char; 3] = [']', '}', ')'];

/// Where the array starts, if this line begins one.
pub(super) fn array_start(text: &str) -> Option<&str> {
    let content = uncommented(text);
    let first = content.find(OPENERS)?;
    // In `int tray[2][3] = {…`, the first brackets are not the array.
    let is_declaration = |name: &str| {
        !name.contains([',', '"']) && name.matches(OPENERS).count() == name.matches(CLOSERS).count()
    };
    let assigned = content
        .split_once('=')
        .filter(|(name, value)| is_declaration(name) && value.contains(OPENERS));
    let from = assigned.map_or(0, |(name, _)| name.len());
    let start = from + content[from..].find(OPENERS)?;
    let array = content[start..].trim_end();
    let inside = array.trim_start_matches(|c| OPENERS.contains(&c) || is_space(c));
    let is_bare =
        content[..first].trim_matches(|c| is_space(c) || is_quote(c) || c == ',').is_empty();
    // Words in brackets, such as `(hard)`, are not an array.
    let is_remark =
        inside.starts_with(char::is_alphabetic) && !array.starts_with('{') && !array.contains(',');
    let is_code = assigned.is_some()
        || inside.is_empty()
        || array[1..].trim_start().starts_with(OPENERS)
        || (is_bare && !is_remark)
        || (array.contains(',') && numbers(array).nth(3).is_some());
    // `[1] [2] [3]` is a picture of tiles.
    let is_picture = inside.starts_with(char::is_numeric)
        && !array.contains(',')
        && array.split(CLOSERS).nth(2).is_some()
        && array
            .split(CLOSERS)
            .all(|part| part.split(OPENERS).count() <= 2 && part.split_whitespace().count() <= 2);
    (is_code && !is_picture).then(|| &text[start..])
}

/// The size in `int tray[2][3] =`.
pub(super) fn declared_size(declaration: &str) -> Option<Size> {
    let mut sides =
        declaration.split('[').skip(1).map(|part| part.split_once(']')?.0.trim().parse().ok());
    Size::new(sides.next()??, sides.next()??).ok()
}

/// Whether a line can only be the start of a board.
pub(super) fn starts_anew(text: &str) -> bool {
    let content = uncommented(text);
    let inner = content.strip_prefix(OPENERS).unwrap_or_default().trim_start();
    let is_assignment = content.split_once('=').is_some_and(|(name, value)| {
        !name.contains(CLOSERS) && !name.contains(OPENERS) && value.contains(OPENERS)
    });
    inner.starts_with(OPENERS)
        || content.starts_with("{\"")
        || is_assignment
        || (content.contains('/') && !content.contains('"'))
}

pub(super) fn is_delimiter(character: char) -> bool {
    is_space(character) || is_quote(character) || "[]{}(),:;=&!#".contains(character)
}

/// The length in bytes of the quoted string that `text` starts with.
pub(super) fn string_length(text: &str) -> Option<usize> {
    let mut characters = text.char_indices();
    let (_, opener) = characters.next()?;
    while let Some((at, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if character == opener || (!opener.is_ascii() && is_quote(character)) {
            return Some(at + character.len_utf8());
        }
    }
    None
}
