//! Lines that give their own size, columns first.

use super::block::{Block, Form, Found, Kind};
use crate::board::Size;
use crate::text::read::cell::{Cell, is_digits, is_quote};
use crate::text::read::error::{ReadError, Span};
use crate::text::read::split;

pub(super) const TATHAM: Form = Form {
    name: "a game ID of Simon Tatham's",
    kinds: &[Kind::Uncut],
    recognise: tatham,
    #[cfg(test)]
    examples: &[("3x2:1,2,3,4,0,5", "1 2 3/4 0 5"), ("\"2x3:1,2,3,4,0,5\"", "1 2/3 4/0 5")],
};

fn tatham(block: &Block) -> Found {
    let (at, text) = (block.at(), block.at().text());
    let (sides, cells) = text.trim_matches(is_quote).split_once(':').unwrap_or((text, ""));
    let Some((columns, rows)) = sides.split_once('x').filter(|(a, b)| is_digits(a) && is_digits(b))
    else {
        return Ok(Vec::new());
    };
    if at.rest_of_line().strip_prefix('#').is_some_and(is_digits) && sides == text {
        return Err(at.error("this is a random seed: copy the game's specific ID instead"));
    }
    if !cells.trim_start().starts_with(|c: char| c.is_ascii_digit()) || cells.contains('/') {
        return Ok(Vec::new());
    }
    block.lay_out(size(at, columns, rows)?, split::row(at, cells)?.filled().to_vec())
}

/// The puzzles of Google's DevQuiz of 2011.
pub(super) const DEVQUIZ: Form = Form {
    name: "a DevQuiz line",
    kinds: &[Kind::Uncut],
    recognise: devquiz,
    #[cfg(test)]
    examples: &[("4,3,512=968BA730", "5 1 2 =/9 6 8 B/A 7 3 0"), ("3,2,123405", "1 2 3/4 0 5")],
};

fn devquiz(block: &Block) -> Found {
    let at = block.at();
    let mut fields = at.text().trim_matches(is_quote).splitn(3, ',').map(str::trim);
    let (Some(columns), Some(rows), Some(word)) = (fields.next(), fields.next(), fields.next())
    else {
        return Ok(Vec::new());
    };
    let is_packed = word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"=?".contains(&byte));
    // No tile has six digits, so a longer third field is not in a row of a spreadsheet.
    let is_long = word.len() > 5 && word.contains(['0', '=', '?']);
    let is_smallest = (columns, rows, word.len()) == ("2", "2", 4);
    if !(is_digits(columns) && is_digits(rows) && is_packed && (is_long || is_smallest)) {
        return Ok(Vec::new());
    }
    let cells = Cell::new(at, word).characters().ok_or_else(|| at.too_large())?;
    block.lay_out(size(at, columns, rows)?, cells)
}

fn size(at: &Span, columns: &str, rows: &str) -> Result<Size, ReadError> {
    let side = |text: &str| text.parse().unwrap_or(usize::MAX);
    Size::new(side(rows), side(columns)).map_err(|error| at.error(error.to_string()))
}
