//! The evaluation function for boards above 10×10. It sees only a window round the gap, and scores
//! a weighted sum of the squares of the tiles' distances from home, on each axis. Squares give
//! priority to the tiles that have furthest to go, so that none is left far behind.

use super::edges::{SLIDES, edge_of_push};
use super::level::{Evaluator, Geometry, Node, PRUNED};
use crate::board::Metric;
use crate::method::{Grid, Point, at};

/// The window's side. It is the largest whose cells a byte can number.
const SIDE: i32 = 16;
pub(super) const CELLS: usize = (SIDE * SIDE) as usize;

/// The most pushes along one line of a window, which is its number of edges in the multi-tile metric.
pub(super) const PUSHES: usize = SIDE as usize - 1;

/// The weight of an ordinary tile. It is above 1 so that other weights can be fractions of it.
pub(super) const WEIGHT: i32 = 16;

/// A longer way home counts as this many lines, so that scores cannot overflow.
const FAR: i32 = 1_000;

/// What a tile of weight 1 gains by a step from `lines` short of home to one fewer: the fall in
/// twice the square. It is negative for a step past home, and leaving home costs 1 extra.
#[inline(always)]
pub(super) fn step_gain(lines: i32) -> i32 {
    4 * lines.clamp(-FAR, FAR) - 2 + i32::from(lines == 1) - i32::from(lines == 0)
}

/// The first cell of a rectangle, and the one diagonally past its last.
pub(super) type Rectangle = [Point; 2];

/// Part of a board. Its tiles are named by the cell of the window that they start on.
pub(super) struct Window {
    /// By tile: its home's row and column in the window, which may lie outside it, and its weight.
    tiles: [([i32; 2], i32); CELLS],
    /// By row, a bit for each cell that is open to the gap, with a closed border all round.
    open: [u32; SIDE as usize + 2],
    /// The row and column that the gap should head for, and what each step that way gains.
    waypoint: ([i32; 2], i32),
    /// By axis, the mean [`step_gain`] of the tiles.
    mean_gain: [i32; 2],
    /// By axis, what is taken off the gain of every step: see [`Self::remove_bias`].
    bias: [i32; 2],
    gap: u8,
}

impl Window {
    pub(super) fn new() -> Self {
        let (waypoint, mean_gain, bias) = Default::default();
        Self { tiles: [([0; 2], 0); CELLS], open: [0; _], waypoint, mean_gain, bias, gap: 0 }
    }

    /// Copies the cells round the gap that lie within a rectangle. In the rectangle's first row,
    /// those before column `finished` are closed to the gap. `weight` gives a tile's weight from
    /// its home.
    #[inline(always)]
    pub(super) fn load(
        &mut self,
        grid: &Grid,
        [start, end]: Rectangle,
        finished: i32,
        (waypoint, pull): (Point, i32),
        weight: impl Fn(Point) -> i32,
    ) {
        let gap = grid.gap();
        let top = (gap.row - SIDE / 2).min(end.row - SIDE).max(start.row);
        let left = (gap.column - SIDE / 2).min(end.column - SIDE).max(start.column);
        let (rows, columns) = ((end.row - top).min(SIDE), (end.column - left).min(SIDE));
        let mut sums = [0; 2];
        self.open.fill(0);
        for row in 0..rows {
            let closed =
                if top + row == start.row { (finished - left).clamp(0, columns) } else { 0 };
            self.open[row as usize + 1] = ((1 << columns) - (1 << closed)) << 1;
            let homes = grid.homes_from(at(top + row, left));
            for (tile, &home) in
                self.tiles[(row * SIDE) as usize..][..columns as usize].iter_mut().zip(homes)
            {
                *tile = ([home.row - top, home.column - left], weight(home));
                sums = [sums[0] + tile.0[0], sums[1] + tile.0[1]];
            }
        }
        // This is `step_gain` of the mean way home, which is the mean home less the middle line.
        let mean = |sum: i32, lines: i32| 4 * sum / (rows * columns) - 2 * (lines - 1);
        self.mean_gain = [mean(sums[0], rows), mean(sums[1], columns)];
        self.waypoint = ([waypoint.row - top, waypoint.column - left], pull);
        self.gap = ((gap.row - top) * SIDE + gap.column - left) as u8;
    }

