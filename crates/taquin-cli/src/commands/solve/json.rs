//! An answer as JSON, streamed out.

use std::io::{self, Write};

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};
use taquin::{Answer, Step};

use super::{Solve, pushed};
use crate::json::{Lazy, Letters, Rows};

#[derive(Serialize)]
struct StepReport<'a> {
    kind: &'a str,
    tiles: &'a [u16],
    moves: Letters<'a>,
    text: &'a str,
}

pub fn write<'a>(args: &Solve, answer: &'a Answer, out: &mut dyn Write) -> io::Result<()> {
    let letters = |moves| Letters(moves, args.moves.letters());
    let mut serializer = serde_json::Serializer::new(&mut *out);
    let mut object = serializer.serialize_map(None)?;
    object.serialize_entry("board", &Rows(answer.board()))?;
    object.serialize_entry("solvable", &answer.is_solvable())?;
    let length = if answer.is_solvable() { answer.length().map(|n| n as i64) } else { Some(-1) };
    object.serialize_entry("length", &length)?;
    if let Some(moves) = answer.moves() {
        object.serialize_entry("moves", &letters(moves))?;
        object.serialize_entry("tiles", &Lazy(|| pushed(answer.board(), moves)))?;
    }
    if let Some(lower_bound) = answer.lower_bound() {
        object.serialize_entry("shortest", &answer.is_shortest())?;
        object.serialize_entry("lower_bound", &lower_bound)?;
        object.serialize_entry("nodes", &answer.nodes())?;
        object.serialize_entry("seconds", &answer.time().as_secs_f64())?;
    }
    if args.all {
        // The method's solution, given where a limit came first, is not one of the shortest.
        let shortest = || answer.solutions().filter(|_| answer.is_shortest()).map(letters);
        object.serialize_entry("solutions", &Lazy(shortest))?;
        object.serialize_entry("complete", &answer.is_complete())?;
    }
    if args.is_human() && answer.moves().is_some() {
        let report = |step: &'a Step| StepReport {
            kind: step.kind.name(),
            tiles: &step.tiles,
            moves: letters(&step.moves),
            text: &step.text,
        };
        object.serialize_entry("steps", &Lazy(|| answer.steps().iter().map(report)))?;
    }
    SerializeMap::end(object)?;
    writeln!(out)
}
