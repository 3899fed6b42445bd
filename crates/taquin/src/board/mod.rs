//! The rules of the puzzle, on which every other folder builds. This one imports none of them.
//!
//! A [`Board`] is a permutation of the tiles and the gap, which the literature calls the blank. Its
//! cells are numbered from 0 in reading (row-major) order, and a tile's *home* is its cell in the
//! goal.
//!
//! | file | subject |
//! |---|---|
//! | `size` | the rectangle, and the geometry of its cells |
//! | `moves`, `metric` | slides, and how the single-tile and multi-tile metrics count them |
//! | `goal`, `layout` | the goal, and the part of it that a search needs to know |
//! | `parity` | solvability, by the parity of inversions |
//! | `random` | seeded uniform boards, by PCG and the Fisher–Yates shuffle |
//! | `names` | the names of enums' variants as text |

mod goal;
mod layout;
mod metric;
mod moves;
mod names;
mod parity;
mod random;
mod size;
mod symmetry;
#[cfg(test)]
mod tests;

pub use goal::{Goal, GoalError};
pub(crate) use layout::Layout;
pub use metric::Metric;
pub(crate) use moves::simplify;
pub use moves::{IllegalMove, Move};
pub use names::NameError;
pub(crate) use names::names;
pub use parity::Check;
pub(crate) use parity::is_solvable;
pub(crate) use random::Random;
pub use size::{Size, SizeError};
pub(crate) use symmetry::Symmetry;

/// A rectangle that holds each of the tiles 1…N−1 once, and one gap, written 0.
///
/// Every `Board` is valid, though not every one can be solved: see [`Board::check`].
///
/// ```
/// use taquin::{Board, Move};
///
/// let mut board = Board::from_rows(&[[1, 2, 3], [4, 0, 5]])?;
/// assert_eq!(board.slide(Move::Left), Some(5));
/// assert_eq!(board.to_string(), "1 2 3/4 5 0");
/// # Ok::<(), taquin::BoardError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    gap: usize,
    cells: Box<[u16]>,
}

/// Why some numbers are not a board. Fields count from 0, and messages from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There are no cells, or too many.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// A row is longer or shorter than the others.
    #[error("row {} has {found} {}, but the board is {expected} wide", .row + 1, cells_word(*.found))]
    #[non_exhaustive]
    Ragged {
        /// The odd row.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of most rows.
        expected: usize,
    },
    /// The cells do not fill the size that was given.
    #[error("a {size} board has {} {}, not {found}", .size.cells(), cells_word(.size.cells()))]
    #[non_exhaustive]
    Count {
        /// The size asked for.
        size: Size,
        /// How many cells there were.
        found: usize,
    },
    /// A number is negative or too large for the board.
    #[error("there is no tile {tile} on a {size} board, and {}", missing_phrase(*.missing))]
    #[non_exhaustive]
    OutOfRange {
        /// The number.
        tile: i64,
        /// Its cell, in reading order.
        cell: usize,
        /// The size of the board.
        size: Size,
        /// The lowest number that is absent.
        missing: u16,
    },
    /// A tile, or the gap, is there more than once.
    #[error("{} and {}", repeated_phrase(*.tile, *.times), missing_phrase(*.missing))]
    #[non_exhaustive]
    Repeated {
        /// The tile, or 0 for the gap.
        tile: u16,
        /// The second cell that holds it, in reading order.
        cell: usize,
        /// How many cells hold it.
        times: usize,
        /// The lowest number that is absent.
        missing: u16,
    },
}

fn cells_word(count: usize) -> &'static str {
    if count == 1 { "cell" } else { "cells" }
}

fn missing_phrase(tile: u16) -> String {
    if tile == 0 { "the gap (0) is missing".into() } else { format!("{tile} is missing") }
}

fn repeated_phrase(tile: u16, times: usize) -> String {
    match (tile, times) {
        (0, 2) => "there are two gaps".into(),
        (0, _) => format!("there are {times} gaps"),
        (_, 2) => format!("tile {tile} appears twice"),
        _ => format!("tile {tile} appears {times} times"),
    }
}

