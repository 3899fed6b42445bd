//! Slides, which the literature calls moves.

use super::names;

/// One slide, named by **the way the tile goes**. The gap goes the opposite way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// The tile below the gap goes up.
    Up,
    /// The tile above the gap goes down.
    Down,
    /// The tile to the right of the gap goes left.
    Left,
    /// The tile to the left of the gap goes right.
    Right,
}

names!(Move: Up "up", Down "down", Left "left", Right "right");

impl Move {
    /// The four directions.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The slide that undoes this one, which is also the way the gap goes.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// The same slide on the transposed board.
    pub(crate) fn transposed(self) -> Self {
        match self {
            Self::Up => Self::Left,
            Self::Down => Self::Right,
            Self::Left => Self::Up,
            Self::Right => Self::Down,
        }
    }
}

/// Removes each slide that is followed by its opposite, together with that one, until none is left.
pub(crate) fn simplify(moves: &mut Vec<Move>) {
    let mut kept = 0;
    for index in 0..moves.len() {
        if kept > 0 && moves[kept - 1] == moves[index].opposite() {
            kept -= 1;
        } else {
            moves[kept] = moves[index];
            kept += 1;
        }
    }
    moves.truncate(kept);
}

/// A slide with no tile to make it: the gap is at that edge of the board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {} is illegal: no tile can go {}", .index + 1, .direction.name())]
#[non_exhaustive]
pub struct IllegalMove {
    /// How many slides came before it.
    pub index: usize,
    /// The slide.
    pub direction: Move,
}
