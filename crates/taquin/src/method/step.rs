//! The steps of the method, and their sentences.

use crate::board::Move;

/// What a [`Step`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StepKind {
    /// One tile goes home. It is never one of the last two of a row.
    Tile,
    /// The last two tiles of a row go in together.
    RowEnd,
    /// A column of the last two rows goes in together.
    Column,
    /// The last three tiles turn round the corner.
    Corner,
    /// The gap walks to its place in the goal.
    Gap,
}

impl StepKind {
    /// `tile`, `row-end`, `column`, `corner` or `gap`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tile => "tile",
            Self::RowEnd => "row-end",
            Self::Column => "column",
            Self::Corner => "corner",
            Self::Gap => "gap",
        }
    }
}

/// One step of the human method.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What it does.
    pub kind: StepKind,
    /// The tiles that it puts in place.
    pub tiles: Vec<u16>,
    /// Where each of them goes: its row and column, from 0.
    pub targets: Vec<(usize, usize)>,
    /// Its slides. There is at least one.
    pub moves: Vec<Move>,
    /// What it does and why, in plain words. The wording may change.
    pub text: String,
    /// What is finished before it: this many rows from the top, and below those this many columns
    /// from the left.
    pub finished: (usize, usize),
}

impl Step {
    /// `last_tile` is the tile of the last slide. `is_stuck` says that the first tile of a pair lies
    /// where the second belongs.
    pub(super) fn describe(&self, last_tile: u16, is_stuck: bool) -> String {
        let (row, column) =
            self.targets.first().map_or((0, 0), |&(row, column)| (row + 1, column + 1));
        let stuck = |tile| {
            if is_stuck {
                format!(" {tile} is stuck in the corner, so lead it out first.")
            } else {
                String::new()
            }
        };
        match (self.kind, &self.tiles[..], self.moves.len()) {
            (StepKind::Tile, [tile], _) if column == 1 => {
                format!(
                    "Bring {tile} home to start row {row}: each finished row leaves a smaller puzzle."
                )
            }
            (StepKind::Tile, [tile], _) => {
                format!(
                    "Bring {tile} home, next in row {row}, keeping the gap away from the placed tiles so that they stay put."
                )
            }
            (StepKind::RowEnd, [a, b], 1) => {
                format!("Slide {last_tile} up: with {a} and {b} both home, row {row} is finished.")
            }
            (StepKind::RowEnd, [a, b], _) => format!(
                "{a} and {b} go in together, as either would block the other.{} Bring {b} to where {a} belongs, \
                 {a} below it and the gap to the corner; then {b} slides right and {a} slides up.",
                stuck(a),
            ),
            (StepKind::Column, [a, b], 1) => format!(
                "Slide {last_tile} left: with {a} and {b} both home, column {column} is finished."
            ),
            (StepKind::Column, [a, b], _) => format!(
                "The last two rows go column by column, as one row alone has no room to turn.{} Bring {b} to where \
                 {a} belongs, {a} to its right and the gap below {b}; then {b} slides down and {a} slides left.",
                stuck(a),
            ),
            (StepKind::Corner, [a, b, c], _) => {
                format!(
                    "Turn {a}, {b} and {c} round the corner, the shorter way: they are in order already, and only need to arrive."
                )
            }
            _ => "The tiles are in order, so walk the gap to its place in the goal.".into(),
        }
    }
}
