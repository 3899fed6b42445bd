//! Lines of benchmark files, which have a running number before the tiles or a length after them.

use super::block::{Block, Form, Found, Kind};
use super::grid::rectangle;
use crate::text::read::cell::Cell;
use crate::text::read::layout::{Layout, Margins};

pub(super) const NUMBERED: Form = Form {
    name: "a list after a running number",
    kinds: &[Kind::List],
    recognise: |block| list(block, (1, 0)),
    #[cfg(test)]
    examples: &[("20 8 1 2 0 4 3 7 6 5", "8 1 2/0 4 3/7 6 5")],
};

pub(super) const WITH_LENGTH: Form = Form {
    name: "a list before a known length",
    kinds: &[Kind::List],
    recognise: |block| list(block, (0, 1)),
    #[cfg(test)]
    examples: &[("8 1 2 0 4 3 7 6 5 20", "8 1 2/0 4 3/7 6 5")],
};

pub(super) const NUMBERED_WITH_LENGTH: Form = Form {
    name: "a list between a running number and a length",
    kinds: &[Kind::List],
    recognise: |block| list(block, (1, 1)),
    #[cfg(test)]
    examples: &[("1 8 1 2 0 4 3 7 6 5 20", "8 1 2/0 4 3/7 6 5")],
};

fn list(block: &Block, margins @ (before, after): Margins) -> Found {
    let (list, last) = (block.list(), block.context.margins);
    let count = list.cells.len();
    // Below boards that had no margins, an extra number that could be a tile is more likely a slip.
    let is_slip = last == Some((0, 0)) && list.cells.iter().all(|cell| cell.tile() < Some(count));
    // Round a faulty board, margins that no line has shown yet are assumed only from 4×4 up.
    let is_likely = last == Some(margins) || (count > 16 && !is_slip);
    let layout = list.cut(margins).filter(|_| !is_slip || before == after);
    Ok(Vec::from_iter(layout.filter(|layout| layout.board.is_ok() || is_likely)))
}

pub(super) const SLASH_ROWS: Form = Form {
    name: "slash rows with a running number or a length",
    kinds: &[Kind::Marked],
    recognise: slash_rows,
    #[cfg(test)]
    examples: &[("7 1 2 3/4 0 5 1", "1 2 3/4 0 5"), ("1 2 3/4 0 5 21", "1 2 3/4 0 5")],
};

fn slash_rows(block: &Block) -> Found {
    let cut = |margins @ (before, after): Margins| {
        let mut rows = block.rows.to_vec();
        let mut extra: Vec<Cell> = rows[0].cells.get(..before)?.to_vec();
        rows[0].cells.drain(..before);
        let last = rows.last_mut()?;
        extra.extend(last.cells.split_off(last.cells.len().checked_sub(after)?));
        let layout = rectangle(&rows).ok()?;
        // One number too many that could be a tile is more likely a slip.
        let is_clear = |cell: &Cell| cell.tile() > Some(layout.size.cells());
        let is_sure = extra.len() == 2
            || extra.iter().all(is_clear)
            || block.context.margins == Some(margins);
        let is_board = layout.board.is_ok() && !layout.size.is_line();
        (is_board && is_sure && extra.iter().all(Cell::is_plain))
            .then(|| layout.with_margins(margins))
    };
    // Rows of one length have no margins, except that two rows may have one each.
    let is_even = block.rows.iter().all(|row| row.cells.len() == block.rows[0].cells.len());
    let is_whole = || {
        let stands = |layout: Layout| layout.board.is_ok() || block.context.expects_labels;
        (is_even && block.rows.len() > 2) || rectangle(block.rows).is_ok_and(stands)
    };
    if !block.at().line.text.contains('/') || is_whole() {
        return Ok(Vec::new());
    }
    Ok(Vec::from_iter([(1, 0), (0, 1), (1, 1)].into_iter().find_map(cut)))
}
