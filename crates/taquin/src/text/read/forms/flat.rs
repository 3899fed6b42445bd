//! All the cells in one list.

use super::block::{Block, Form, Found, Kind};
use super::list::List;
use crate::board::Size;
use crate::text::read::layout::{Layout, refuse_words};

/// The most sizes that an error offers, which keeps it readable where the cells have many divisors.
const MAX_OFFERED: usize = 8;

/// A list that is a square, or has the size that was asked for.
pub(super) const SQUARE: Form = Form {
    name: "a flat list",
    kinds: &[Kind::List],
    recognise: square,
    #[cfg(test)]
    examples: &[
        ("2 3 4 1 5 x 7 6 8", "2 3 4/1 5 0/7 6 8"),
        ("1,2,3,", "1 2/3 0"),
        ("812043765", "8 1 2/0 4 3/7 6 5"),
        ("8-1-2-b-4-3-7-6-5", "8 1 2/0 4 3/7 6 5"),
        ("0xfe169b4c0a73d852", "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"),
        ("2 3\n1 2 3 4 0 5", "1 2 3/4 0 5"),
        ("1 = 2 3 4 5 6 7 0", "1 = 2/3 4 5/6 7 0"),
        ("A B C D _ E F G X", "A B C/D 0 E/F G X"),
        ("ABCD.EFGH", "A B C/D 0 E/F G H"),
    ],
};

fn square(block: &Block) -> Found {
    let list = block.list();
    if let Some(layout) = list.cut((0, 0)) {
        return Ok(vec![layout]);
    }
    let (count, at) = (list.cells.len(), block.at());
    if has_only_tiles(list) {
        let cause = format!("the gap is missing from these {count} tiles: write it as 0");
        return Err(at.error(cause));
    }
    if let Some(size) = block.context.size {
        return Err(at.miscount(size, count));
    }
    Size::new(1, count).map_err(|error| at.error(error.to_string()))?;
    refuse_words(&list.cells)?;
    Err(at.error(format!("these {count} cells are not a square board, nor a row of a grid")))
}

/// Whether it is a board but for its gap. Three numbers are more likely a stray row.
fn has_only_tiles(list: &List) -> bool {
    list.cells.len() > 3
        && list.lacks_gap()
        && list.as_one_row().is_some_and(|row| row.board.is_ok())
}

/// A list that is no square. It fits each of its sizes both ways round, so it is always ambiguous.
pub(super) const RECTANGLE: Form = Form {
    name: "a flat list",
    kinds: &[Kind::List],
    recognise: rectangle,
    #[cfg(test)]
    examples: &[
        ("1 2 3 4 0 5", "6 cells could be several boards (2x3 or 3x2): put a slash after each row"),
        ("1 0 2", "3 cells could be several boards (1x3 or 3x1): put a slash after each row"),
    ],
};

fn rectangle(block: &Block) -> Found {
    let list = block.list();
    let count = list.cells.len();
    let is_sound = |row: Layout| row.board.is_ok() || row.is_labelled(false);
    if block.context.size.is_some()
        || list.size_for(count).is_some()
        || has_only_tiles(list)
        || !list.as_one_row().is_some_and(is_sound)
    {
        return Ok(Vec::new());
    }
    let heights = (1..=count).filter(|rows| count.is_multiple_of(*rows));
    let mut sizes = Vec::from_iter(heights.filter_map(|rows| Size::new(rows, count / rows).ok()));
    // A single row or column is offered only where nothing else fits.
    if sizes.len() > 2 || list.is_board() {
        sizes.retain(|size| !size.is_line());
    }
    // The sizes in the middle of the list are the nearest to a square.
    let skipped = sizes.len().saturating_sub(MAX_OFFERED) / 2;
    let offered = sizes.into_iter().skip(skipped).take(MAX_OFFERED);
    Ok(offered.map(|size| Layout::new(size, list.cells.to_vec(), block.at())).collect())
}