    /// Where most tiles need to go the same way, the gap gains by running against them into a
    /// corner, but must pay it all back to get out. This takes half of that false gain off.
    pub(super) fn remove_bias(&mut self) {
        self.bias = self.mean_gain.map(|gain| gain.clamp(-4 * FAR, 4 * FAR) * WEIGHT / 2);
    }

    pub(super) fn root<const B: usize>(&self) -> Node<CELLS, B> {
        Node::new(std::array::from_fn(|cell| cell as u8), self.gap, 0)
    }

    /// The directions in which a gap has an open cell next to it.
    #[inline(always)]
    fn exits(&self, gap: u8) -> u8 {
        let (row, column) = (self.position(gap, 0), self.position(gap, 1));
        let [above, own, below] = [0, 1, 2].map(|line| self.open[row + line] >> column);
        // Move the bits of the open cells below, above, right and left to directions 0, 1, 2 and 3.
        (below >> 1 & 1 | above & 2 | own & 4 | own << 3 & 8) as u8
    }

    /// What a slide adds to the score.
    #[inline(always)]
    fn change(&self, tiles: &[u8; CELLS], gap: u8, direction: usize) -> i32 {
        let (axis, sign) = (direction / 2, [1, -1][direction % 2]);
        let (home, weight) =
            self.tiles[usize::from(tiles[usize::from(self.source(gap, direction))])];
        // The slide's two cells are on this line and the next. The gain is worked out for a tile
        // that steps from this one, and `sign` turns it into the change of score either way.
        let line = self.position(gap, axis) as i32 - (direction % 2) as i32;
        let (waypoint, pull) = self.waypoint;
        let pull = if waypoint[axis] > line { -pull } else { pull };
        sign * (weight * step_gain(home[axis] - line) + pull - self.bias[axis])
    }
}

impl Geometry for Window {
    #[inline(always)]
    fn source(&self, gap: u8, direction: usize) -> u8 {
        gap.wrapping_add_signed([SIDE as i8, -SIDE as i8, 1, -1][direction])
    }

    #[inline(always)]
    fn position(&self, cell: u8, axis: usize) -> usize {
        usize::from(if axis == 0 { cell / SIDE as u8 } else { cell % SIDE as u8 })
    }

    #[inline(always)]
    fn distance(&self, _: u8, _: u8) -> u16 {
        0
    }
}

impl Evaluator<CELLS, SLIDES> for Window {
    const METRIC: Metric = Metric::Single;

    #[inline(always)]
    fn score_children(&self, node: &mut Node<CELLS, SLIDES>, score: i32, _: usize) -> u32 {
        let exits = self.exits(node.gap) & node.allowed.0;
        for direction in 0..SLIDES {
            let score = score + self.change(&node.tiles, node.gap, direction);
            node.scores[direction] = if exits >> direction & 1 == 1 { score } else { PRUNED };
        }
        exits.count_ones()
    }
}

impl Evaluator<CELLS, PUSHES> for Window {
    const METRIC: Metric = Metric::Multi;

    #[inline(always)]
    fn score_children(&self, node: &mut Node<CELLS, PUSHES>, score: i32, _: usize) -> u32 {
        let (axis, mut scored) = (node.allowed.axis(), 0);
        let position = self.position(node.gap, axis);
        node.scores = [PRUNED; PUSHES];
        for direction in [2 * axis, 2 * axis + 1] {
            let (mut gap, mut score) = (node.gap, score);
            while self.exits(gap) >> direction & 1 == 1 {
                score += self.change(&node.tiles, gap, direction);
                gap = self.source(gap, direction);
                node.scores[edge_of_push(position, self.position(gap, axis))] = score;
                scored += 1;
            }
        }
        scored
    }
}
