//! Cuts a list of moves into directions and tile numbers.

use super::error::MovesError;
use crate::board::Move;
use crate::text::quote;

/// The most slides that a text may stand for. It bounds the memory that counts, as in `R99999`, can
/// ask for.
pub(super) const MAX_SLIDES: usize = 50_000_000;
const PRIME: &str = "a ' does not reverse a move here: write the opposite letter";

/// One item of a list of moves, before it is tried on a board.
#[derive(Clone, Copy)]
pub(super) enum Token {
    /// A direction and how many times to go that way. The notation says whether tiles go, or the
    /// gap.
    Direction(Move, usize),
    /// The number of a tile to push.
    Tile(usize),
}

pub(super) fn is_filler(character: char) -> bool {
    character.is_whitespace() || ",;[](){}\"'\u{feff}".contains(character)
}

/// The words of a text, without its comments.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or(line));
    lines.flat_map(|line| line.split(is_filler)).filter(|word| !word.is_empty())
}

/// The tokens, each with its offset in `text`.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = Result<(usize, Token), MovesError>> {
    let (mut rest, mut is_quoted) = (text, false);
    std::iter::from_fn(move || {
        // Long lists are bare letters. One that another follows begins no word and has no count.
        if let &[first, second, ..] = rest.as_bytes()
            && let (Some(way), Some(_)) = (letter(first), letter(second))
        {
            let offset = text.len() - rest.len();
            rest = &rest[1..];
            return Some(Ok((offset, Token::Direction(way, 1))));
        }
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

/// The direction that a letter names, in either case.
pub(super) fn letter(byte: u8) -> Option<Move> {
    const LETTERS: [Option<Move>; 256] = {
        let mut letters = [None; 256];
        let mut index = 0;
        while index < Move::ALL.len() {
            letters[b"UDLR"[index] as usize] = Some(Move::ALL[index]);
            letters[b"udlr"[index] as usize] = Some(Move::ALL[index]);
            index += 1;
        }
        letters
    };
    LETTERS[usize::from(byte)]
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
