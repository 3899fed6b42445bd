//! An answer as JSON, streamed out.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use taquin::{Answer, Report};

use super::{Reply, Solving};
use crate::input::Item;
use crate::json;

pub fn write<'a>(
    solving: &Solving,
    item: &Item,
    reply: &'a Reply,
    out: &mut dyn Write,
) -> io::Result<Cow<'a, Answer>> {
    let (args, notation) = (solving.args, solving.args.moves.notation());
    if let Reply::Ready(answer) = reply {
        let report = Report::new(answer, notation).with_steps(args.is_human());
        json::write_about_item(
            item,
            report.with_labels(&item.puzzle).with_solutions(args.all),
            out,
        )?;
        return Ok(Cow::Borrowed(answer));
    }
    // Each step is written as it is worked out. The other fields are known only after the last.
    out.write_all(b"{\"board\":")?;
    serde_json::to_writer(&mut *out, &item.puzzle.start())?;
    let mut has_steps = false;
    let answer = solving.each_step(item, reply, |step| {
        out.write_all(if has_steps { b"," } else { b",\"steps\":[" })?;
        has_steps = true;
        Ok(serde_json::to_writer(&mut *out, &Report::new(step, notation))?)
    })?;
    if has_steps {
        out.write_all(b"]")?;
    }
    let rest = Report::new(&*answer, notation).with_steps(!has_steps);
    rest.serialize(&mut Serializer::with_formatter(&mut *out, Continuation::default()))?;
    writeln!(out)?;
    Ok(answer)
}

/// Writes an object as the remaining fields of one that is open: a comma replaces its first brace.
#[derive(Default)]
struct Continuation {
    has_begun: bool,
}

impl Formatter for Continuation {
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(if std::mem::replace(&mut self.has_begun, true) { b"{" } else { b"," })
    }
}
