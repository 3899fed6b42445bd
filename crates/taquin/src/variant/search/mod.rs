//! Short solutions of a room, and proofs that they are shortest.
//!
//! | where | what |
//! |---|---|
//! | `maze` | the room, in the small numbers that a search uses |
//! | `pdb`, `heuristic` | lower bounds, from pattern databases that are built on the spot |
//! | `chains` | a guide to the order of tiles in corridors |
//! | `closed`, `graph` | a graph search from both ends |
//! | `proof`, `beam` | that search as BAE*, which is optimal, and as a beam, which is quick |
//! | `stages`, `window` | beams over parts of the puzzle, and over stretches of a solution |
//! | `schedule` | how those share the time |
//! | `pushes` | the multi-tile metric |

mod beam;
mod chains;
mod closed;
mod graph;
mod heuristic;
mod maze;
mod pdb;
mod proof;
mod pushes;
mod schedule;
mod stages;
mod window;

use std::time::Duration;

use beam::QuickBeam;
pub(super) use maze::MAX_SEARCHED_CELLS;
use maze::Maze;
pub(super) use schedule::Bounds;
use schedule::Schedule;
use window::Pass;

use super::room::Room;
use crate::board::Metric;
use crate::limits::{Limit, MemoryBudget, SearchBudget};

/// In the multi-tile metric, the most time for a solution with few slides, as a first upper bound.
/// It gets no more than a third of a time limit.
const SLIDES_TIME: Duration = Duration::from_secs(1);

pub(super) struct Search<'a> {
    pub(super) room: &'a Room,
    /// The cells on which a solution can leave the gap.
    pub(super) gap_ends: &'a [usize],
    pub(super) must_prove: bool,
    pub(super) memory: &'a MemoryBudget,
    pub(super) budget: SearchBudget<'a>,
}

impl Search<'_> {
    /// Goes on until the bounds meet, a limit is reached, or nothing is left to try.
    pub(super) fn in_slides(&self, bounds: &mut Bounds) -> Result<(), Limit> {
        let Self { room, must_prove, memory, budget, .. } = *self;
        if room.cells.len() <= MAX_SEARCHED_CELLS {
            let maze = &Maze::new(room, self.gap_ends);
            match (Schedule { room, maze, bounds, must_prove, memory, budget }).run() {
                Err(Limit::Memory) if !must_prove => {}
                result => {
                    room.end_at_goal(&mut bounds.path);
                    return result;
                }
            }
        }
        // Stretches of a solution can be shortened at any size, and in little memory.
        let beam = QuickBeam::new(window::FIRST_WIDTH, memory, budget);
        let result =
            Pass::first(room, beam).repeat(window::MAX_PASSES, &mut bounds.path, &mut bounds.nodes);
        room.end_at_goal(&mut bounds.path);
        result
    }

    /// The same, where the lower bound counts multi-tile moves.
    pub(super) fn in_pushes(&self, bounds: &mut Bounds) -> Result<(), Limit> {
        let (room, length) =
            (self.room, |path: &[usize]| Metric::Multi.length(&self.room.slides(path)));
        let time = self.budget.time_left().map_or(SLIDES_TIME, |time| SLIDES_TIME.min(time / 3));
        let is_too_large = room.cells.len() > MAX_SEARCHED_CELLS;
        let budget = if is_too_large { self.budget } else { self.budget.within(time) };
        let mut in_slides = Bounds { lower: 0, path: bounds.path.clone(), nodes: 0 };
        let result = Self { must_prove: false, budget, ..*self }.in_slides(&mut in_slides);
        bounds.nodes = in_slides.nodes;
        if length(&in_slides.path) < length(&bounds.path) {
            bounds.path = in_slides.path;
        }
        if is_too_large {
            return result;
        }
        let upper = length(&bounds.path);
        pushes::search(&Maze::new(room, self.gap_ends), upper, bounds, (self.memory, self.budget))
    }
}