/// The most common of the rows' lengths. A tie goes to the earliest row.
fn most_common_length(lengths: &[usize]) -> usize {
    let mut sorted = lengths.to_vec();
    sorted.sort_unstable();
    let votes = |n: &usize| sorted.partition_point(|m| m <= n) - sorted.partition_point(|m| m < n);
    lengths.iter().copied().rev().max_by_key(votes).unwrap_or(0)
}

impl Board {
    /// Makes a board from its cells in reading order, given as integers of any type.
    pub fn new<T: Copy + TryInto<i64>>(size: Size, cells: &[T]) -> Result<Self, BoardError> {
        if cells.len() != size.cells() {
            return Err(BoardError::Count { size, found: cells.len() });
        }
        let numbers = || cells.iter().map(|&n| n.try_into().unwrap_or(i64::MAX));
        let mut seen = vec![false; cells.len()];
        // The first number that is out of range or repeated. The scan goes on, to find what is
        // missing.
        let mut fault = None;
        for (cell, number) in numbers().enumerate() {
            match usize::try_from(number).ok().and_then(|n| seen.get_mut(n)) {
                Some(seen) if !*seen => *seen = true,
                known => fault = fault.or(Some((cell, number, known.is_some()))),
            }
        }
        let Some((cell, tile, repeated)) = fault else {
            return Ok(Self::from_permutation(size, numbers().map(|n| n as u16).collect()));
        };
        let missing = seen.iter().take_while(|&&seen| seen).count() as u16;
        Err(if repeated {
            let times = numbers().filter(|&n| n == tile).count();
            BoardError::Repeated { tile: tile as u16, cell, times, missing }
        } else {
            BoardError::OutOfRange { tile, cell, size, missing }
        })
    }

    /// Makes a board from nested rows: arrays, slices or vectors of any integer type.
    pub fn from_rows<R: AsRef<[T]>, T: Copy + TryInto<i64>>(
        rows: &[R],
    ) -> Result<Self, BoardError> {
        let lengths: Vec<usize> = rows.iter().map(|row| row.as_ref().len()).collect();
        let size = Self::size_of_rows(&lengths)?;
        let cells: Vec<T> = rows.iter().flat_map(|row| row.as_ref()).copied().collect();
        Self::new(size, &cells)
    }

    /// The size of a board whose rows have these lengths.
    pub(crate) fn size_of_rows(lengths: &[usize]) -> Result<Size, BoardError> {
        let expected = most_common_length(lengths);
        match lengths.iter().position(|&length| length != expected) {
            Some(row) => Err(BoardError::Ragged { row, found: lengths[row], expected }),
            None => Ok(Size::new(lengths.len(), expected)?),
        }
    }

    /// Makes a board without checking it. The cells must hold each of 0…N−1 once.
    pub(crate) fn from_permutation(size: Size, cells: Box<[u16]>) -> Self {
        let gap = cells.iter().take_while(|&&tile| tile != 0).count();
        Self { size, gap, cells }
    }

    /// Rows × columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// What each cell holds, in reading order.
    pub fn cells(&self) -> &[u16] {
        &self.cells
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u16]> {
        self.cells.chunks(self.size.columns())
    }

    /// The row and column of the gap, from 0 at the top left.
    pub fn gap(&self) -> (usize, usize) {
        self.size.locate(self.gap)
    }

