//! What counts as one move: the single-tile and multi-tile metrics.

use super::{Board, Move, names};

/// What a length counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Slides.
    #[default]
    Single,
    /// Multi-tile moves: a run of slides in one direction counts once, as one push makes it.
    Multi,
}

names!(Metric: Single "single", Multi "multi");

impl Metric {
    /// Cuts slides into the moves that this metric counts.
    ///
    /// ```
    /// use taquin::{Metric, Move::{Left, Up}};
    ///
    /// assert_eq!(Metric::Multi.split(&[Left, Left, Up]).count(), 2);
    /// ```
    pub fn split(self, slides: &[Move]) -> impl DoubleEndedIterator<Item = &[Move]> {
        slides.chunk_by(move |a, b| self.joins(Some(a), *b))
    }

    /// Whether a slide belongs to the same move as the one before it.
    pub(crate) fn joins(self, last: Option<&Move>, slide: Move) -> bool {
        self == Self::Multi && last == Some(&slide)
    }

    /// How many moves some slides are.
    pub fn length(self, slides: &[Move]) -> usize {
        if self == Self::Single { slides.len() } else { self.split(slides).count() }
    }

    /// The legal moves on a board, each as its slides. They come in the order of [`Move::ALL`], and
    /// within a direction the shorter first.
    pub(crate) fn legal_moves(self, board: &Board) -> impl Iterator<Item = Vec<Move>> + use<> {
        let (size, (row, column)) = (board.size(), board.gap());
        let room = [size.rows() - 1 - row, row, size.columns() - 1 - column, column];
        let longest = if self == Self::Single { 1 } else { usize::MAX };
        let runs = move |(slide, room): (Move, usize)| {
            (1..=room.min(longest)).map(move |n| vec![slide; n])
        };
        Move::ALL.into_iter().zip(room).flat_map(runs)
    }

    /// A lower bound that needs no table: the Manhattan distance, or what it implies for multi-tile
    /// moves.
    pub(crate) fn plain_bound(self, board: &Board, goal: &Board) -> usize {
        if self == Self::Single {
            return board.manhattan(goal);
        }
        let (size, mut vertical, mut horizontal) = (board.size(), 0, 0);
        for (cell, home) in board.places().into_iter().zip(goal.places()).skip(1) {
            let (cell, home) = (size.locate(cell), size.locate(home));
            vertical += cell.0.abs_diff(home.0);
            horizontal += cell.1.abs_diff(home.1);
        }
        // One move shifts at most all the tiles of a column or row, by one cell each.
        let vertical = vertical.div_ceil((size.rows() - 1).max(1));
        let horizontal = horizontal.div_ceil((size.columns() - 1).max(1));
        // A shortest solution alternates between the axes, so neither has two moves more than the
        // other.
        (vertical + horizontal).max((2 * vertical.max(horizontal)).saturating_sub(1))
    }
}
