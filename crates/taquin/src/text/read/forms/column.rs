//! A line for each cell.

use super::block::{Block, Form, Found, Kind};
use super::grid::rectangle;
use super::list::square;
use crate::board::Size;
use crate::text::read::cell::{Cell, Row, Value};

pub(super) const COLUMN: Form = Form {
    name: "a column",
    kinds: &[Kind::Lines],
    recognise: |block| block.column().map(|_| rectangle(block.rows)).into_iter().collect(),
    #[cfg(test)]
    examples: &[("1\n0\n2", "1/0/2")],
};

/// Without a size, it is never told apart from [`COLUMN`].
pub(super) const SQUARE: Form = Form {
    name: "a square",
    kinds: &[Kind::Lines],
    recognise: |block| {
        let fits = |size: &Size| size.cells() == block.rows.len();
        let size = block.context.size.filter(fits).or(square(block.rows.len()));
        size.zip(block.column()).map_or(Ok(Vec::new()), |(size, cells)| block.lay_out(size, cells))
    },
    #[cfg(test)]
    examples: &[("2\n\n1\n3\n0\n2", "1 3/0 2"), ("2 3\n1\n2\n3\n4\n0\n5", "1 2 3/4 0 5")],
};

pub(super) const AFTER_SIZE: Form = Form {
    name: "a size and then a cell a line",
    kinds: &[Kind::Lines],
    recognise: after_size,
    #[cfg(test)]
    examples: &[
        ("2\n1\n3\n0\n2", "1 3/0 2"),
        ("3\n8\n1\n2\n0\n4\n3\n7\n6\n5", "8 1 2/0 4 3/7 6 5"),
    ],
};

fn after_size(block: &Block) -> Found {
    let side = block.rows[0].lone().and_then(Cell::tile).filter(|&side| side > 1);
    match square(block.rows.len() - 1).filter(|size| Some(size.rows()) == side).zip(block.column())
    {
        Some((size, cells)) => block.lay_out(size, cells[1..].to_vec()),
        None => Ok(Vec::new()),
    }
}

/// The `.tile` files of Ethan Burns's search library. They give the cell of the gap, then that of
/// tile 1, and so on. Their size has the columns first.
pub(super) const POSITIONS: Form = Form {
    name: "the position of each tile",
    kinds: &[Kind::Positions],
    recognise: positions,
    #[cfg(test)]
    examples: &[("3 2\nstarting positions for each tile:\n4\n0\n1\n2\n3\n5", "1 2 3/4 0 5")],
};

fn positions(block: &Block) -> Found {
    let positions = Vec::from_iter(block.rows.iter().flat_map(Row::filled));
    let size = block.context.size.or(square(positions.len()));
    let size = size.ok_or_else(|| block.at().error("these positions need a size above them"))?;
    if positions.len() != size.cells() {
        return Err(block.at().miscount(size, positions.len()));
    }
    let mut cells = vec![None; size.cells()];
    for (tile, Cell { value, at }) in (0..).zip(positions) {
        let index = if let Value::Number(index) = *value { index.try_into().ok() } else { None };
        let cell = index.and_then(|index: usize| cells.get_mut(index));
        let cell = cell.ok_or_else(|| at.error(format!("a {size} board has no such position")))?;
        if cell.replace(Cell { value: Value::Number(tile), at: at.clone() }).is_some() {
            return Err(at.error("two tiles have this position"));
        }
    }
    block.lay_out(size, cells.into_iter().flatten().collect())
}
