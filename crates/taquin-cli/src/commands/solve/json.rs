//! An answer as JSON, streamed out.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use taquin::{Answer, Metric};

use super::{Reply, Solving, pushed};
use crate::json::{Lazy, Letters, Rows};

#[derive(Serialize)]
struct Step<'a> {
    kind: &'a str,
    tiles: &'a [u16],
    moves: Letters<'a>,
    text: &'a str,
}

/// Writes `lead`, and then a value.
fn put(out: &mut dyn Write, lead: &str, value: impl Serialize) -> io::Result<()> {
    out.write_all(lead.as_bytes())?;
    Ok(serde_json::to_writer(out, &value)?)
}

fn field(out: &mut dyn Write, name: &str, value: impl Serialize) -> io::Result<()> {
    write!(out, ",\"{name}\":")?;
    put(out, "", value)
}

/// The steps come first, since what follows them is known only at their end.
pub fn write<'a>(
    solving: &Solving,
    reply: &'a Reply,
    out: &mut dyn Write,
) -> io::Result<Cow<'a, Answer>> {
    let (args, notation) = (solving.args, solving.args.moves.letters());
    put(out, "{\"board\":", Rows(reply.board()))?;
    let mut has_steps = false;
    let answer = solving.each_step(reply, |step| {
        let lead = if std::mem::replace(&mut has_steps, true) { "," } else { ",\"steps\":[" };
        let (kind, moves) = (step.kind.name(), Letters(&step.moves, notation));
        put(out, lead, Step { kind, tiles: &step.tiles, moves, text: &step.text })
    })?;
    if has_steps {
        out.write_all(b"]")?;
    } else if args.is_human() && answer.moves().is_some() {
        field(out, "steps", [0; 0])?;
    }
    field(out, "solvable", answer.is_solvable())?;
    field(
        out,
        "length",
        if answer.is_solvable() { answer.length().map(|n| n as i64) } else { Some(-1) },
    )?;
    if let Some(moves) = answer.moves() {
        field(out, "moves", Letters(moves, notation))?;
        field(out, "tiles", Lazy(|| pushed(answer.board(), moves)))?;
    }
    if let Some(lower_bound) = answer.lower_bound() {
        field(out, "shortest", answer.is_shortest())?;
        field(out, "lower_bound", lower_bound)?;
        field(out, "nodes", answer.nodes())?;
        field(out, "seconds", answer.time().as_secs_f64())?;
    }
    if answer.metric() != Metric::Single {
        field(out, "metric", answer.metric().name())?;
    }
    if let Some(limit) = answer.limit() {
        field(out, "limit", limit.name())?;
    }
    if args.all {
        // The method's solution, given where a limit came first, is not one of the shortest.
        let shortest = || answer.solutions().filter(|_| answer.is_shortest());
        field(out, "solutions", Lazy(|| shortest().map(|moves| Letters(moves, notation))))?;
        field(out, "complete", answer.is_complete())?;
    }
    writeln!(out, "}}")?;
    Ok(answer)
}
