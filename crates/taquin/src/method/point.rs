//! Cells as rows and columns, and sets of directions.

use crate::board::{Move, Size};

/// A cell. Its row and column are signed, so that it may lie off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Point {
    pub(crate) row: i32,
    pub(crate) column: i32,
}

pub(crate) const fn at(row: i32, column: i32) -> Point {
    Point { row, column }
}

impl Point {
    /// The point of a cell that is numbered in reading order.
    pub(super) fn of(size: Size, cell: usize) -> Self {
        let (row, column) = size.locate(cell);
        at(row as i32, column as i32)
    }

    /// The neighbour in a direction.
    pub(crate) fn next(self, way: Move) -> Self {
        let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)][way as usize];
        at(self.row + down, self.column + right)
    }

    /// The first step of the path that goes to the row of `target` and then along it.
    pub(crate) fn direction_to(self, target: Self) -> Option<Move> {
        let vertical = if target.row < self.row { Move::Up } else { Move::Down };
        let sideways = if target.column < self.column { Move::Left } else { Move::Right };
        (self != target).then_some(if self.row == target.row { sideways } else { vertical })
    }

    /// The rows and the columns between two points.
    pub(crate) fn apart(self, other: Self) -> (i32, i32) {
        ((self.row - other.row).abs(), (self.column - other.column).abs())
    }

    pub(crate) fn distance(self, other: Self) -> i32 {
        let (rows, columns) = self.apart(other);
        rows + columns
    }
}

/// A set of the four directions.
#[derive(Clone, Copy, Default)]
pub(super) struct Directions(u8);

impl Directions {
    pub(super) fn such_that(mut test: impl FnMut(Move) -> bool) -> Self {
        Self(Move::ALL.into_iter().map(|way| u8::from(test(way)) << way as u8).sum())
    }

    pub(super) fn contains(self, way: Move) -> bool {
        self.0 >> way as u8 & 1 == 1
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether it has more than one.
    pub(super) fn is_choice(self) -> bool {
        self.0.count_ones() > 1
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Move> {
        Move::ALL.into_iter().filter(move |&way| self.contains(way))
    }
}
