//! Why a list of moves cannot be read or played.

use crate::board::{Metric, Move};
use crate::text::Notation;

/// Why some text is not a sequence of legal moves, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: {message}", .place.line, .place.column)]
pub struct MovesError {
    pub(super) place: Place,
    pub(super) message: String,
    /// An illegal move, and its number.
    pub(super) illegal: Option<(Illegal, usize)>,
    pub(super) legal_notation: Option<Notation>,
}

/// A line, and a column in characters, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    line: usize,
    pub(super) column: usize,
}

/// A move that reads well and cannot be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Illegal {
    /// The slides that come before it.
    pub(super) before: Vec<Move>,
    /// Its direction, unless it names a tile that has none.
    pub(super) slide: Option<Move>,
    pub(super) cause: String,
}

impl Place {
    /// The place that follows some text.
    pub(super) fn after(text: &str) -> Self {
        let last_line = text.rsplit('\n').next().unwrap_or(text);
        Self { line: text.matches('\n').count() + 1, column: last_line.chars().count() + 1 }
    }

    /// The same place in a longer text, where the part that it counts from begins at `start`.
    pub(super) fn counted_from(self, start: Self) -> Self {
        let column = if self.line == 1 { start.column + self.column - 1 } else { self.column };
        Self { line: start.line + self.line - 1, column }
    }
}

impl Illegal {
    /// Its number, from 1. A slide in the same direction as the last belongs to the same multi-tile
    /// move.
    pub(super) fn number(&self, metric: Metric) -> usize {
        let goes_on = self.slide.is_some_and(|slide| metric.joins(self.before.last(), slide));
        metric.length(&self.before) + usize::from(!goes_on)
    }
}

impl MovesError {
    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.place.line
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> usize {
        self.place.column
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// If the text reads well and one of its moves is illegal: the slides before that one.
    pub fn legal_part(&self) -> Option<&[Move]> {
        self.illegal.as_ref().map(|(illegal, _)| &illegal.before[..])
    }

    /// In that case: its number, from 1, in the metric that the moves were read in.
    pub fn illegal_move(&self) -> Option<usize> {
        self.illegal.as_ref().map(|&(_, number)| number)
    }

    /// The notation in which all the moves are legal, if they are not in the one that was asked
    /// for.
    pub fn legal_notation(&self) -> Option<Notation> {
        self.legal_notation
    }

    /// An error at byte `offset` of `text`.
    pub(super) fn at(text: &str, offset: usize, message: String) -> Self {
        Self { place: Place::after(&text[..offset]), message, illegal: None, legal_notation: None }
    }

    pub(super) fn of_illegal(place: Place, illegal: Illegal, number: usize) -> Self {
        let message = format!("move {number} is illegal: {}", illegal.cause);
        Self { place, message, illegal: Some((illegal, number)), legal_notation: None }
    }
}
