//! The fields of each result.
//!
//! Their names, and whether an unknown one is null or absent, are a promise of `docs/command.md`.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Report;
use super::values::PushedTiles;
use crate::answer::Answer;
use crate::board::Metric;
use crate::coach::{Hint, Lesson, Review, Split};
use crate::method::{Instruction, Step};
use crate::text::Letters;

type Done<M> = Result<(), <M as SerializeMap>::Error>;

/// Writes an entry that is absent, rather than null, where it has no value.
pub(super) fn optional<M: SerializeMap>(
    map: &mut M,
    key: &str,
    value: Option<impl Serialize>,
) -> Done<M> {
    value.map_or(Ok(()), |value| map.serialize_entry(key, &value))
}

impl Serialize for Report<'_, Answer> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (answer, mut map) = (self.result, serializer.serialize_map(None)?);
        let letters = |moves| Letters(moves, self.notation);
        if self.steps.unwrap_or(!answer.steps().is_empty()) && answer.moves().is_some() {
            let steps = answer
                .steps()
                .iter()
                .map(|step| Report { labels: self.labels, ..Report::new(step, self.notation) });
            map.serialize_entry("steps", &Vec::from_iter(steps))?;
        }
        map.serialize_entry("solvable", &answer.is_solvable())?;
        let length = answer.length().map(|length| length as i64);
        map.serialize_entry("length", &if answer.is_solvable() { length } else { Some(-1) })?;
        if let Some(moves) = answer.moves() {
            map.serialize_entry("moves", &letters(moves))?;
            map.serialize_entry(
                "tiles",
                &PushedTiles(answer.board(), moves, |tile| self.label(tile)),
            )?;
        }
        if let Some(lower_bound) = answer.lower_bound() {
            map.serialize_entry("shortest", &answer.is_shortest())?;
            map.serialize_entry("lower_bound", &lower_bound)?;
            map.serialize_entry("nodes", &answer.nodes())?;
            map.serialize_entry("seconds", &answer.time().as_secs_f64())?;
        }
        optional(&mut map, "metric", Some(answer.metric()).filter(|&m| m != Metric::Single))?;
        optional(&mut map, "limit", answer.limit())?;
        if self.solutions {
            // Where a limit came first, the best solution so far is not one of the shortest.
            let shortest = answer.solutions().filter(|_| answer.is_shortest());
            map.serialize_entry("solutions", &Vec::from_iter(shortest.map(letters)))?;
            map.serialize_entry("complete", &answer.is_complete())?;
        }
        map.end()
    }
}

impl Serialize for Report<'_, Step> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (step, mut map) = (self.result, serializer.serialize_map(None)?);
        map.serialize_entry("kind", &step.kind)?;
        map.serialize_entry(
            "tiles",
            &Vec::from_iter(step.tiles.iter().map(|&tile| self.label(tile))),
        )?;
        map.serialize_entry("moves", &Letters(&step.moves, self.notation))?;
        map.serialize_entry("text", &step.text)?;
        map.serialize_entry("summary", &step.summary)?;
        map.serialize_entry("instructions", &step.instructions)?;
        map.end()
    }
}

impl Serialize for Instruction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("text", &self.text)?;
        map.serialize_entry("slides", &self.slides)?;
        map.end()
    }
}

impl Serialize for Report<'_, Lesson> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (lesson, mut map) = (self.result, serializer.serialize_map(None)?);
        map.serialize_entry("name", lesson)?;
        map.serialize_entry("title", lesson.title())?;
        map.serialize_entry("introduction", lesson.introduction())?;
        map.serialize_entry("instructions", &lesson.instructions())?;
        map.serialize_entry("afterword", lesson.afterword())?;
        optional(&mut map, "why", lesson.why())?;
        map.end()
    }
}

impl Serialize for Split {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("kind", &self.kind)?;
        optional(&mut map, "number", self.index.map(|index| index + 1))?;
        map.serialize_entry("length", &self.length)?;
        map.serialize_entry("method_length", &self.method_length)?;
        map.serialize_entry("best_length", &self.best_length)?;
        map.serialize_entry("shortest", &self.is_shortest)?;
        map.end()
    }
}

impl Serialize for Report<'_, Hint> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (hint, mut map) = (self.result, serializer.serialize_map(None)?);
        map.serialize_entry("solvable", &hint.solvable)?;
        map.serialize_entry("move", &hint.tile.map(|_| Letters(&hint.moves, self.notation)))?;
        map.serialize_entry("tile", &hint.tile.map(|tile| self.label(tile)))?;
        map.serialize_entry("reason", &hint.reason)?;
        optional(&mut map, "plan", hint.step.as_ref().map(|step| &step.text))?;
        optional(&mut map, "remaining", hint.remaining)?;
        optional(&mut map, "limit", hint.limit)?;
        map.end()
    }
}

impl Serialize for Report<'_, Review> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (review, mut map) = (self.result, serializer.serialize_map(None)?);
        let letters = |moves| Letters(moves, self.notation);
        let wasted = Vec::from_iter(review.wasted.iter().map(|mistake| mistake.index + 1));
        let better = review.wasted.iter().map(|m| m.better.first().map(|_| letters(&m.better)));
        let is_judged = review.distances.is_some();
        map.serialize_entry("legal", &self.illegal.is_none())?;
        map.serialize_entry("solved", &(review.solved && self.illegal.is_none()))?;
        map.serialize_entry("length", &review.length)?;
        optional(&mut map, "illegal_move", self.illegal.as_ref().map(|(number, _)| number))?;
        optional(&mut map, "reason", self.illegal.as_ref().map(|(_, reason)| reason))?;
        optional(&mut map, "shortest_length", review.shortest_length)?;
        map.serialize_entry("best_length", &review.best_length)?;
        map.serialize_entry("wasted", &is_judged.then_some(wasted))?;
        optional(&mut map, "limit", review.limit)?;
        optional(&mut map, "better", is_judged.then(|| Vec::from_iter(better)))?;
        optional(&mut map, "distances", review.distances.as_ref())?;
        optional(&mut map, "splits", Some(&review.splits).filter(|splits| !splits.is_empty()))?;
        optional(&mut map, "lesson", review.lesson)?;
        map.end()
    }
}
