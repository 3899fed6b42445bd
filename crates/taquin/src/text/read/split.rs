//! Cuts a row into cells, at whichever separator it uses.

use super::cell::{Cell, MAX_ROW, Row, Value, is_digits, is_quote, is_space};
use super::error::{ReadError, Span};

pub(super) fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║' | '¦')
}

/// Splits at `separator`, but not between double quotes.
pub(super) fn fields(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    text.split(move |c| {
        quoted ^= c == '"';
        c == separator && !quoted
    })
}

/// Splits at every kind of separator, and drops the empty parts.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| is_space(c) || is_quote(c) || is_bar(c) || c == ',' || c == ';')
        .filter(|word| !word.is_empty())
}

/// Whether a field holds more than one cell.
pub(super) fn is_several(field: &str) -> bool {
    Value::of(bare(field)) == Value::Word && words(field).nth(1).is_some()
}

/// A field without the spaces and quotes round it.
pub(super) fn bare(field: &str) -> &str {
    field.trim_matches(|c| is_space(c) || is_quote(c))
}

/// Whether hyphens part the cells, as in `2-5-3`, or packed rows of one length. A date is neither,
/// and in `1-2` the hyphen may be the gap.
fn is_hyphenated(text: &str) -> bool {
    if !text.contains('-') {
        return false;
    }
    let parts = Vec::from_iter(text.split('-').take(MAX_ROW).map(bare));
    let is_cell = |part: &&str| part.chars().count() == 1 || (part.len() <= 3 && is_digits(part));
    let is_packed = |part: &&str| {
        part.len() == parts[0].len() && part.len() > 1 && words(part).nth(1).is_none()
    };
    parts.len() > 2 && (parts.iter().all(is_cell) || parts.iter().all(is_packed))
}

/// The cells of one row. Between separators there may be empty ones; between spaces there are none.
pub(super) fn row(line: &Span, text: &str) -> Result<Row, ReadError> {
    let framed = text.trim_matches(is_space);
    let text = if framed.contains(is_bar) {
        let inner = framed.strip_prefix(is_bar).unwrap_or(framed);
        inner.strip_suffix(is_bar).unwrap_or(inner)
    } else {
        text
    };
    // A tab that only indents or follows a comma is no separator.
    let tab =
        (text.contains('\t') && !text.contains(",\t") && !text.contains(";\t")).then_some('\t');
    let punctuation = [';', ','].into_iter().find(|&c| text.contains(c));
    let hyphen = || is_hyphenated(text).then_some('-');
    let separator = text.chars().find(|&c| is_bar(c)).or(tab).or(punctuation).or_else(hyphen);
    let cells: Vec<Cell> = match separator {
        Some(separator) if !fields(text, separator).any(is_several) => fields(text, separator)
            .take(2 * MAX_ROW)
            .map(|field| Cell::new(line, bare(field)))
            .collect(),
        _ => words(text).take(MAX_ROW + 1).map(|word| Cell::new(line, word)).collect(),
    };
    let row = Row { cells, at: line.part(framed) };
    if row.extent() > MAX_ROW { Err(row.at.too_large()) } else { Ok(row) }
}
