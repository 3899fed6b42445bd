//! The lenient parser for lists of moves, which also checks that they are legal.

use super::{Notation, quote};
use crate::board::{Board, Metric, Move};
use crate::puzzle::{Cell, Puzzle};

/// The most slides that a text may stand for. It bounds the memory that counts, as in `R99999`, can
/// ask for.
const MAX_SLIDES: usize = 50_000_000;
const TOO_MANY: &str = "there are more than 50 million slides";
const NEEDS_BOARD: &str = "tile numbers mean nothing without a board: write U, D, L and R";
const PRIME: &str = "a ' does not reverse a move here: write the opposite letter";
const MIXED: &str =
    "directions and tile numbers are mixed: a count goes straight after its letter, as in R2";

/// Why some text is not a sequence of legal moves, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct MovesError {
    line: usize,
    column: usize,
    message: String,
    /// For an illegal move: the slides before it, and its number.
    legal: Option<(Vec<Move>, usize)>,
    legal_notation: Option<Notation>,
}

impl MovesError {
    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// If the text reads well and one of its moves is illegal: the slides before that one.
    pub fn legal_part(&self) -> Option<&[Move]> {
        self.legal.as_ref().map(|(slides, _)| &slides[..])
    }

    /// In that case: its number, from 1, in the metric that the moves were read in.
    pub fn illegal_move(&self) -> Option<usize> {
        self.legal.as_ref().map(|&(_, number)| number)
    }

    /// The notation in which all the moves are legal, if they are not in the one that was asked
    /// for.
    pub fn legal_notation(&self) -> Option<Notation> {
        self.legal_notation
    }

    /// An error at byte `offset` of `text`.
    fn at(text: &str, offset: usize, message: String) -> Self {
        let before = &text[..offset];
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap_or(before).chars().count() + 1;
        Self { line, column, message, legal: None, legal_notation: None }
    }
}

/// One item of a list of moves, before it is tried on a board.
#[derive(Clone, Copy)]
enum Token {
    /// A direction and how many times to go that way. The notation says whether tiles go, or the
    /// gap.
    Direction(Move, usize),
    /// The number of a tile to push.
    Tile(usize),
}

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
            let Err(illegal) = puzzle.clone().play(moves) else { return read };
            let number = metric.length(&moves[..=illegal.index]);
            let error =
                MovesError::at(text, 0, format!("move {number} is illegal: a wall is in the way"));
            Err(MovesError { legal: Some((moves[..illegal.index].into(), number)), ..error })
        };
        self.or_advise(text, keep_to_walls)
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
            // A slide in the same direction as the last belongs to the same multi-tile move.
            let goes_on = is_multi && slide.is_some() && moves.last() == slide.as_ref();
            let number = metric.length(&moves) + usize::from(!goes_on);
            let message = format!("move {number} is illegal: {cause}");
            let legal = Some((moves, number));
            return Err(MovesError { legal, ..MovesError::at(text, offset, message) });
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
        let number = || metric.length(&moves) + 1;
        match &runs[..] {
            [run] => moves.extend(puzzle.play(run).map(|_| run).into_iter().flatten()),
            [] => {
                let number = number();
                let message =
                    format!("move {number} is illegal: no tile {} can be pushed", quote(word));
                return Err(MovesError {
                    legal: Some((moves, number)),
                    ..MovesError::at(text, offset, message)
                });
            }
            _ => {
                return Err(MovesError::at(
                    text,
                    offset,
                    format!(
                        "move {} could push several tiles {word}: write U, D, L and R",
                        number()
                    ),
                ));
            }
        }
    }
    Ok(moves)
}

fn is_filler(character: char) -> bool {
    character.is_whitespace() || ",;[](){}\"'\u{feff}".contains(character)
}

/// The words of a text, without its comments.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or(line));
    lines.flat_map(|line| line.split(is_filler)).filter(|word| !word.is_empty())
}

/// The tokens, each with its offset in `text`.
fn tokens(text: &str) -> impl Iterator<Item = Result<(usize, Token), MovesError>> {
    let (mut rest, mut is_quoted) = (text, false);
    std::iter::from_fn(move || {
        let filler = &rest[..rest.len() - rest.trim_start_matches(is_filler).len()];
        // Straight after a move, an apostrophe that closes no quotation is a cuber's sign for its reverse.
        if filler.starts_with('\'') && !is_quoted && rest.len() < text.len() {
            let offset = text.len() - std::mem::take(&mut rest).len();
            return Some(Err(MovesError::at(text, offset, PRIME.into())));
        }
        is_quoted ^= filler.matches('\'').count() % 2 == 1;
        rest = &rest[filler.len()..];
        while rest.starts_with('#') {
            let line_end = rest.trim_start_matches(|c| c != '\n' && c != '\r');
            rest = line_end.trim_start_matches(is_filler);
            is_quoted ^= line_end[..line_end.len() - rest.len()].matches('\'').count() % 2 == 1;
        }
        let offset = text.len() - rest.len();
        rest.chars().next()?;
        let (way, after) = direction(rest).map_or((None, rest), |(way, after)| (Some(way), after));
        let (digits, after) = after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
        let number = digits.parse::<u32>().ok().map(|number| number as usize);
        let token = match (way, number) {
            (Some(way), None) if digits.is_empty() => Token::Direction(way, 1),
            (Some(way), Some(count @ 1..)) => Token::Direction(way, count.min(MAX_SLIDES + 1)),
            (None, Some(tile)) => Token::Tile(tile),
            _ => {
                let word = std::mem::take(&mut rest).split(is_filler).next().unwrap_or_default();
                let message =
                    format!("{} is not a move: write U, D, L and R, or tile numbers", quote(word));
                return Some(Err(MovesError::at(text, offset, message)));
            }
        };
        rest = after;
        Some(Ok((offset, token)))
    })
}

/// The direction that `text` starts with, as a word, a letter or an arrow, and what follows it.
fn direction(text: &str) -> Option<(Move, &str)> {
    Move::ALL.into_iter().zip("↑↓←→".chars()).find_map(|(way, arrow)| {
        let word = text.split_at_checked(way.name().len());
        let word = word.filter(|(word, _)| word.eq_ignore_ascii_case(way.name()));
        let is_sign = |c: char| c.to_ascii_uppercase() == way.letter() || c == arrow;
        Some((way, word.map(|(_, after)| after).or(text.strip_prefix(is_sign))?))
    })
}
