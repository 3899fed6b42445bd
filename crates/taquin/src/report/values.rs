//! Plain values as text, and the tiles that slides push.

use serde::de::{Deserialize, Deserializer, Error};
use serde::{Serialize, Serializer};

use super::Report;
use crate::answer::Answer;
use crate::board::{Board, Goal, Metric, Move, Size};
use crate::coach::{DrillKind, Hint, Lesson, Review, SplitKind};
use crate::limits::Limit;
use crate::method::{Step, StepKind};
use crate::puzzle::{Cell, Grid};
use crate::solver::Mode;
use crate::study::{Algorithm, Heuristic, Mark};
use crate::text::{Letters, Notation};

/// Serialises each type as what the expression makes of it.
macro_rules! serialize_as {
    ($($type:ty),+ => |$value:ident| $form:expr) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $value = self;
                $form.serialize(serializer)
            }
        }
    )+};
}

/// Serialises each type through `Display`, and deserialises it through `FromStr`.
macro_rules! as_text {
    ($($type:ty),+) => {$(
        serialize_as!($type => |value| format_args!("{value}"));

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )+};
}

as_text!(Board, DrillKind, Goal, Lesson, Metric, Mode, Move, Notation, Size, SplitKind, StepKind);
as_text!(Algorithm, Heuristic, Mark);
serialize_as!(Answer, Hint, Review, Step => |result| Report::new(result, Notation::Tile));
serialize_as!(Letters<'_> => |letters| format_args!("{letters}"));
// A limit is an error too, so its `Display` is a sentence.
serialize_as!(Limit => |limit| limit.name());

/// A number, with 0 for the gap, or else a string.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Gap => serializer.serialize_u32(0),
            Self::Number(number) => serializer.serialize_u32(number),
            _ => serializer.collect_str(self),
        }
    }
}

/// A list of rows.
impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

/// The labels of the tiles that legal slides push from a board, as a list that is never held whole.
pub(super) struct PushedTiles<'a, F>(pub(super) &'a Board, pub(super) &'a [Move], pub(super) F);

impl<F: Fn(u16) -> Cell> Serialize for PushedTiles<'_, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut board = self.0.clone();
        serializer.collect_seq(self.1.iter().filter_map(|&slide| board.slide(slide)).map(&self.2))
    }
}