    /// The slides that can be made now.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let (size, gap) = (self.size, self.gap);
        Move::ALL.into_iter().filter(move |&direction| size.source(gap, direction).is_some())
    }

    /// Each legal slide, with the board that it leads to.
    pub fn neighbours(&self) -> impl Iterator<Item = (Move, Self)> {
        self.legal_moves().map(|slide| {
            let mut next = self.clone();
            next.slide(slide);
            (slide, next)
        })
    }

    /// The rows and columns between each tile and its cell in `goal`, added up. No solution is
    /// shorter.
    pub fn manhattan_distance(&self, goal: &Goal) -> Result<usize, GoalError> {
        Ok(self.manhattan(&goal.board(self.size)?))
    }

    /// Whether some slides lead to `goal`. [`Self::check`] also says why.
    pub fn is_solvable(&self, goal: &Goal) -> Result<bool, GoalError> {
        Ok(is_solvable(self, &goal.board(self.size)?))
    }

    /// The tile that a slide would move, if it is legal.
    pub fn tile_for(&self, direction: Move) -> Option<u16> {
        self.size.source(self.gap, direction).map(|cell| self.cells[cell])
    }

    /// The direction and number of the slides that push `tile` and the tiles between it and the
    /// gap. `None` if it is not in the gap's row or column, or that takes more than `most` slides.
    pub(crate) fn run_to(&self, tile: usize, most: usize) -> Option<(Move, usize)> {
        Move::ALL.into_iter().find_map(|slide| {
            let cells =
                std::iter::successors(Some(self.gap), |&cell| self.size.source(cell, slide));
            let before =
                cells.skip(1).take(most).position(|cell| usize::from(self.cells[cell]) == tile)?;
            Some((slide, before + 1))
        })
    }

    /// Slides a tile into the gap and returns it, or does nothing if no tile can go that way.
    pub fn slide(&mut self, direction: Move) -> Option<u16> {
        let source = self.size.source(self.gap, direction)?;
        Some(self.swap_gap_with(source))
    }

    /// A slide, if the cell is next to the gap. It returns the tile.
    #[inline(always)]
    pub(crate) fn swap_gap_with(&mut self, cell: usize) -> u16 {
        let tile = std::mem::take(&mut self.cells[cell]);
        self.cells[std::mem::replace(&mut self.gap, cell)] = tile;
        tile
    }

    /// Makes the slides in turn and returns the tiles that were pushed.
    /// At an illegal slide, the board stays as the slides before it left it.
    pub fn play(&mut self, moves: &[Move]) -> Result<Vec<u16>, IllegalMove> {
        let slide =
            |(index, &direction)| self.slide(direction).ok_or(IllegalMove { index, direction });
        moves.iter().enumerate().map(slide).collect()
    }

    /// [`Self::play`] without the list of tiles, which may be many millions.
    pub(crate) fn follow(&mut self, moves: &[Move]) -> Result<(), IllegalMove> {
        let illegal = moves.iter().position(|&direction| self.slide(direction).is_none());
        illegal.map_or(Ok(()), |index| Err(IllegalMove { index, direction: moves[index] }))
    }

    /// How many rows from the top are as in `goal`, and below those how many columns from the left.
    #[doc(hidden)] // For the pictures.
    pub fn finished_lines(&self, goal: &Self) -> (usize, usize) {
        let pairs = || self.rows().zip(goal.rows());
        let rows = pairs().take_while(|(own, other)| own == other).count();
        let matching = |(own, other): (&[u16], &[u16])| {
            own.iter().zip(other).take_while(|(a, b)| a == b).count()
        };
        (rows, pairs().skip(rows).map(matching).min().unwrap_or(0))
    }

    pub(crate) fn gap_cell(&self) -> usize {
        self.gap
    }

    /// The inverse permutation: the cell of each tile, and at index 0 that of the gap.
    pub(crate) fn places(&self) -> Vec<usize> {
        let mut places = vec![0; self.cells.len()];
        for (cell, &tile) in self.cells.iter().enumerate() {
            places[usize::from(tile)] = cell;
        }
        places
    }

    /// For each cell in reading order, the cell that its tile or gap has in `goal`.
    pub(crate) fn homes(&self, goal: &Self) -> impl Iterator<Item = usize> {
        let places = goal.places();
        self.cells.iter().map(move |&tile| places[usize::from(tile)])
    }

    /// The Manhattan distance: the sum of the rows and columns between each tile and its cell in
    /// `goal`.
    pub(crate) fn manhattan(&self, goal: &Self) -> usize {
        let pairs = self.places().into_iter().zip(goal.places()).skip(1);
        pairs.map(|(cell, home)| self.size.distance(cell, home)).sum()
    }
}
