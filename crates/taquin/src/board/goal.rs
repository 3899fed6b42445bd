//! The arrangements that count as solved.

use super::{Board, Move, Size};

/// The arrangement to reach.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// 1, 2, … in reading order, then the gap.
    #[default]
    Last,
    /// The gap, then 1, 2, … in reading order.
    First,
    /// A clockwise spiral from the top left, with the gap at its end.
    Snail,
    /// Any board, with its gap anywhere.
    Board(Board),
    /// Rows that run right and left in turn, from the top left, with the gap at the end.
    Snake,
}

/// The goal is a board of another size.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the goal is {goal}, but the board is {board}")]
#[non_exhaustive]
pub struct GoalError {
    /// The size of the goal.
    pub goal: Size,
    /// The size of the board.
    pub board: Size,
}

impl Goal {
    /// The goals that are offered for a board which cannot reach its own.
    pub(crate) const NAMED: [(&str, Self); 3] =
        [("last", Self::Last), ("first", Self::First), ("snail", Self::Snail)];

    /// Its name, unless it is a board.
    pub(crate) fn name(&self) -> Option<&'static str> {
        let usual = Self::NAMED.into_iter().find(|(_, goal)| goal == self).map(|(name, _)| name);
        usual.or((*self == Self::Snake).then_some("snake"))
    }

    /// The solved board of a size.
    pub fn board(&self, size: Size) -> Result<Board, GoalError> {
        let count = size.cells();
        let cells = match self {
            Self::Last => (1..count).chain([0]).map(|tile| tile as u16).collect(),
            Self::First => (0..count).map(|tile| tile as u16).collect(),
            Self::Snail => snail(size),
            Self::Snake => snake(size),
            Self::Board(board) if board.size() == size => return Ok(board.clone()),
            Self::Board(board) => return Err(GoalError { goal: board.size(), board: size }),
        };
        Ok(Board::from_permutation(size, cells))
    }
}

impl From<Board> for Goal {
    fn from(board: Board) -> Self {
        Self::Board(board)
    }
}

/// Lays the tiles from the top left, turning clockwise at each edge or filled cell.
fn snail(size: Size) -> Box<[u16]> {
    const CLOCKWISE: [Move; 4] = [Move::Right, Move::Down, Move::Left, Move::Up];
    let (mut cells, mut cell, mut turns, mut tile) = (vec![0; size.cells()], 0, 0, 1);
    while tile < size.cells() {
        cells[cell] = tile as u16;
        match size.neighbour(cell, CLOCKWISE[turns % 4]).filter(|&next| cells[next] == 0) {
            Some(next) => (cell, tile) = (next, tile + 1),
            None => turns += 1,
        }
    }
    cells.into()
}

fn snake(size: Size) -> Box<[u16]> {
    let mut cells = Box::from_iter((1..size.cells()).chain([0]).map(|tile| tile as u16));
    cells.chunks_mut(size.columns()).skip(1).step_by(2).for_each(<[u16]>::reverse);
    cells
}
