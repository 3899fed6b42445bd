//! Evenly spaced tiles along one axis, found as a comb over a profile of edges.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;

use super::statistics::best_distinct;

/// A narrower tile, in pixels of a view, shows too little to be matched.
const NARROWEST_TILE: usize = 10;
/// The widest gutter, as a share of a cell.
const WIDEST_GUTTER: f32 = 0.2;
/// Gutters of at least this many pixels are tried only at even widths, since a line that is one
/// pixel off still has most of its support.
const WIDE_GUTTER: usize = 4;
/// The outer sides of a board are sought among this many of the strongest lines.
const PEAKS: usize = 44;
/// A comb's score is multiplied by its length to this power, since short combs are many and often
/// fit by chance.
const LENGTH_POWER: f32 = 0.25;
/// Combs whose ends are within this share of a cell count as duplicates.
const SAME_COMB: f32 = 0.07;

/// `count` tiles with gutters between them, from line `start` to line `end`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Comb {
    pub start: usize,
    pub end: usize,
    pub count: usize,
    pub gutter: usize,
}

impl Comb {
    /// From one tile to the next.
    pub fn pitch(&self) -> f32 {
        (self.end - self.start + self.gutter) as f32 / self.count as f32
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    /// The lines at the two sides of each tile.
    pub fn tiles(self) -> impl Iterator<Item = Range<usize>> + Clone {
        /// Fixed-point arithmetic is several times as fast as rounding floats in this inner loop.
        const ONE: usize = 256;
        let pitch = (self.end - self.start + self.gutter) * ONE / self.count;
        let start_of = move |tile: usize| self.start + (tile * pitch + ONE / 2) / ONE;
        (0..self.count).map(move |tile| start_of(tile)..start_of(tile + 1) - self.gutter)
    }

    /// The comb between two lines whose gutters fit the profile best, and its score.
    pub fn between(start: usize, end: usize, count: usize, profile: &[f32]) -> (Self, f32) {
        let widest = if count == 1 { 0.0 } else { WIDEST_GUTTER * (end - start) as f32 };
        let mut best = (Self { start, end, count, gutter: 0 }, f32::MIN);
        for gutter in
            (0..=widest as usize / count).filter(|gutter| gutter % 2 == 0 || *gutter < WIDE_GUTTER)
        {
            let comb = Self { gutter, ..best.0 };
            let score = comb.score(profile);
            if score > best.1 {
                best = (comb, score);
            }
        }
        best
    }

    /// The mean of the profile at the seams between tiles and at the two ends, averaged with the
    /// weakest of them, since a true grid lacks none.
    fn score(self, profile: &[f32]) -> f32 {
        let (mut total, mut weakest) = (0.0, f32::MAX);
        let mut previous_end = self.start;
        for tile in self.tiles().chain(std::iter::once(self.end..self.end)) {
            let seam = 0.5 * (profile[previous_end] + profile[tile.start]);
            (total, weakest, previous_end) = (total + seam, weakest.min(seam), tile.end);
        }
        0.5 * (total / (self.count + 1) as f32 + weakest)
    }

    fn is_near(&self, other: &Self) -> bool {
        /// The sides of a single tile are held to the precision that this many would need.
        const USUAL_COUNT: f32 = 4.0;
        let apart = self.start.abs_diff(other.start).max(self.end.abs_diff(other.end));
        let cell = self.pitch() / if self.count == 1 { USUAL_COUNT } else { 1.0 };
        apart as f32 <= SAME_COMB * cell
    }
}

/// For each count of tiles, the `keep` combs that fit a profile best.
pub(super) fn best_combs(profile: &[f32], counts: RangeInclusive<usize>, keep: usize) -> Vec<Comb> {
    let last = profile.len() - 1;
    let is_peak =
        |&line: &usize| profile[line] > profile[line - 1] && profile[line] >= profile[line + 1];
    let inner = (1..last).filter(is_peak).collect();
    let inner = best_distinct(inner, PEAKS, |&line| profile[line], |_, _| false);
    let peaks = inner.into_iter().chain([0, last]).sorted().collect_vec();
    let combs_of = |count: usize| {
        let combs = (peaks.iter().tuple_combinations())
            .filter(|&(start, end)| end - start >= count.max(2) * NARROWEST_TILE)
            .map(|(&start, &end)| Comb::between(start, end, count, profile))
            .map(|(comb, score)| (comb, score * (comb.span().len() as f32).powf(LENGTH_POWER)));
        best_distinct(combs.collect(), keep, |comb| comb.1, |a, b| a.0.is_near(&b.0))
    };
    counts.flat_map(combs_of).map(|(comb, _)| comb).collect()
}
