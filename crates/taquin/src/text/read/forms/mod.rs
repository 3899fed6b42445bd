//! The forms in which a board is written, and the choice between them.
//!
//! A form is a name, a function that recognises it, and examples. It sees one [`Block`] and knows
//! nothing of the other forms. [`read`] asks them all. To add one, write it beside its kin and put
//! it in [`FORMS`]: the test in `examples.rs` then runs its examples against all the others.

mod benchmark;
mod block;
mod column;
mod flat;
mod grid;
mod ids;
pub(super) mod list;
pub(super) mod packed;

use block::Form;
pub(super) use block::{Block, Context, Kind};
use itertools::Itertools;

use super::cell::Row;
use super::error::ReadError;
use super::layout::Layout;
use crate::board::Size;

/// Where no form finds a board, the first that finds anything gives the error.
pub(super) const FORMS: [Form; 15] = [
    ids::TATHAM,
    ids::DEVQUIZ,
    column::POSITIONS,
    column::AFTER_SIZE,
    packed::ROWS,
    benchmark::SLASH_ROWS,
    grid::GRID,
    grid::HYPHENATED_PAIRS,
    column::COLUMN,
    column::SQUARE,
    flat::RECTANGLE,
    flat::SQUARE,
    benchmark::NUMBERED,
    benchmark::WITH_LENGTH,
    benchmark::NUMBERED_WITH_LENGTH,
];

/// A layout, and the name of the form that found it.
#[derive(Clone)]
pub(super) struct Reading {
    pub(super) form: &'static str,
    pub(super) layout: Layout,
}

/// What the block is, or `None` if it is in no form. The reading need not be a plain board.
pub(super) fn read(block: &Block) -> Option<Result<Reading, ReadError>> {
    // 1. Ask every form.
    let (mut readings, mut error) = (Vec::new(), None);
    for form in FORMS.iter().filter(|form| form.kinds.contains(&block.kind)) {
        match (form.recognise)(block) {
            Ok(found) => {
                readings.extend(found.into_iter().map(|layout| Reading { form: form.name, layout }))
            }
            Err(new) => error = error.or(Some(new)),
        }
    }

    // 2. A plain board is better than one with labels, and that is better than one with a slip.
    let Context { size, margins, expects_labels } = block.context;
    let is_sound = prefer(&mut readings, |layout| layout.board.is_ok())
        || prefer(&mut readings, |layout| layout.is_labelled(expects_labels));

    // 3. Of those, take what was asked for, and what the line before was.
    prefer(&mut readings, |layout| Some(layout.size) == size);
    prefer(&mut readings, |layout| margins.is_some() && layout.margins == margins);

    // 4. Never guess between the rest.
    let differ = |a: &Layout, b: &Layout| a.size != b.size || a.grid() != b.grid();
    if is_sound && readings[1..].iter().any(|other| differ(&other.layout, &readings[0].layout)) {
        return Some(Err(ambiguity(block, &readings)));
    }
    readings.into_iter().next().map(Ok).or(error.map(Err))
}

/// Whether these lines are a plain board, in one form or in several.
pub(super) fn is_plain_board(rows: &[Row]) -> bool {
    let kind = if rows.len() == 1 { Kind::List } else { Kind::Lines };
    match read(&Block::new(kind, rows, Context::default())) {
        Some(Ok(reading)) => reading.layout.board.is_ok(),
        Some(Err(error)) => kind == Kind::Lines && !error.sizes().is_empty(),
        None => false,
    }
}

/// Keeps only the readings that pass, unless none does. Returns whether any did.
fn prefer(readings: &mut Vec<Reading>, passes: impl Fn(&Layout) -> bool) -> bool {
    let any_passes = readings.iter().any(|reading| passes(&reading.layout));
    readings.retain(|reading| !any_passes || passes(&reading.layout));
    any_passes
}

/// The error that names every form and size that fits.
fn ambiguity(block: &Block, readings: &[Reading]) -> ReadError {
    let sizes: Vec<Size> = readings.iter().map(|reading| reading.layout.size).dedup().collect();
    let cause = match &readings.iter().map(|reading| reading.form).dedup().collect_vec()[..] {
        [_] => format!("{} cells could be several boards", sizes[0].cells()),
        names => format!("this could be {}", names.join(" or ")),
    };
    let remedy = match block.rows {
        [_] => "put a slash after each row",
        _ => "write it on one line, with a slash after each row",
    };
    match sizes.len() {
        1 => block.at().error(format!("{cause}: {remedy}")),
        _ => block.at().ambiguous(&cause, sizes, remedy),
    }
}
