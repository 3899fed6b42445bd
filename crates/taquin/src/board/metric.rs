//! What counts as one move.

use super::{Board, Move};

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

impl Metric {
    /// `single` or `multi`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Single => "single",
            Self::Multi => "multi",
        }
    }

    /// Cuts slides into the moves that this metric counts.
    ///
    /// ```
    /// use taquin::{Metric, Move::{Left, Up}};
    ///
    /// assert_eq!(Metric::Multi.split(&[Left, Left, Up]).count(), 2);
    /// ```
    pub fn split(self, slides: &[Move]) -> impl DoubleEndedIterator<Item = &[Move]> {
        slides.chunk_by(move |a, b| self == Self::Multi && a == b)
    }

    /// How many moves some slides are.
    pub fn length(self, slides: &[Move]) -> usize {
        if self == Self::Single { slides.len() } else { self.split(slides).count() }
    }

    /// The moves that can be made on a board: by [`Move::ALL`], and then the shorter first.
    pub(crate) fn legal_moves(self, board: &Board) -> impl Iterator<Item = Vec<Move>> + use<> {
        let (size, (row, column)) = (board.size(), board.gap());
        let room = [size.rows() - 1 - row, row, size.columns() - 1 - column, column];
        let longest = if self == Self::Single { 1 } else { usize::MAX };
        let runs = move |(slide, room): (Move, usize)| {
            (1..=room.min(longest)).map(move |n| vec![slide; n])
        };
        Move::ALL.into_iter().zip(room).flat_map(runs)
    }

    /// A length that is needed, judging only by how far each tile is from home.
    pub(crate) fn plain_bound(self, board: &Board, goal: &Board) -> usize {
        if self == Self::Single {
            return board.manhattan(goal);
        }
        let (size, mut steps) = (board.size(), [0, 0]);
        for (cell, home) in board.places().into_iter().zip(goal.places()).skip(1) {
            let (cell, home) = (size.locate(cell), size.locate(home));
            steps = [steps[0] + cell.0.abs_diff(home.0), steps[1] + cell.1.abs_diff(home.1)];
        }
        // A move shifts at most a line less the gap, and in a shortest solution the axes take turns.
        let [down, across] = [(steps[0], size.rows()), (steps[1], size.columns())]
            .map(|(steps, line)| steps.div_ceil((line - 1).max(1)));
        (down + across).max((2 * down.max(across)).saturating_sub(1))
    }
}
