//! Whether a puzzle can be solved, with a reason that a person can follow.

use itertools::Itertools;

use super::blocks::{Obstacle, components, obstacle};
use super::room::UNNAMED;
use super::setting::Setting;
use crate::puzzle::{Cell, Puzzle};

/// A longer list of tiles is cut short.
const MAX_LISTED: usize = 16;

/// Whether a [`Puzzle`] can be solved, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct PuzzleCheck {
    /// Whether some slides lead to the goal.
    pub solvable: bool,
    /// Why, in sentences. The wording may change.
    pub reason: String,
}

impl Puzzle {
    /// Decides exactly whether the goal can be reached, without any search.
    ///
    /// ```
    /// use taquin::{Puzzle, Target};
    ///
    /// let ring = Puzzle::new(&"2 1 3/4 = 5/6 7 0".parse()?, &Target::default())?;
    /// assert!(!ring.check().solvable && ring.check().reason.contains("ring"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self) -> PuzzleCheck {
        let setting = &Setting::new(self);
        let impossible = |reason| PuzzleCheck { solvable: false, reason };
        if let Some(cell) = setting.wrong_fixed_cell() {
            return impossible(setting.sealed_off(cell));
        }
        let (room, components) = (&setting.room, components(&setting.room));
        let gap_ends = room.gap_ends();
        let obstacles = gap_ends.iter().map(|&end| obstacle(room, &components, end));
        match obstacles.collect::<Option<Vec<_>>>() {
            Some(obstacles) => impossible(setting.blocked(&obstacles[0], &gap_ends)),
            None if self.is_solved() => {
                PuzzleCheck { solvable: true, reason: "It is solved already.".into() }
            }
            None => PuzzleCheck { solvable: true, reason: setting.possible(components.len()) },
        }
    }
}

impl Setting {
    fn place(&self, cell: usize) -> String {
        let (row, column) = self.start.size().locate(cell);
        format!("row {}, column {}", row + 1, column + 1)
    }

    /// A tile, named by the cell of the room that it starts on.
    fn tile(&self, tile: usize) -> &Cell {
        &self.start.cells()[self.room.cells[tile]]
    }

    fn sealed_off(&self, cell: usize) -> String {
        let wanted = match &self.goal.cells()[cell] {
            Cell::Any => "elsewhere".into(),
            Cell::Gap => "gone, and the gap there".into(),
            other => format!("gone, and {other} there"),
        };
        let (own, place) = (&self.start.cells()[cell], self.place(cell));
        format!(
            "Walls keep the gap away from {place}, so tile {own} there can never move. But the goal needs it {wanted}."
        )
    }

    fn blocked(&self, obstacle: &Obstacle, gap_ends: &[usize]) -> String {
        let place = self.place(self.room.cells[gap_ends[0]]);
        let opening = match gap_ends.len() {
            1 => format!("Walk the gap to its place in the goal, {place}, by any way."),
            _ => format!("It fails wherever the gap ends. For example, walk the gap to {place}."),
        };
        let cause = match *obstacle {
            Obstacle::Confined { tile, is_corridor: true } => format!(
                "Tile {} is then in a corridor or a dead end, where tiles cannot pass each other. So \
                 whenever the gap comes back, that tile is on the same cell, and the goal does not \
                 have it there.",
                self.tile(tile)
            ),
            Obstacle::Confined { tile, .. } => format!(
                "Tile {} is then in a part of the board that meets the rest only at single cells. \
                 Whenever the gap comes back, that part holds the same tiles, and the goal has no \
                 place in it for that one.",
                self.tile(tile)
            ),
            Obstacle::Ring { ref tiles, ref cells } => format!(
                "Some tiles are then on a ring, where they can go round but never pass each other. \
                 Round it they read {}. The goal reads {}, which no turning gives.",
                list(tiles.iter().map(|&tile| if self.room.start[tile] == UNNAMED {
                    &Cell::Any
                } else {
                    self.tile(tile)
                })),
                list(cells.iter().map(|&cell| &self.goal.cells()[self.room.cells[cell]]))
            ),
            Obstacle::Parity { swaps, tiles, is_whole_room } => {
                let [a, b] = tiles.map(|tile| self.tile(tile));
                let part = if is_whole_room {
                    "the tiles".into()
                } else {
                    format!("the open area round {a}")
                };
                let swaps = if swaps == 1 { "1 swap".into() } else { format!("{swaps} swaps") };
                let remedy = format!(" Lift out {a} and {b} and swap them to make it solvable.");
                format!(
                    "It then takes {swaps} of two tiles to put {part} right, which is an odd number. \
                     Slides that bring the gap back always make an even number.{}",
                    if is_whole_room { &remedy } else { "" }
                )
            }
        };
        format!("{opening} {cause}")
    }

    fn possible(&self, blocks: usize) -> String {
        let room = &self.room;
        let is_ring = room.neighbours.iter().all(|cells| cells.len() == 2);
        let rule = match (room.start.iter().duplicates().min(), blocks) {
            _ if is_ring => {
                "The tiles are on a ring, and in the goal's order round it. So they only need turning."
            }
            (_, 2..) => {
                "With the gap walked to its place, each corridor, ring and open area has the tiles that the goal wants there, in an order that slides can mend."
            }
            (Some(&UNNAMED), _) => {
                "Slides can make any even number of swaps. The tiles that the goal does not name may end in any order, so a swap of two of them makes up the count."
            }
            (Some(_), _) => {
                "Slides can make any even number of swaps. A swap of two identical tiles changes nothing, and so makes up the count."
            }
            (None, _) if room.cells.len() == 2 => "One slide solves it.",
            (None, _) => {
                "With the gap walked to its place, an even number of swaps of two tiles would finish it, and slides can make any even number."
            }
        };
        rule.into()
    }
}

/// Labels, with a long run of the same one written as `? ×20`.
fn list<'a>(cells: impl Iterator<Item = &'a Cell>) -> String {
    let run = |(count, cell): (usize, &Cell)| {
        if count > 3 { format!("{cell} ×{count}") } else { vec![cell; count].iter().join(" ") }
    };
    let runs = cells.dedup_with_count().map(run).collect_vec();
    format!(
        "{}{}",
        runs.iter().take(MAX_LISTED).join(" "),
        if runs.len() > MAX_LISTED { " …" } else { "" }
    )
}
