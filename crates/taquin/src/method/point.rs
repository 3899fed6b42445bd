//! Cells as rows and columns, and sets of directions.

use crate::board::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Point {
    pub(crate) row: i32,
    pub(crate) column: i32,
}

pub(crate) fn at(row: i32, column: i32) -> Point {
    Point { row, column }
}

impl Point {
    pub(super) fn next(self, way: Move) -> Self {
        let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)][way as usize];
        at(self.row + down, self.column + right)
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

/// Some of the four directions.
#[derive(Clone, Copy, Default)]
pub(super) struct Ways(u8);

impl Ways {
    pub(super) fn such_that(mut test: impl FnMut(Move) -> bool) -> Self {
        Self(Move::ALL.into_iter().map(|way| u8::from(test(way)) << way as u8).sum())
    }

    pub(super) fn contains(self, way: Move) -> bool {
        self.0 >> way as u8 & 1 == 1
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn is_choice(self) -> bool {
        self.0.count_ones() > 1
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Move> {
        Move::ALL.into_iter().filter(move |&way| self.contains(way))
    }
}
