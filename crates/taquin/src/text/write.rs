//! Boards and moves as text.

use std::fmt::{self, Write};

use itertools::Itertools;

use crate::board::{Board, Goal, IllegalMove, Metric, Move, names};

/// `1 2 3/4 5 0`. A single row ends in a slash, so that it cannot be taken for a square.
///
/// The alternate form, `{:#}`, is a grid with a line for each row.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid = f.alternate();
        let width = if grid { (self.size().cells() - 1).to_string().len() } else { 0 };
        for (number, row) in self.rows().enumerate() {
            if number > 0 {
                f.write_char(if grid { '\n' } else { '/' })?;
            }
            for (column, tile) in row.iter().enumerate() {
                write!(f, "{}{tile:width$}", if column > 0 { " " } else { "" })?;
            }
        }
        if self.size().rows() == 1 { f.write_char('/') } else { Ok(()) }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

/// `last`, `first`, `snail`, `snake`, or the board. [`str::parse`] reads it back.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board(board) => write!(f, "{board}"),
            _ => f.pad(self.name().unwrap_or_default()),
        }
    }
}

/// A way to write moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// U, D, L, R for the way the tile goes, as players write them.
    #[default]
    Tile,
    /// U, D, L, R for the way the gap goes, as online judges do.
    Gap,
    /// The tiles to push, with spaces between.
    Numbers,
}

names!(Notation: Tile "tile", Gap "gap", Numbers "numbers");

impl Notation {
    /// A letter for each slide. [`Self::Numbers`] has none of its own, and gives those of
    /// [`Self::Tile`].
    pub fn letters(self, moves: &[Move]) -> String {
        let way = |&slide: &Move| if self == Self::Gap { slide.opposite() } else { slide };
        moves.iter().map(way).map(Move::letter).collect()
    }

    /// [`Self::letters`] with a count for each run of several, as in `R2DL3`.
    pub fn letters_with_counts(self, moves: &[Move]) -> String {
        let mut text = String::new();
        for run in Metric::Multi.split(moves) {
            text += &self.letters(&run[..1]);
            if run.len() > 1 {
                text += &run.len().to_string();
            }
        }
        text
    }

    /// Writes slides that start from `board`.
    ///
    /// ```
    /// use taquin::{Board, Move::{Left, Up}, Notation};
    ///
    /// let board: Board = "0 1 2/4 5 3".parse()?;
    /// assert_eq!(Notation::Tile.write(&board, &[Left, Left, Up])?, "LLU");
    /// assert_eq!(Notation::Gap.write(&board, &[Left, Left, Up])?, "RRD");
    /// assert_eq!(Notation::Numbers.write(&board, &[Left, Left, Up])?, "1 2 3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(self, board: &Board, moves: &[Move]) -> Result<String, IllegalMove> {
        let tiles = board.clone().play(moves)?;
        Ok(if self == Self::Numbers { tiles.iter().join(" ") } else { self.letters(moves) })
    }
}

/// [`Notation::letters`] for slides that may be too many to hold as a string.
pub(crate) struct Letters<'a>(pub(crate) &'a [Move], pub(crate) Notation);

impl fmt::Display for Letters<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// The letters in one write. More would take fewer writes, and more memory.
        const CHUNK: usize = 4_096;
        self.0.chunks(CHUNK).try_for_each(|moves| f.write_str(&self.1.letters(moves)))
    }
}
