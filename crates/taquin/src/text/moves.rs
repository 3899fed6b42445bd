//! Reads moves.

use super::{Notation, quote};
use crate::board::{Board, Metric, Move};

/// The most slides that a text may stand for.
const MAX_SLIDES: usize = 50_000_000;
const TOO_MANY: &str = "there are more than 50 million slides";

/// Why some text is not a sequence of legal moves, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct MovesError {
    line: usize,
    column: usize,
    message: String,
    /// For an illegal move: the slides before it, and its number.
    legal: Option<(Vec<Move>, usize)>,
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

    fn at(text: &str, offset: usize, message: String, legal: Option<(Vec<Move>, usize)>) -> Self {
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
        self.read_in(Metric::Single, board, text)
    }

    /// [`Self::read`], where in [`Metric::Multi`] a tile in line with the gap pushes its whole run.
    pub fn read_in(
        self,
        metric: Metric,
        board: &Board,
        text: &str,
    ) -> Result<Vec<Move>, MovesError> {
        let (mut slides, mut kinds) = (0, [false; 2]);
        for step in steps(text) {
            let (offset, step) = step?;
            slides += if let Step::Direction(_, count) = step { count } else { 1 };
            kinds[usize::from(matches!(step, Step::Tile(_)))] = true;
            let fault = match kinds {
                [true, true] => {
                    "directions and tile numbers are mixed: a count goes straight after its letter, as in R2"
                }
                _ if slides > MAX_SLIDES => TOO_MANY,
                _ => continue,
            };
            return Err(MovesError::at(text, offset, fault.into(), None));
        }
        let by_gap = self == Self::Gap;
        replay(board, text, by_gap, metric).map_err(|mut error| {
            if replay(board, text, !by_gap, metric).is_ok() {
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

fn replay(
    board: &Board,
    text: &str,
    by_gap: bool,
    metric: Metric,
) -> Result<Vec<Move>, MovesError> {
    let (mut board, mut moves) = (board.clone(), Vec::new());
    for step in steps(text) {
        let (offset, step) = step?;
        let (slide, count) = match step {
            Step::Direction(way, count) => (Some(if by_gap { way.opposite() } else { way }), count),
            Step::Tile(tile) => {
                let most = if metric == Metric::Multi { usize::MAX } else { 1 };
                board.run_to(tile, most).map_or((None, 1), |(slide, count)| (Some(slide), count))
            }
        };
        if moves.len() + count > MAX_SLIDES {
            return Err(MovesError::at(text, offset, TOO_MANY.into(), None));
        }
        for _ in 0..count {
            if let Some(slide) = slide.filter(|&slide| board.slide(slide).is_some()) {
                moves.push(slide);
                continue;
            }
            let cause = match step {
                Step::Direction(way, _) if by_gap => format!("the gap cannot go {}", way.name()),
                Step::Direction(way, _) => format!("no tile can go {}", way.name()),
                Step::Tile(tile) if (1..board.size().cells()).contains(&tile) => {
                    let place = if metric == Metric::Multi { "in line with" } else { "next to" };
                    format!("tile {tile} is not {place} the gap")
                }
                Step::Tile(tile) => format!("there is no tile {tile}"),
            };
            let goes_on =
                metric == Metric::Multi && slide.is_some() && moves.last() == slide.as_ref();
            let number = metric.length(&moves) + usize::from(!goes_on);
            let message = format!("move {number} is illegal: {cause}");
            return Err(MovesError::at(text, offset, message, Some((moves, number))));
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
                rest.get(..way.name().len()).filter(|word| word.eq_ignore_ascii_case(way.name()));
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
