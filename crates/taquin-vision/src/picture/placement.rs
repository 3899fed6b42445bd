//! Lays tiles out so that their sides fit: greedy growth from a seed, and then local search.
//!
//! A layout lists, for each place in reading order, the cell of the board whose tile goes there.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use taquin::Size;

use super::compatibility::Compatibility;
use super::statistics::best_distinct;

/// How many tiles are tried as the seed, and how many of their layouts are then improved.
const SEEDS: usize = 25;
const IMPROVED: usize = 4;
/// What a layout gains by having its gap last, where most puzzles have it.
const GAP_LAST_BONUS: f32 = 0.8;
/// A smaller gain is rounding, and ends the local search.
const LEAST_GAIN: f32 = 1e-3;

/// The tiles to be laid out.
pub(super) struct Jigsaw<'a> {
    pub size: Size,
    pub gap: usize,
    pub compatibility: &'a Compatibility,
}

/// Each pair of neighbouring places, after the axis along which the second follows the first.
pub(super) fn seams(size: Size) -> impl Iterator<Item = (usize, usize, usize)> {
    let columns = size.columns();
    let across = (1..size.cells()).filter(move |at| at % columns > 0).map(|at| (0, at - 1, at));
    across.chain((columns..size.cells()).map(move |at| (1, at - columns, at)))
}

impl Jigsaw<'_> {
    /// The cheapest layout that is found.
    pub fn solve(&self) -> Vec<usize> {
        let seeds = (0..self.size.cells()).filter(|&cell| cell != self.gap);
        let grown =
            seeds.step_by(self.size.cells().div_ceil(SEEDS)).map(|seed| self.grown_from(seed));
        let best = best_distinct(grown.collect(), IMPROVED, |layout| -self.cost(layout), Vec::eq);
        let improved = best.into_iter().map(|layout| self.improved(layout));
        improved.min_by(|a, b| self.cost(a).total_cmp(&self.cost(b))).expect("a board has a tile")
    }

    pub fn cost(&self, layout: &[usize]) -> f32 {
        let seam_cost = |(axis, before, after): (usize, usize, usize)| {
            self.compatibility.cost(axis, layout[before], layout[after])
        };
        let bonus = if layout.last() == Some(&self.gap) { GAP_LAST_BONUS } else { 0.0 };
        seams(self.size).map(seam_cost).sum::<f32>() - bonus
    }

    /// Adds the tile that fits best beside those laid so far, until only the gap is left. The frame
    /// floats, so the seed may end anywhere in it.
    fn grown_from(&self, seed: usize) -> Vec<usize> {
        let (rows, columns) = (self.size.rows() as i32, self.size.columns() as i32);
        let mut laid = BTreeMap::from([((0, 0), seed)]);
        let mut loose =
            (0..self.size.cells()).filter(|cell| ![seed, self.gap].contains(cell)).collect_vec();
        let (mut top, mut bottom, mut left, mut right) = (0, 0, 0, 0);
        while !loose.is_empty() {
            let mut best = (f32::INFINITY, (0, 0), 0);
            for (row, column) in
                iproduct!(bottom + 1 - rows..top + rows, right + 1 - columns..left + columns)
            {
                let at = |down: i32, across: i32| laid.get(&(row + down, column + across)).copied();
                let neighbours = [(at(0, -1), at(0, 1)), (at(-1, 0), at(1, 0))];
                if at(0, 0).is_some() || neighbours == [(None, None); 2] {
                    continue;
                }
                for (index, &tile) in loose.iter().enumerate() {
                    let along = |axis: usize| {
                        let (before, after) = neighbours[axis];
                        before.map_or(0.0, |before| self.compatibility.cost(axis, before, tile))
                            + after.map_or(0.0, |after| self.compatibility.cost(axis, tile, after))
                    };
                    let cost = along(0) + along(1);
                    if cost < best.0 {
                        best = (cost, (row, column), index);
                    }
                }
            }
            let (_, (row, column), index) = best;
            laid.insert((row, column), loose.swap_remove(index));
            (top, bottom) = (top.min(row), bottom.max(row));
            (left, right) = (left.min(column), right.max(column));
        }
        let places = iproduct!(top..top + rows, left..left + columns);
        places.map(|place| laid.get(&place).copied().unwrap_or(self.gap)).collect()
    }

    /// Makes every change that lowers the cost, until there is none.
    fn improved(&self, mut layout: Vec<usize>) -> Vec<usize> {
        let mut cost = self.cost(&layout);
        loop {
            let cost_before = cost;
            self.for_each_neighbour(&mut layout, |changed| {
                let new_cost = self.cost(changed);
                let is_better = new_cost < cost - LEAST_GAIN;
                if is_better {
                    cost = new_cost;
                }
                is_better
            });
            if cost == cost_before {
                return layout;
            }
        }
    }

    /// Offers each swap of two tiles, and each cyclic shift of a rectangle of them, which moves a
    /// part that is right in itself but in the wrong place. A change that is accepted stays.
    pub fn for_each_neighbour(
        &self,
        layout: &mut Vec<usize>,
        mut accept: impl FnMut(&[usize]) -> bool,
    ) {
        for (a, b) in (0..layout.len()).tuple_combinations() {
            layout.swap(a, b);
            if !accept(layout) {
                layout.swap(a, b);
            }
        }
        let width = self.size.columns();
        let spans = |count: usize| (0..=count).tuple_combinations::<(usize, usize)>();
        let mut shifted = layout.clone();
        for ((top, bottom), (left, right)) in iproduct!(spans(self.size.rows()), spans(width)) {
            let (rows, columns) = (bottom - top, right - left);
            for (down, across) in (1..rows).map(|by| (by, 0)).chain((1..columns).map(|by| (0, by)))
            {
                shifted.copy_from_slice(layout);
                for (row, column) in iproduct!(0..rows, 0..columns) {
                    let to =
                        (top + (row + down) % rows) * width + left + (column + across) % columns;
                    shifted[to] = layout[(top + row) * width + left + column];
                }
                if accept(&shifted) {
                    std::mem::swap(layout, &mut shifted);
                }
            }
        }
    }
}
