//! The nodes of a two-ended search.

use super::tag::SLOTS;
use crate::optimal::pruning::State;
use crate::pdb::Position;
use crate::platform::{Lanes, Vector};

/// The h-values of a board, ahead and behind, from those of its patterns. Each group of tiles
/// counts with its best partition, and the better of the board and its reflection wins.
#[inline(always)]
pub(super) fn combine<V: Vector>(pattern_values: V) -> [i32; 2] {
    let even_bytes = V::splat(0x00ff_00ff);
    let group_sums =
        pattern_values.and(even_bytes).add(pattern_values.shift_right(8).and(even_bytes));
    // Each slot's byte held 1 more than its h-value.
    let [ahead, behind] = group_sums.largest_sums();
    [ahead as i32 - SLOTS as i32, behind as i32 - SLOTS as i32]
}

/// A board in the search tree. It fills six cache lines.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Node {
    /// For each slot, the keys that say where its patterns' tiles are.
    pub(super) keys: [Lanes; SLOTS],
    /// A byte for each slot, which holds its pattern's h-value + 1, so that a wrong guess never
    /// takes it below 0.
    pub(super) pattern_values: Lanes,
    /// The h-values ahead and behind.
    pub(super) h_values: [i32; 2],
    pub(super) pruning_state: State,
    /// A number of the search's own choice, which a child inherits.
    pub(super) label: u32,
    /// The slides from the root of this search, which may lie below the end.
    pub(super) depth: u16,
    pub(super) gap: u8,
    /// The direction of the slide that led here.
    pub(super) direction: u8,
    /// The tile on each cell but the gap's.
    pub(super) tiles: Position,
}
