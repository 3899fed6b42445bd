//! A *tag* holds all that a lookup needs besides its key, in one lane of a vector.
//!
//! | bits | content |
//! |---|---|
//! | 0 | an entry of the PDB |
//! | 1–5 | the gap's cell + 1 |
//! | 6–11 | the number of the pattern, which is 4 × its lane + its slot |
//! | 12–15 | how many tiles the pattern has |
//! | 16–31 | the number of the child in its batch |

use crate::platform::{LANES, Vector};

/// The patterns in a lane.
pub(super) const SLOTS: usize = 4;

/// The places for patterns in both heuristics.
pub(super) const PATTERNS: usize = LANES * SLOTS;

/// One of the rows of the table above.
#[derive(Clone, Copy)]
pub(super) struct Field {
    shift: u32,
    mask: u32,
}

pub(super) const ENTRY: Field = Field { shift: 0, mask: 1 };
pub(super) const GAP: Field = Field { shift: 1, mask: 31 };
pub(super) const PATTERN: Field = Field { shift: 6, mask: 63 };
pub(super) const TILES: Field = Field { shift: 12, mask: 15 };
pub(super) const CHILD: Field = Field { shift: 16, mask: 0xffff };

/// Parts of [`PATTERN`].
pub(super) const SLOT: Field = Field { shift: 6, mask: 3 };
pub(super) const LANE: Field = Field { shift: 8, mask: 15 };

impl Field {
    /// The tag with a value in this field, and nothing else.
    #[inline(always)]
    pub(super) const fn tag(self, value: usize) -> u32 {
        (value as u32) << self.shift
    }

    /// The tag with every bit of this field set.
    pub(super) const fn all(self) -> u32 {
        self.mask << self.shift
    }

    #[inline(always)]
    pub(super) fn of(self, tag: u32) -> usize {
        (tag >> self.shift & self.mask) as usize
    }

    #[inline(always)]
    pub(super) fn of_each<V: Vector>(self, tags: V) -> V {
        tags.shift_right(self.shift).and(V::splat(self.mask))
    }
}

#[inline(always)]
pub(super) fn of_gap(cell: u8) -> u32 {
    GAP.tag(usize::from(cell) + 1)
}
