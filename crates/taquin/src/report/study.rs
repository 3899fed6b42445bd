//! The fields of the results of textbook searches, analyses and grades.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Report;
use super::results::optional;
use crate::study::{Analysis, Grade, Mark, SearchResult};
use crate::text::Letters;

/// A length as JSON has it: -1 for an impossible board, and null where it is not known.
fn length_field(length: Option<usize>, solvable: bool) -> Option<i64> {
    if solvable { length.map(|length| length as i64) } else { Some(-1) }
}

impl Serialize for Report<'_, SearchResult> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (result, mut map) = (self.result, serializer.serialize_map(None)?);
        map.serialize_entry("solvable", &result.solvable)?;
        map.serialize_entry("length", &length_field(result.length(), result.solvable))?;
        map.serialize_entry("moves", &result.moves.as_ref().map(|m| Letters(m, self.notation)))?;
        map.serialize_entry("shortest", &result.is_shortest)?;
        map.serialize_entry("expanded", &result.expanded)?;
        map.serialize_entry("generated", &result.generated)?;
        map.serialize_entry("frontier", &result.frontier)?;
        map.serialize_entry("branching_factor", &result.branching_factor())?;
        map.serialize_entry("seconds", &result.time.as_secs_f64())?;
        optional(&mut map, "limit", result.limit)?;
        map.end()
    }
}

impl Serialize for Report<'_, Analysis> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (analysis, mut map) = (self.result, serializer.serialize_map(None)?);
        let optimal = analysis.optimal.as_ref().map(|slides| Letters(slides, self.notation));
        map.serialize_entry("solvable", &analysis.solvable)?;
        map.serialize_entry("distance", &length_field(analysis.distance, analysis.solvable))?;
        map.serialize_entry("optimal", &optimal)?;
        optional(&mut map, "lower_bound", analysis.lower_bound)?;
        optional(&mut map, "limit", analysis.limit)?;
        map.end()
    }
}

impl Serialize for Report<'_, Grade> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (grade, mut map) = (self.result, serializer.serialize_map(None)?);
        map.serialize_entry("mark", &grade.mark)?;
        map.serialize_entry("reason", &grade.reason)?;
        map.serialize_entry("legal", &(grade.mark != Mark::Illegal))?;
        map.serialize_entry("solved", &grade.solved)?;
        map.serialize_entry("length", &grade.length)?;
        optional(&mut map, "illegal_move", grade.illegal_move)?;
        optional(&mut map, "shortest_length", grade.shortest_length)?;
        map.serialize_entry("best_length", &grade.best_length)?;
        optional(&mut map, "limit", grade.limit)?;
        map.end()
    }
}
