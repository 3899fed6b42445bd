//! Which nodes one end of a two-ended iteration visits.

use crate::optimal::ida::Search;

/// One end's share of an iteration: the solutions whose b-value is at most `limit` after `middle`
/// slides from that end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    pub(crate) middle: usize,
    pub(crate) limit: usize,
    /// How far the iteration's threshold is beyond the proven lower bound.
    pub(crate) skip: usize,
    /// The fingerprint of the two heuristics that give the b-values.
    pub(crate) heuristics: u64,
}

/// How much farther the threshold is where an iteration is skipped. Skipping a second one would save
/// little more.
pub(crate) const SKIPPED_SLIDES: usize = 2;

/// `bound` is the proven lower bound.
impl Share {
    /// Whether it and its complement make up the whole of an iteration.
    pub(crate) fn suits(self, bound: usize) -> bool {
        [0, SKIPPED_SLIDES].contains(&self.skip)
            && self.middle <= bound
            && self.limit % 2 == bound % 2
            && self.limit < (2 * (bound + self.skip)).saturating_sub(1)
    }

    /// The other end's share of an iteration that this one suits.
    pub(crate) fn complement(self, bound: usize) -> Self {
        let threshold = bound + self.skip;
        Self { middle: bound - self.middle, limit: 2 * threshold - 2 - self.limit, ..self }
    }

    /// The share of the next iteration that keeps the balance between the ends.
    pub(crate) fn deepened(self) -> Self {
        Self { middle: self.middle + self.skip / 2 + 1, limit: self.limit + 2, skip: 0, ..self }
    }
}

/// A threshold and a share, with depths counted from the root of one search.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    threshold: i32,
    pub(super) middle: i32,
    limit: i32,
}

/// The h-values are those ahead and behind.
#[inline(always)]
pub(super) fn b_value(depth: u16, [ahead, behind]: [i32; 2]) -> i32 {
    2 * i32::from(depth) + ahead - behind
}

impl Bounds {
    /// For a search whose root is `depth` slides from its end. With no share, it is bounded by the
    /// threshold alone.
    pub(super) fn new(search: &Search, share: Option<Share>, depth: usize) -> Self {
        let threshold = *search.thresholds.start();
        assert_eq!(threshold, *search.thresholds.end(), "a share is of one iteration");
        let (middle, limit) =
            share.map_or((0, 0), |share| (share.middle as i32, share.limit as i32));
        let depth = depth as i32;
        // No board that PDBs cover needs anywhere near as many slides as would overflow a depth.
        Self {
            threshold: threshold.min(0x7fff) as i32,
            middle: middle - depth,
            limit: limit - 2 * depth,
        }
    }

    /// Whether a node with these h-values is to be searched. It has no branch, as none could be
    /// predicted.
    #[inline(always)]
    pub(super) fn admit(self, depth: u16, h_values: [i32; 2]) -> bool {
        let is_in_share =
            (i32::from(depth) > self.middle) | (b_value(depth, h_values) <= self.limit);
        is_in_share & (i32::from(depth) + h_values[0] <= self.threshold)
    }
}
