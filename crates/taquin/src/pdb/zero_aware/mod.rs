//! Additive, zero-aware pattern databases (ZPDBs) at one bit an entry (Clausecker and Reinefeld,
//! 2019).
//!
//! An entry is the fewest slides *of the pattern's own tiles* that bring them and the gap home.
//! Since no other slide is counted, the entries of disjoint patterns add up to a lower bound.
//! *Zero-aware* means that an entry also knows which region between the tiles holds the gap.
//!
//! A slide of one of the pattern's tiles changes its h-value by exactly 1, and any other slide
//! leaves it alone. So bit 1 of h is enough to tell a rise from a fall, and only that bit is
//! stored.
//!
//! The bit for a placement and a permutation is number `rank * stride + placement`. A horizontal
//! slide keeps the permutation, and so stays within a few cache lines.

mod build;
mod census;
mod directory;
mod lookup;
mod placements;

pub(crate) use census::{Census, Layer};
pub(crate) use directory::{MOST_COUNTED_PLACEMENTS, Record, RegionField, counted_placements};
pub(crate) use lookup::{Entry, look_up};
pub(crate) use placements::Placements;
