//! A word for each row, and a character for each cell.

use super::block::{Block, Form, Found, Kind};
use super::grid::rectangle;
use super::list::square;
use crate::board::Size;
use crate::text::read::cell::{Cell, Row};
use crate::text::read::layout::Layout;

pub(super) const ROWS: Form = Form {
    name: "packed rows",
    kinds: &[Kind::List, Kind::Lines, Kind::Marked],
    recognise: rows,
    #[cfg(test)]
    examples: &[
        ("123/405", "1 2 3/4 0 5"),
        ("812 b43 765", "8 1 2/0 4 3/7 6 5"),
        ("812-e43-765", "8 1 2/0 4 3/7 6 5"),
        ("1234\n5678\n9abc\nde0f", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"),
        ("123\n 45", "1 2 3/0 4 5"),
        ("BCD\n.EX", "B C D/0 E X"),
        ("12=/3A0", "1 2 =/3 A 0"),
        ("12=\n===\n340", "1 2 =/= = =/3 4 0"),
        ("123/???", "1 2 3/? ? ?"),
    ],
};

fn rows(block: &Block) -> Found {
    let layout = match block.kind {
        Kind::List => in_one_line(&block.rows[0]),
        _ => block.column().and_then(|words| unpack(&words).or_else(|| with_blank(block.rows))),
    };
    Ok(Vec::from_iter(layout))
}

/// Rows of digits, one of which has a blank at its end for the gap.
fn with_blank(rows: &[Row]) -> Option<Layout> {
    let unpack = |row: &Row| {
        let cells = row.lone()?.digits(16).filter(|cells| cells.len() > 1)?;
        Some(Row { cells, at: row.at.clone() })
    };
    let rows: Vec<Row> = rows.iter().map(unpack).collect::<Option<_>>()?;
    rectangle(&rows).ok().filter(|layout| layout.board.is_ok())
}

/// `812 b43 765`. Numbers of one length are common, so they have to make a sound board.
pub fn in_one_line(row: &Row) -> Option<Layout> {
    let words = Some(row.filled()).filter(|words| words.len() > 1)?;
    // Two digits a word are far more often padded tiles.
    let is_padded = words[0].at.text().len() == 2 && square(words.len()).is_some();
    let text = row.at.text();
    let is_prose = || text.contains(char::is_uppercase) && text.contains(char::is_lowercase);
    let is_sound = |it: &Layout| it.board.is_ok() || (it.is_labelled(false) && !is_prose());
    unpack(words).filter(|layout| !is_padded && is_sound(layout))
}

/// Letters are hexadecimal digits if that makes a plain board, and otherwise labels.
pub fn unpack(words: &[Cell]) -> Option<Layout> {
    let length = |word: &Cell| word.at.text().chars().count();
    let width = words.first().map(length).filter(|&width| width > 1)?;
    let size = Size::new(words.len(), width).ok()?;
    if words.iter().any(|word| length(word) != width) {
        return None;
    }
    let lay_out = |unpack: fn(&Cell) -> Option<Vec<Cell>>| {
        let rows = words.iter().map(unpack).collect::<Option<Vec<_>>>()?;
        Some(Layout::new(size, rows.concat(), &words[0].at))
    };
    let plain = lay_out(|word| word.digits(16)).filter(|layout| layout.board.is_ok());
    plain.or_else(|| lay_out(Cell::characters))
}
