//! Scores slides in a window of a large board, by a weighted sum of the squares of the tiles'
//! distances from home. Squares put the tiles with furthest to go first, and leave no stragglers.

use super::level::{BARRED, Judge, Node, Root};
use crate::board::Move;
use crate::method::{Point, Tray, at};

const SIDE: i32 = 16;
pub(super) const CELLS: usize = (SIDE * SIDE) as usize;

/// The weight of an ordinary tile.
pub(super) const WEIGHT: i32 = 16;

/// What a tile of weight 1 gains by the step that takes it from `way` lines short of home to one fewer.
/// Going past home, that is negative. Leaving home costs a little extra.
#[inline(always)]
pub(super) fn slope(way: i32) -> i32 {
    4 * way.clamp(-1_000, 1_000) - 2 + i32::from(way == 1) - i32::from(way == 0)
}

/// Tiles are named by the cell of the window that they start on.
pub(super) struct Window {
    /// By tile: its home's row and column in the window, which may lie outside it, and its weight.
    tiles: [([i32; 2], i32); CELLS],
    /// By row, a bit for each cell that is open to the gap, with a closed border all round.
    open: [u32; SIDE as usize + 2],
    /// Where the gap is drawn to, and what each step that way gains.
    lure: ([i32; 2], i32),
    /// By axis, the mean slope.
    flow: [i32; 2],
    /// By axis, what is taken off every step: see [`Self::level`].
    tilt: [i32; 2],
    gap: u8,
}

impl Window {
    pub(super) fn new() -> Self {
        let (lure, flow, tilt) = Default::default();
        Self { tiles: [([0; 2], 0); CELLS], open: [0; _], lure, flow, tilt, gap: 0 }
    }

    /// Looks at the cells round the gap that lie from `start` to before `end`, but for those in the first
    /// row before column `finished`. `weight` gets a tile's home.
    #[inline(always)]
    pub(super) fn frame(
        &mut self,
        tray: &Tray,
        [start, end]: [Point; 2],
        finished: i32,
        (lure, strength): (Point, i32),
        weight: impl Fn(Point) -> i32,
    ) {
        let gap = tray.gap();
        let top = (gap.row - SIDE / 2).min(end.row - SIDE).max(start.row);
        let left = (gap.column - SIDE / 2).min(end.column - SIDE).max(start.column);
        let (rows, columns) = ((end.row - top).min(SIDE), (end.column - left).min(SIDE));
        let mut sums = [0; 2];
        self.open.fill(0);
        for row in 0..rows {
            let closed =
                if top + row == start.row { (finished - left).clamp(0, columns) } else { 0 };
            self.open[row as usize + 1] = ((1 << columns) - (1 << closed)) << 1;
            let homes = tray.homes_from(at(top + row, left));
            for (tile, &home) in
                self.tiles[(row * SIDE) as usize..][..columns as usize].iter_mut().zip(homes)
            {
                *tile = ([home.row - top, home.column - left], weight(home));
                sums = [sums[0] + tile.0[0], sums[1] + tile.0[1]];
            }
        }
        let mean = |sum: i32, lines: i32| {
            (4 * sum / (rows * columns) - 2 * (lines - 1)).clamp(-4_000, 4_000)
        };
        self.flow = [mean(sums[0], rows), mean(sums[1], columns)];
        self.lure = ([lure.row - top, lure.column - left], strength);
        self.gap = ((gap.row - top) * SIDE + gap.column - left) as u8;
    }

    /// Where most tiles want to go the same way, the gap gains by running against them, into a corner, and
    /// must pay it all back to get out. This takes half of that false gain off.
    pub(super) fn level(&mut self) {
        self.tilt = self.flow.map(|flow| flow * WEIGHT / 2);
    }

    pub(super) fn root(&self, last: Option<Move>) -> Root<CELLS> {
        let onward = last.map_or(15, |last| !(1 << last.opposite() as u8));
        Root { tiles: std::array::from_fn(|cell| cell as u8), gap: self.gap, distance: 0, onward }
    }
}

impl Judge<CELLS> for Window {
    #[inline(always)]
    fn source(&self, gap: u8, direction: usize) -> u8 {
        gap.wrapping_add_signed([SIDE as i8, -SIDE as i8, 1, -1][direction])
    }

    #[inline(always)]
    fn judge(&self, node: &mut Node<CELLS>, score: i32, onward: u8, _: usize) {
        let gap = [i32::from(node.gap) / SIDE, i32::from(node.gap) % SIDE];
        let [above, own, below] = [0, 1, 2].map(|row| self.open[gap[0] as usize + row] >> gap[1]);
        let exits = below >> 1 & 1 | above & 2 | own & 4 | own << 3 & 8;
        let exits = exits as u8 & onward;
        for direction in 0..4 {
            let (axis, sign) = (direction / 2, [1, -1][direction % 2]);
            let (home, weight) =
                self.tiles[usize::from(node.tiles[usize::from(self.source(node.gap, direction))])];
            // The lower of the two cells, along the axis.
            let lower = gap[axis] - (direction % 2) as i32;
            let pull = if self.lure.0[axis] > lower { -self.lure.1 } else { self.lure.1 };
            let change = weight * slope(home[axis] - lower) + pull - self.tilt[axis];
            node.scores[direction] =
                if exits >> direction & 1 == 1 { score + sign * change } else { BARRED };
        }
    }
}
