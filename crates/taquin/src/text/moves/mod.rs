//! The lenient parser for lists of moves, which also checks that they are legal.

mod error;
mod tally;
mod tokens;

use std::collections::HashSet;

pub use self::error::MovesError;
use self::error::{Illegal, Place};
pub use self::tally::MoveTally;
use self::tokens::{MAX_SLIDES, Token, tokens, words};
use super::{Notation, quote};
use crate::board::{Board, IllegalMove, Metric, Move};
use crate::puzzle::{Cell, Puzzle};

const TOO_MANY: &str = "there are more than 50 million slides";
const NEEDS_BOARD: &str = "tile numbers mean nothing without a board: write U, D, L and R";
const MIXED: &str =
    "directions and tile numbers are mixed: a count goes straight after its letter, as in R2";

impl Notation {
    /// Reads moves that start from `board`, and checks that they are legal.
    ///
    /// Letters may be in either case and have counts (`R2U`). Words (`right`), arrows, spaces,
    /// commas and brackets are understood. Numbers alone are the tiles to push, in any notation.
    ///
    /// ```
    /// use taquin::{Board, Move::{Left, Up}, Notation};
    ///
    /// let board: Board = "0 1 2/4 5 3".parse()?;
    /// for text in ["LLU", "l2 u", "left, left, up", "1 2 3"] {
    ///     assert_eq!(Notation::Tile.read(&board, text)?, [Left, Left, Up]);
    /// }
    /// assert!(Notation::Tile.read(&board, "RRD").unwrap_err().message().contains("the gap goes"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read(self, board: &Board, text: &str) -> Result<Vec<Move>, MovesError> {
        self.read_in(Metric::Single, board, text)
    }

    /// [`Self::read`], where in [`Metric::Multi`] a tile in line with the gap pushes its whole run.
    pub fn read_in(
        self,
        metric: Metric,
        board: &Board,
        text: &str,
    ) -> Result<Vec<Move>, MovesError> {
        self.or_advise(text, |notation| replay(board, text, notation, metric))
    }

    /// [`Self::read_in`] for a puzzle. Tiles go by their labels, and labels that are not numbers are
    /// read only in [`Self::Numbers`]. One that two tiles beside the gap share is an error.
    pub fn read_for(
        self,
        metric: Metric,
        puzzle: &Puzzle,
        text: &str,
    ) -> Result<Vec<Move>, MovesError> {
        let is_label = |word: &str| matches!(Cell::new(word), Some(Cell::Number(_)));
        let has_words = || puzzle.start().cells().iter().any(|cell| matches!(cell, Cell::Word(_)));
        if puzzle.is_numbered() {
            return self.read_in(metric, puzzle.board(), text);
        } else if words(text).all(is_label) || self == Self::Numbers && has_words() {
            return push_labels(puzzle, text, metric);
        }
        // Letters are read on the board, where a wall is like a tile, and then held to the walls.
        let keep_to_walls = |notation: Self| {
            let read = replay(puzzle.board(), text, notation, metric);
            let moves = match &read {
                Ok(moves) => moves,
                Err(error) => error.legal_part().unwrap_or_default(),
            };
            let Err(IllegalMove { index, direction }) = puzzle.clone().follow(moves) else {
                return read;
            };
            let (before, cause) = (moves[..index].into(), "a wall is in the way".into());
            Err(illegal("", Illegal { before, slide: Some(direction), cause }, metric))
        };
        self.or_advise(text, keep_to_walls)
    }

    /// The notation for moves that came as a list of separate items, and have been joined by spaces.
    /// They are directions only if they are not all labels of the puzzle's tiles.
    #[doc(hidden)] // For the packages.
    pub fn for_list(self, puzzle: &Puzzle, text: &str) -> Self {
        if puzzle.is_numbered() {
            return self;
        }
        let labels = HashSet::<Cell>::from_iter(puzzle.start().cells().iter().cloned());
        let is_label = |word| Cell::new(word).is_some_and(|label| labels.contains(&label));
        let are_directions = !words(text).all(is_label) && self.read_letters(text).is_ok();
        if are_directions { self } else { Self::Numbers }
    }

    /// Reads moves without a board, so they must be directions, and may not be legal.
    pub fn read_letters(self, text: &str) -> Result<Vec<Move>, MovesError> {
        check_syntax(text)?;
        let mut moves = Vec::new();
        for token in tokens(text) {
            let (offset, token) = token?;
            let Token::Direction(way, count) = token else {
                return Err(MovesError::at(text, offset, NEEDS_BOARD.into()));
            };
            moves.extend(std::iter::repeat_n(
                if self == Self::Gap { way.opposite() } else { way },
                count,
            ));
        }
        Ok(moves)
    }

    /// Reads in this notation. An error says whether the moves are legal the other way round.
    fn or_advise(
        self,
        text: &str,
        read: impl Fn(Self) -> Result<Vec<Move>, MovesError>,
    ) -> Result<Vec<Move>, MovesError> {
        check_syntax(text)?;
        let (other, subject) =
            if self == Self::Gap { (Self::Tile, "each tile") } else { (Self::Gap, "the gap") };
        read(self).map_err(|mut error| {
            if read(other).is_ok() {
                error.legal_notation = Some(other);
                error.message +=
                    &format!("; the moves are legal if they name the way {subject} goes");
            }
            error
        })
    }
}

