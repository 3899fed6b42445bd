//! Reads moves.

use super::{Notation, quote};
use crate::board::{Board, Move};

/// The most slides that a text may stand for.
const MAX_SLIDES: usize = 50_000_000;

/// Why some text is not a sequence of legal moves, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct MovesError {
    line: usize,
    column: usize,
    message: String,
    legal: Option<Vec<Move>>,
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
        self.legal.as_deref()
    }

    fn at(text: &str, offset: usize, message: String, legal: Option<Vec<Move>>) -> Self {
        let before = &text[..offset];
        let column = before.rsplit('\n').next().unwrap_or(before).chars().count() + 1;
        Self { line: before.matches('\n').count() + 1, column, message, legal }
    }
}

#[derive(Clone, Copy)]
enum Step {
    /// As written, whichever it is that goes this way.
    Direction(Move, usize),
    Tile(usize),
}

impl Notation {
    /// Reads moves that start from `board`, and checks that they are legal.
    ///
    /// Letters may be in either case and have counts (`R2U`). Words (`right`), arrows, spaces, commas
    /// and brackets are understood. Numbers alone are the tiles to push, in any notation.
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
        let (mut slides, mut kinds) = (0, [false; 2]);
        for step in steps(text) {
            let (offset, step) = step?;
            slides += if let Step::Direction(_, count) = step { count } else { 1 };
            kinds[usize::from(matches!(step, Step::Tile(_)))] = true;
            let fault = match kinds {
                [true, true] => {
                    "directions and tile numbers are mixed: a count goes straight after its letter, as in R2"
                }
                _ if slides > MAX_SLIDES => "there are more than 50 million slides",
                _ => continue,
            };
            return Err(MovesError::at(text, offset, fault.into(), None));
        }
        let by_gap = self == Self::Gap;
        replay(board, text, by_gap).map_err(|mut error| {
            if replay(board, text, !by_gap).is_ok() {
                let (subject, name) =
                    if by_gap { ("each tile", "tile") } else { ("the gap", "gap") };
                error.message += &format!(
                    "; the moves are legal if they name the way {subject} goes (--notation {name})"
                );
            }
            error
        })
    }
}

fn replay(board: &Board, text: &str, by_gap: bool) -> Result<Vec<Move>, MovesError> {
    let (mut board, mut moves) = (board.clone(), Vec::new());
    for step in steps(text) {
        let (offset, step) = step?;
        let (slide, count) = match step {
            Step::Direction(way, count) => (Some(if by_gap { way.opposite() } else { way }), count),
            Step::Tile(tile) => (
                board
                    .legal_moves()
                    .find(|&slide| board.tile_for(slide).map(usize::from) == Some(tile)),
                1,
            ),
        };
        for _ in 0..count {
            if let Some(slide) = slide.filter(|&slide| board.slide(slide).is_some()) {
                moves.push(slide);
                continue;
            }
            let cause = match step {
                Step::Direction(way, _) if by_gap => format!("the gap cannot go {}", way.word()),
                Step::Direction(way, _) => format!("no tile can go {}", way.word()),
                Step::Tile(tile) if (1..board.size().cells()).contains(&tile) => {
                    format!("tile {tile} is not next to the gap")
                }
                Step::Tile(tile) => format!("there is no tile {tile}"),
            };
            return Err(MovesError::at(
                text,
                offset,
                format!("move {} is illegal: {cause}", moves.len() + 1),
                Some(moves),
            ));
        }
    }
    Ok(moves)
}

/// The steps, each with its offset in `text`.
fn steps(text: &str) -> impl Iterator<Item = Result<(usize, Step), MovesError>> {
    let is_filler = |c: char| c.is_whitespace() || ",;[](){}\"'\u{feff}".contains(c);
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_filler);
        while rest.starts_with('#') {
            rest =
                rest.trim_start_matches(|c| c != '\n' && c != '\r').trim_start_matches(is_filler);
        }
        let offset = text.len() - rest.len();
        let first = rest.chars().next()?;
        let way = Move::ALL.into_iter().zip("↑↓←→".chars()).find_map(|(way, arrow)| {
            let word =
                rest.get(..way.word().len()).filter(|word| word.eq_ignore_ascii_case(way.word()));
            let is_letter = first.to_ascii_uppercase() == way.letter() || first == arrow;
            is_letter.then(|| (way, word.map_or(first.len_utf8(), str::len)))
        });
        let after = &rest[way.map_or(0, |(_, length)| length)..];
        let (digits, after) = after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
        let number = digits.parse::<u32>().ok().map(|number| number as usize);
        let step = match (way, number) {
            (Some((way, _)), None) if digits.is_empty() => Step::Direction(way, 1),
            (Some((way, _)), Some(count @ 1..)) => Step::Direction(way, count.min(MAX_SLIDES + 1)),
            (None, Some(tile)) => Step::Tile(tile),
            _ => {
                let word = std::mem::take(&mut rest).split(is_filler).next().unwrap_or_default();
                let message =
                    format!("{} is not a move: write U, D, L and R, or tile numbers", quote(word));
                return Some(Err(MovesError::at(text, offset, message, None)));
            }
        };
        rest = after;
        Some(Ok((offset, step)))
    })
}
