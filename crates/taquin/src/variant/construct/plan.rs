//! Where to finish, and in what order.
//!
//! The cells that are finished last are sorted by 3-cycles, which is quick only in an open area. So
//! the work aims for the goal with its gap walked to such a place, the *anchor*, and the gap walks
//! back at the end.

use itertools::Itertools;

use super::ears;
use super::mover::Mover;
use crate::variant::blocks::Block;
use crate::variant::room::{Room, follow};

/// Only this many cells, the nearest to the gap's own, are tried as the anchor.
const MAX_ANCHORS: usize = 40;

/// The tiles of a 2×3 area, which is the smallest core.
const SMALLEST_CORE: usize = 5;

pub(in crate::variant) struct Plan {
    /// The kinds on the cells with the gap on the anchor, and the path from there to the real goal.
    pub(in crate::variant) goal: Vec<usize>,
    pub(in crate::variant) way_back: Vec<usize>,
    /// All other cells in groups, in an order in which they can be finished and then left alone.
    pub(in crate::variant) groups: Vec<Vec<usize>>,
}

impl Plan {
    pub(in crate::variant) fn new(room: &Room, components: &[Vec<usize>], gap_end: usize) -> Self {
        let (distances, mut candidates) = (room.distances(gap_end), Vec::new());
        for anchor in (0..room.cells.len()).sorted_by_key(|&cell| distances[cell]).take(MAX_ANCHORS)
        {
            let groups = groups(room, components, anchor);
            let sizes = (groups.iter().map(Vec::len).max(), groups.last().map(Vec::len));
            candidates.push((sizes, anchor, groups));
            if sizes == (Some(SMALLEST_CORE), Some(SMALLEST_CORE)) {
                break;
            }
        }
        let (_, anchor, groups) =
            candidates.into_iter().min_by_key(|candidate| candidate.0).expect("a room has cells");
        let (mut goal, way_back) = (room.goal_with_gap(gap_end), room.way_down(anchor, &distances));
        follow(&mut goal, &way_back.iter().rev().copied().collect_vec());
        Self { goal, way_back, groups }
    }
}

/// Block by block from the farthest, the ears in reverse and then the core.
fn groups(room: &Room, components: &[Vec<usize>], anchor: usize) -> Vec<Vec<usize>> {
    let (mut mover, distances, mut groups) = (Mover::new(room), room.distances(anchor), Vec::new());
    let blocks = components.iter().map(|cells| Block::new(room, cells, &distances));
    for block in blocks.sorted_by_key(|block| distances[block.door]).rev() {
        if block.is_ring || block.cells.len() == 1 {
            groups.push(block.cells);
            continue;
        }
        let (core, ears) = ears::decompose(&mut mover, &block);
        groups.extend(ears.into_iter().rev().map(|ear| ear.cells));
        groups.push(core);
    }
    groups
}