/// The error for an illegal move, which comes straight after `text_before`.
fn illegal(text_before: &str, illegal: Illegal, metric: Metric) -> MovesError {
    let number = illegal.number(metric);
    MovesError::of_illegal(Place::after(text_before), illegal, number)
}

/// Finds the errors that need no board, so that they are reported before any illegal move.
fn check_syntax(text: &str) -> Result<(), MovesError> {
    let (mut slides, mut tiles) = (0, 0);
    for token in tokens(text) {
        let (offset, token) = token?;
        match token {
            Token::Direction(_, count) => slides += count,
            Token::Tile(_) => tiles += 1,
        }
        if slides > 0 && tiles > 0 {
            return Err(MovesError::at(text, offset, MIXED.into()));
        } else if slides + tiles > MAX_SLIDES {
            return Err(MovesError::at(text, offset, TOO_MANY.into()));
        }
    }
    Ok(())
}

/// Plays the moves of `text` on a copy of `board`, and returns them as slides.
fn replay(
    board: &Board,
    text: &str,
    notation: Notation,
    metric: Metric,
) -> Result<Vec<Move>, MovesError> {
    let (by_gap, is_multi) = (notation == Notation::Gap, metric == Metric::Multi);
    let (mut board, mut moves) = (board.clone(), Vec::new());
    for token in tokens(text) {
        let (offset, token) = token?;
        let (slide, count) = match token {
            Token::Direction(way, count) => {
                (Some(if by_gap { way.opposite() } else { way }), count)
            }
            Token::Tile(tile) => {
                let most = if is_multi { usize::MAX } else { 1 };
                board.run_to(tile, most).map_or((None, 1), |(slide, count)| (Some(slide), count))
            }
        };
        if moves.len() + count > MAX_SLIDES {
            return Err(MovesError::at(text, offset, TOO_MANY.into()));
        }
        for _ in 0..count {
            if let Some(slide) = slide.filter(|&slide| board.slide(slide).is_some()) {
                moves.push(slide);
                continue;
            }
            let cause = match token {
                Token::Direction(way, _) if by_gap => format!("the gap cannot go {}", way.name()),
                Token::Direction(way, _) => format!("no tile can go {}", way.name()),
                Token::Tile(tile) if board.run_to(tile, usize::MAX).is_some() => {
                    format!(
                        "tile {tile} is not next to the gap, and pushes a run only in the multi-tile metric"
                    )
                }
                Token::Tile(tile) if (1..board.size().cells()).contains(&tile) => {
                    let place = if is_multi { "in line with" } else { "next to" };
                    format!("tile {tile} is not {place} the gap")
                }
                Token::Tile(tile) => format!("there is no tile {tile}"),
            };
            return Err(illegal(&text[..offset], Illegal { before: moves, slide, cause }, metric));
        }
    }
    Ok(moves)
}

/// Pushes the tile with each label of `text` in turn, and returns the slides.
fn push_labels(puzzle: &Puzzle, text: &str, metric: Metric) -> Result<Vec<Move>, MovesError> {
    let (mut puzzle, mut moves) = (puzzle.clone(), Vec::new());
    let most = if metric == Metric::Multi { usize::MAX } else { 1 };
    for word in words(text) {
        let (label, offset) = (Cell::new(word), word.as_ptr().addr() - text.as_ptr().addr());
        let mut runs = Vec::new();
        for slide in Move::ALL {
            let mut pushed = puzzle.clone();
            let tiles = std::iter::from_fn(|| pushed.slide(slide)).take(most).zip(1..);
            runs.extend(
                tiles
                    .filter(|&(tile, _)| Some(puzzle.label(tile)) == label)
                    .map(|(_, count)| vec![slide; count]),
            );
        }
        match &runs[..] {
            [run] => moves.extend(puzzle.play(run).map(|_| run).into_iter().flatten()),
            [] => {
                let cause = format!("no tile {} can be pushed", quote(word));
                let fault = Illegal { before: moves, slide: None, cause };
                return Err(illegal(&text[..offset], fault, metric));
            }
            _ => {
                let message =
                    format!("several tiles {word} could be pushed here: write U, D, L and R");
                return Err(MovesError::at(text, offset, message));
            }
        }
    }
    Ok(moves)
}
