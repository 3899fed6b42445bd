//! The terms of the learned evaluation function that one slide changes: those of the lines and
//! squares that hold either of its cells.

use super::features::GAP;
use super::weights::{Lines, Squares};

/// The farthest from the gap that a cell can be and share a term with a cell that a slide changes.
pub(super) const REACH: usize = 3;

/// The entries from one row of [`Classes`] to the next. It has room for the longest line, with a
/// margin of [`REACH`] at each end, so that one array can serve every gap of a line.
pub(super) const ROW_STRIDE: usize = 16;

/// The classes of the 7×7 cells round the gap, by [`place`].
pub(super) type Classes = [u8; place(REACH as i32, REACH as i32) + 1];

/// By axis, the tables of the line before the gap's, of its own, and of the next.
pub(super) type LineTables<'a> = [[&'a Lines; 3]; 2];

/// The index of the cell that is so many rows and columns from the gap.
#[inline(always)]
pub(super) const fn place(row: i32, column: i32) -> usize {
    (row + REACH as i32) as usize * ROW_STRIDE + (column + REACH as i32) as usize
}

/// The classes round the gap, before or after one slide, and the tables that score them.
/// Rows and columns count from that gap's cell, the *middle*.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    classes: &'a Classes,
    lines: &'a LineTables<'a>,
    squares: &'a Squares,
    /// Where the gap is, and the class of what is in the middle.
    gap: (i32, i32),
    middle: usize,
}

impl<'a> Surroundings<'a> {
    /// Before the slide.
    #[inline(always)]
    pub(super) fn new(
        classes: &'a Classes,
        lines: &'a LineTables<'a>,
        squares: &'a Squares,
    ) -> Self {
        Self { classes, lines, squares, gap: (0, 0), middle: GAP }
    }

    /// The terms that hold the middle cell after a slide, plus the change in those that hold only the
    /// slide's other cell. The gap takes a step along an axis, and the tile has this class in the middle.
    #[inline(always)]
    pub(super) fn near_after_slide(self, axis: usize, step: i32, class: u8) -> i32 {
        let gap = if axis == 0 { (step, 0) } else { (0, step) };
        let after = Self { gap, middle: usize::from(class) % 32, ..self };
        after.near() + after.beyond(axis, step) - self.beyond(axis, step)
    }

    /// The class on a cell.
    #[inline(always)]
    fn at(self, row: i32, column: i32) -> usize {
        match (row, column) {
            point if point == self.gap => GAP,
            (0, 0) => self.middle,
            _ => usize::from(self.classes[place(row, column)]) % 32,
        }
    }

    /// The same, by line and place along it, for a row (axis 0) or a column (axis 1).
    #[inline(always)]
    fn along(self, axis: usize, line: i32, place: i32) -> usize {
        if axis == 0 { self.at(line, place) } else { self.at(place, line) }
    }

    /// The term of the 2×2 square whose top left is there.
    #[inline(always)]
    fn square(self, row: i32, column: i32) -> i32 {
        let top = self.at(row, column) << 5 | self.at(row, column + 1);
        let bottom = self.at(row + 1, column) << 5 | self.at(row + 1, column + 1);
        self.squares[top << 10 | bottom].into()
    }

    /// The term of three cells of a line, from `start` on.
    #[inline(always)]
    fn line(self, axis: usize, line: i32, start: i32) -> i32 {
        let first = self.along(axis, line, start) << 5 | self.along(axis, line, start + 1);
        self.lines[axis][(line + 1) as usize][first << 5 | self.along(axis, line, start + 2)].into()
    }

    /// The three terms of a line that hold its cell level with the middle.
    #[inline(always)]
    fn lines_through_middle(self, axis: usize, line: i32) -> i32 {
        self.line(axis, line, -2) + self.line(axis, line, -1) + self.line(axis, line, 0)
    }

    /// The sum of the terms that hold the middle cell.
    #[inline(always)]
    pub(super) fn near(self) -> i32 {
        let squares =
            self.square(-1, -1) + self.square(-1, 0) + self.square(0, -1) + self.square(0, 0);
        squares + self.lines_through_middle(0, 0) + self.lines_through_middle(1, 0)
    }

    /// The sum of the terms that hold the middle cell's neighbour along an axis, but not the
    /// middle.
    #[inline(always)]
    fn beyond(self, axis: usize, step: i32) -> i32 {
        let (corner, start) = if step > 0 { (1, 1) } else { (-2, -3) };
        let squares = match axis {
            0 => self.square(corner, -1) + self.square(corner, 0),
            _ => self.square(-1, corner) + self.square(0, corner),
        };
        squares + self.lines_through_middle(axis, step) + self.line(1 - axis, 0, start)
    }
}
