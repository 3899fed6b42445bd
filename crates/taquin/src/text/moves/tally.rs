//! Replays a list of moves a part at a time, where the whole is too long to hold.

use super::error::{MovesError, Place};
use super::tokens::{is_filler, letter};
use crate::board::{Metric, Move};
use crate::puzzle::Puzzle;
use crate::text::Notation;

/// No move or label takes more bytes than this, so a longer text with no place to cut it is cut anywhere.
const LONGEST_MOVE: usize = 1_000;

/// What some moves come to. It keeps neither them nor their text.
#[doc(hidden)] // For the command.
pub struct MoveTally {
    notation: Notation,
    metric: Metric,
    /// Where the moves so far lead.
    end: Puzzle,
    length: usize,
    last: Option<Move>,
    /// Text that has not been replayed, as its last move may go on.
    pending: String,
    /// Where that text begins.
    start: Place,
    /// Whether an apostrophe before it has opened a quotation.
    is_quoted: bool,
}

impl MoveTally {
    pub fn new(notation: Notation, metric: Metric, puzzle: &Puzzle) -> Self {
        let (end, pending, start) = (puzzle.clone(), String::new(), Place::after(""));
        Self { notation, metric, end, length: 0, last: None, pending, start, is_quoted: false }
    }

    /// Takes the next part of the text, which may be cut anywhere. An error ends the tally. Its place
    /// and its move's number count from the beginning, but its `legal_part` does not.
    pub fn feed(&mut self, text: &str) -> Result<(), MovesError> {
        self.pending.push_str(text);
        self.replay(whole_moves(&self.pending))?;
        if self.pending.starts_with('#') {
            // Only the fact that a comment is open matters.
            self.pending.truncate(1);
        }
        Ok(())
    }

    /// Says that the text has ended.
    pub fn finish(&mut self) -> Result<(), MovesError> {
        self.replay(self.pending.len())
    }

    /// The moves up to any illegal one.
    pub fn length(&self) -> usize {
        self.length
    }

    pub fn is_solved(&self) -> bool {
        self.end.is_solved()
    }

    /// Replays the first `bytes` of the pending text.
    fn replay(&mut self, bytes: usize) -> Result<(), MovesError> {
        let (mut part, mut start) = (self.pending[..bytes].to_owned(), self.start);
        self.pending.drain(..bytes);
        if self.is_quoted {
            part.insert(0, '\'');
            start.column -= 1;
        }
        let uncommented = part.split(['\n', '\r']).filter_map(|line| line.split('#').next());
        self.is_quoted = uncommented.flat_map(|line| line.matches('\'')).count() % 2 == 1;
        let read = self.notation.read_for(self.metric, &self.end, &part);
        self.start = Place::after(&part).counted_from(start);
        let is_first_part = self.last.is_none();
        let error = match read {
            Ok(moves) => {
                self.add(&moves);
                return Ok(());
            }
            Err(error) => error,
        };
        self.add(error.legal_part().unwrap_or_default());
        let place = error.place.counted_from(start);
        match error.illegal {
            // This also drops any advice on the notation, which the earlier parts have refuted.
            Some((illegal, _)) if !is_first_part => {
                let goes_on =
                    illegal.slide.is_some_and(|slide| self.metric.joins(self.last.as_ref(), slide));
                Err(MovesError::of_illegal(place, illegal, self.length + usize::from(!goes_on)))
            }
            _ => Err(MovesError { place, ..error }),
        }
    }

    fn add(&mut self, moves: &[Move]) {
        let Some(&first) = moves.first() else { return };
        self.end.follow(moves).expect("the reader has checked them");
        let goes_on = self.metric.joins(self.last.as_ref(), first);
        self.length += self.metric.length(moves) - usize::from(goes_on);
        self.last = moves.last().copied();
    }
}

/// How many bytes at the start of a text read the same whatever follows it.
fn whole_moves(text: &str) -> usize {
    let line_start = text.rfind(['\n', '\r']).map_or(0, |end| end + 1);
    if let Some(comment) = text[line_start..].find('#') {
        return line_start + comment;
    }
    let after_filler = text.trim_end_matches(|character| !is_filler(character)).len();
    // A letter after a letter or a count is never inside `up`, `down`, `left` or `right`. It may be
    // inside a tile's label, so that is only the second choice.
    let begins_move = |pair: &[u8]| {
        (letter(pair[0]).is_some() || pair[0].is_ascii_digit()) && letter(pair[1]).is_some()
    };
    let before_letter = || Some(text.as_bytes().windows(2).rposition(begins_move)? + 1);
    let anywhere = if text.len() > LONGEST_MOVE { text.len() } else { 0 };
    Some(after_filler).filter(|&bytes| bytes > 0).or_else(before_letter).unwrap_or(anywhere)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Target;

    #[test]
    fn a_text_in_parts_comes_to_what_it_does_whole() {
        let puzzle = Puzzle::new(&"0 1 2/4 5 3".parse().unwrap(), &Target::default()).unwrap();
        let texts = [
            "LLU",
            "L2U1D1R2L2U",
            "LULDRRULLDRRU",
            "l2 u, down\r\nright # up, or L\n→ U LL",
            "['L', 'L', 'U']",
            "'LRLR\nLLU' # it's done",
            "'LL\nUU'",
            "left;left;up\rdown\rup",
            "LRL'",
            "1 2 3 3\n2 1",
            "LRLRLLL",
            "L U\nL D\nR R R",
            "1 2 3 4",
            "LU\nLD RR ULx",
        ];
        for (text, metric) in itertools::iproduct!(texts, [Metric::Single, Metric::Multi]) {
            let whole = Notation::Tile.read_for(metric, &puzzle, text);
            let facts = |error: &MovesError| (error.line(), error.column(), error.illegal_move());
            for size in 1..=6 {
                let mut tally = MoveTally::new(Notation::Tile, metric, &puzzle);
                let characters = Vec::from_iter(text.chars());
                let fed = characters
                    .chunks(size)
                    .try_for_each(|part| tally.feed(&String::from_iter(part)));
                let result = fed.and_then(|()| tally.finish());
                let case = format!("{text:?} in {metric}, in parts of {size}");
                assert_eq!(
                    result.as_ref().err().map(facts),
                    whole.as_ref().err().map(facts),
                    "{case}"
                );
                if let Some(moves) = whole.as_deref().map_or_else(|error| error.legal_part(), Some)
                {
                    let mut end = puzzle.clone();
                    end.play(moves).unwrap();
                    let expected = (metric.length(moves), end.is_solved());
                    assert_eq!((tally.length(), tally.is_solved()), expected, "{case}");
                }
            }
        }
    }
}
