//! The goals of puzzles, and how a named one is laid over a puzzle's cells.

use std::fmt;

use itertools::Itertools;

use super::error::{PuzzleError, name};
use super::grid::{Cell, Grid};
use crate::board::{Board, Goal, GoalError};

/// What a [`super::Puzzle`] is to become.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// A goal that a [`Board`] can have too. A named one lays the labels in ascending order over
    /// the cells that are not walls.
    Goal(Goal),
    /// Tile n on cell n, and the gap on the cell whose tile is absent.
    Own,
    /// Only the top row of [`Goal::Last`].
    FirstRow,
    /// Only its top row and its left column.
    Fringe,
    /// These cells. If they have no gap, it may end on any [`Cell::Any`].
    Grid(Grid),
}

impl Default for Target {
    fn default() -> Self {
        Self::Goal(Goal::Last)
    }
}

impl From<Goal> for Target {
    fn from(goal: Goal) -> Self {
        Self::Goal(goal)
    }
}

impl From<Board> for Target {
    fn from(board: Board) -> Self {
        Self::Goal(board.into())
    }
}

impl From<Grid> for Target {
    fn from(grid: Grid) -> Self {
        grid.to_board().and_then(Result::ok).map_or(Self::Grid(grid), Self::from)
    }
}

impl Target {
    /// The goal that has this name, in any case: `last`, `first`, `snail`, `snake`, `own`,
    /// `first-row` or `fringe`.
    pub fn named(text: &str) -> Option<Self> {
        let orders = [Goal::Last, Goal::First, Goal::Snail, Goal::Snake].map(Self::Goal);
        let mut all = orders.into_iter().chain([Self::Own, Self::FirstRow, Self::Fringe]);
        all.find(|target| target.name().is_some_and(|name| text.trim().eq_ignore_ascii_case(name)))
    }

    /// Its name, unless it is given cell by cell.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Self::Goal(goal) => goal.name(),
            Self::Own => Some("own"),
            Self::FirstRow => Some("first-row"),
            Self::Fringe => Some("fringe"),
            Self::Grid(_) => None,
        }
    }

    /// The goal's cells for a start that has one gap.
    pub(super) fn grid(&self, start: &Grid) -> Result<Grid, PuzzleError> {
        let size = start.size();
        match self {
            Self::Grid(grid) if grid.size() == size => Ok(grid.clone()),
            Self::Grid(grid) => Err(GoalError { goal: grid.size(), board: size }.into()),
            Self::Goal(goal @ Goal::Board(_)) => Ok(Grid::from(&goal.board(size)?)),
            Self::Goal(goal) => lay_out(start, goal),
            Self::Own => own_cells(start),
            Self::FirstRow | Self::Fringe => {
                let last = lay_out(start, &Goal::Last)?;
                Ok(Grid::from_fn(size, |cell| {
                    let (own, (row, column)) = (&last.cells()[cell], size.locate(cell));
                    let is_named = row == 0 || column == 0 && *self == Self::Fringe;
                    if is_named || *own == Cell::Wall { own.clone() } else { Cell::Any }
                }))
            }
        }
    }
}

/// Its name, or its cells.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Goal(Goal::Board(board)) => Grid::from(board).fmt(f),
            Self::Grid(grid) => grid.fmt(f),
            _ => f.pad(self.name().unwrap_or_default()),
        }
    }
}

/// Without a goal that shows them, repeats and words among numbers are taken for slips.
fn refuse_slips(start: &Grid) -> Result<(), PuzzleError> {
    let fault = |cell, cause| Err(PuzzleError::Start { cell: Some(cell), cause });
    let tiles = || start.cells().iter().enumerate().filter(|(_, cell)| cell.is_tile());
    if let Some((cell, tile)) = tiles().duplicates_by(|&(_, tile)| tile).next() {
        let cause = "appears more than once: identical tiles need a goal that has them too";
        return fault(cell, format!("{} {cause}", name(tile)));
    }
    // Letters may carry on from the digits: 1 to 9, and then A, B, C and so on.
    let is_letter = |tile: &Cell| matches!(tile, Cell::Word(word) if word.len() == 1);
    let (numbers, words): (Vec<_>, Vec<_>) =
        tiles().partition(|(_, t)| matches!(t, Cell::Number(_)));
    let letters_carry_on = numbers.iter().all(|(_, number)| **number <= Cell::Number(9))
        && words.iter().all(|(_, word)| is_letter(word))
        && (numbers.len() == 9 || start.cells().contains(&Cell::Wall));
    match words.first() {
        Some(&(cell, word)) if !numbers.is_empty() && !letters_carry_on => {
            fault(cell, format!("\"{word}\" is neither a tile nor a gap"))
        }
        _ => Ok(()),
    }
}

/// Lays the start's labels along the cells of a named goal, and passes over the walls.
fn lay_out(start: &Grid, goal: &Goal) -> Result<Grid, PuzzleError> {
    start.to_board().transpose()?;
    refuse_slips(start)?;
    let (size, mut cells) = (start.size(), start.cells().to_vec());
    let (mut order, mut labels) = (goal.board(size)?.places(), start.cells().to_vec());
    labels.sort_unstable();
    labels.retain(|cell| *cell != Cell::Wall);
    // Both lists begin with the gap.
    if *goal != Goal::First {
        order.rotate_left(1);
        labels.rotate_left(1);
    }
    order.retain(|&cell| cells[cell] != Cell::Wall);
    order.into_iter().zip(labels).for_each(|(cell, label)| cells[cell] = label);
    Ok(Grid::new(size, cells)?)
}

fn own_cells(start: &Grid) -> Result<Grid, PuzzleError> {
    refuse_slips(start)?;
    let bare = |cell: &Cell| if *cell == Cell::Wall { Cell::Wall } else { Cell::Gap };
    let mut cells = Vec::from_iter(start.cells().iter().map(bare));
    for (cell, tile) in start.cells().iter().enumerate().filter(|(_, cell)| cell.is_tile()) {
        let home = if let Cell::Number(n) = *tile {
            cells.get_mut((n as usize).wrapping_sub(1))
        } else {
            None
        };
        let cause = || format!("{} has no cell of its own", name(tile));
        let home = home.filter(|home| **home == Cell::Gap);
        *home.ok_or_else(|| PuzzleError::Start { cell: Some(cell), cause: cause() })? =
            tile.clone();
    }
    Ok(Grid::new(start.size(), cells)?)
}
