//! How a beam numbers the moves from a board, in each metric. Such a number is an *edge*.
//!
//! *Axis* 0 is the row coordinate, and axis 1 the column coordinate. So a move along axis 0 is vertical,
//! and a line at a fixed value of it is a row.
//!
//! A *direction* is a slide's index in [`Move::ALL`]. Directions 0 and 1 take the gap forwards and
//! backwards along axis 0, and 2 and 3 along axis 1.
//!
//! | metric      | an edge is                              | the next move may                |
//! |-------------|-----------------------------------------|----------------------------------|
//! | single-tile | a direction                             | go any way but back              |
//! | multi-tile  | one of the other cells of the gap's line | only go along the other axis     |

use crate::board::{Metric, Move};

/// The edges of a board in the single-tile metric.
pub(super) const SLIDES: usize = 4;

/// The directions that the next move may take, with a bit for each.
#[derive(Clone, Copy)]
pub(super) struct Allowed(pub(super) u8);

impl Allowed {
    /// What the roots of a search allow. Slides need one root, which does not undo the `last`
    /// slide. Pushes need one for each axis.
    pub(super) fn at_roots(metric: Metric, last: Option<Move>) -> Vec<Self> {
        match metric {
            Metric::Single => {
                vec![last.map_or(Self(!0), |last| Self::after(metric, last as usize))]
            }
            Metric::Multi => vec![Self(0b0011), Self(0b1100)],
        }
    }

    #[inline(always)]
    pub(super) fn after(metric: Metric, direction: usize) -> Self {
        match metric {
            Metric::Single => Self(!(1 << (direction ^ 1))),
            Metric::Multi => Self(0b1100 >> (direction & 2)),
        }
    }

    /// The axis of the next push.
    #[inline(always)]
    pub(super) fn axis(self) -> usize {
        usize::from(self.0 & 1 == 0)
    }
}

/// One move: so many slides in one direction.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) direction: usize,
    pub(super) slides: usize,
}

impl Run {
    /// The push that an edge stands for, where the gap is at `position` along `axis`.
    #[inline(always)]
    pub(super) fn of_push(edge: usize, axis: usize, position: usize) -> Self {
        let end = edge + usize::from(edge >= position);
        Self { direction: 2 * axis + usize::from(end < position), slides: end.abs_diff(position) }
    }
}

/// The edge of the push that takes the gap from `position` to `end` along its line.
#[inline(always)]
pub(super) fn edge_of_push(position: usize, end: usize) -> usize {
    end - usize::from(end > position)
}
