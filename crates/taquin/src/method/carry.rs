//! Takes one tile to a cell, in constant time for each slide.
//!
//! The gap goes to a cell in front of the tile, and the tile slides into it. Every way offered here
//! lowers, in this order of importance: the tile's distance from its target; whether the gap is
//! outside the 5×5 box round the tile; the slides that [`carry`] reckons are left. So it ends.

use super::point::{Point, Ways};
use crate::board::Move;

/// The cells that are not finished: the rows below `top`, and row `top` from column `left` on.
/// It has at least three rows and two columns.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) top: i32,
    pub(super) left: i32,
    pub(super) rows: i32,
    pub(super) columns: i32,
}

impl Area {
    pub(super) fn contains(self, Point { row, column }: Point) -> bool {
        let first = if row == self.top { self.left } else { 0 };
        (self.top..self.rows).contains(&row) && (first..self.columns).contains(&column)
    }

    /// The ways that lead nearer to `target`. The area has no hollows, so there always is one.
    pub(super) fn towards(self, from: Point, target: Point) -> Ways {
        Ways::such_that(|way| {
            from.next(way).distance(target) < from.distance(target) && self.contains(from.next(way))
        })
    }

    /// Its cells within two of `centre`, as the bits that [`bit`] gives them.
    fn round(self, centre: Point) -> u64 {
        let from = |column: i32| 31 & (31 << (column - centre.column + 2).clamp(0, 5));
        let line = |row| from(if row == self.top { self.left } else { 0 }) & !from(self.columns);
        let rows = (centre.row - 2).max(self.top)..(centre.row + 3).min(self.rows);
        rows.map(|row| line(row) << (8 * (row - centre.row + 2))).sum()
    }
}

/// A cell in the box round `centre`, or 0 outside it.
fn bit(centre: Point, point: Point) -> u64 {
    let (rows, columns) = centre.apart(point);
    let place = 8 * (point.row - centre.row + 2) + point.column - centre.column + 2;
    if rows <= 2 && columns <= 2 { 1 << place } else { 0 }
}

/// The equally good ways for the gap to go, to take `tile` to `target`.
pub(super) fn carry(area: Area, tile: Point, target: Point, gap: Point) -> Ways {
    let free = area.round(tile) & !bit(tile, tile);
    let mut best = (i32::MAX, Ways::default());
    for way in area.towards(tile, target).iter() {
        let front = tile.next(way);
        let (walk, ways) = if gap == front {
            (0, Ways::such_that(|back| back == way.opposite()))
        } else if bit(tile, gap) == 0 {
            (gap.distance(front), area.towards(gap, front))
        } else {
            walk_round(free, tile, gap, front)
        };
        let slides = walk + slides_from(area, front, way, target);
        if slides <= best.0 {
            best = (slides, if slides == best.0 { ways.union(best.1) } else { ways });
        }
    }
    best.1
}

/// The gap's shortest walk to `front` within the box, and the ways that start one.
fn walk_round(free: u64, tile: Point, gap: Point, front: Point) -> (i32, Ways) {
    let mut reached = bit(tile, front);
    for slides in 1..25 {
        let grown = (reached << 1 | reached >> 1 | reached << 8 | reached >> 8) & free;
        if grown & bit(tile, gap) != 0 {
            return (slides, Ways::such_that(|way| reached & bit(tile, gap.next(way)) != 0));
        }
        reached |= grown;
    }
    unreachable!("one tile never cuts the gap off, except in the corner, which `pair` deals with")
}

/// The slides that a tile still needs when it has just gone `way`. Another step takes 5 straight on,
/// and only 3 round a corner.
fn slides_from(area: Area, tile: Point, way: Move, target: Point) -> i32 {
    // From under the finished tiles, the last step is upwards and the gap must go the long way round.
    let is_under = target.row == area.top && tile.column < area.left;
    let (rows, columns) = tile.apart(target);
    let rows = rows - i32::from(is_under);
    let (along, across) = if way.is_vertical() { (rows, columns) } else { (columns, rows) };
    let last = |vertical| {
        if !is_under {
            0
        } else if vertical {
            5
        } else {
            7
        }
    };
    let ending_along =
        (across == 0 || along > 0).then(|| last(way.is_vertical()) - 4 * along.min(across));
    let ending_across =
        (across > 0).then(|| last(!way.is_vertical()) - 4 * across.min(along + 1) + 2);
    5 * (along + across) + ending_along.into_iter().chain(ending_across).min().unwrap_or(0)
}
