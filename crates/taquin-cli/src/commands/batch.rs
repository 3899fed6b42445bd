//! What the subcommands that answer board after board have in common.

use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};

use taquin::{Board, Options, SolveError, Solver};

use crate::args::Format;
use crate::console::Console;
use crate::input::{Fault, Inputs, Item};
use crate::json;
use crate::status::{Failure, Outcome, Status};

/// A subcommand that replies to one board at a time.
pub trait Replier: Sync {
    type Reply: Send;

    /// Why there must be just one board, if so.
    fn objection_to_several(&self) -> Option<&'static str> {
        None
    }

    /// Runs on any thread. `options` end it on Ctrl-C, or when nobody is left to read the output.
    fn reply(
        &self,
        board: &Board,
        solver: &Solver,
        options: &Options,
    ) -> Result<Self::Reply, SolveError>;

    /// Runs in input order. It writes whole lines.
    fn write(
        &self,
        reply: &Self::Reply,
        console: &Console,
        out: &mut dyn Write,
    ) -> io::Result<Status>;
}

pub fn run(
    replier: &impl Replier,
    (inputs, format): (&Inputs, Format),
    options: Options,
    solver: &Solver,
    console: &Console,
) -> Outcome {
    let stop = console.stop().child();
    let options = options.stop(&stop);
    let (mut worst, mut failure, mut is_first) = (Status::Done, None, true);
    let work = |item: Result<Item, Fault>| match item {
        // Input that Ctrl-C cut short is not the user's mistake.
        Err(_) if stop.is_stopped() => None,
        Err(fault) => Some(Err(fault)),
        Ok(item) => {
            Some(replier.reply(&item.board, solver, &options).map_err(|error| match error {
                SolveError::Checkpoint { .. } => Fault::of_file(None, error.to_string()),
                _ => item.fault(error.to_string()),
            }))
        }
    };
    let (mut items, mut first) = (inputs.read(&stop, console).fuse(), None);
    if let Some(objection) = replier.objection_to_several() {
        first = items.next();
        match items.next() {
            Some(Err(fault)) => return Err(Failure::invalid(fault)),
            Some(Ok(_)) => return Err(Failure::invalid(objection)),
            None => {}
        }
    }
    solver.batch(first.into_iter().chain(items), &stop, work, |result| {
        let printed = match result {
            None => Ok(()),
            Some(Ok(reply)) => console.stream(|out| {
                if format == Format::Text && !std::mem::take(&mut is_first) {
                    writeln!(out)?;
                }
                replier.write(&reply, console, out).map(|status| worst = worst.max(status))
            }),
            Some(Err(fault)) => {
                worst = worst.max(Status::Invalid);
                refuse(&fault, format, console).map_or(Ok(()), |line| console.print(line))
            }
        };
        console.count_result();
        failure = printed.err();
        if failure.is_none() {
            return Continue(());
        }
        stop.stop();
        Break(())
    });
    failure.map_or(Ok(worst), Err)
}

/// Reports a board that has no answer, and returns the line that stands in its place.
fn refuse(fault: &Fault, format: Format, console: &Console) -> Option<String> {
    console.notice(fault);
    match format {
        Format::Text => None,
        Format::Length => Some("error".into()),
        Format::Json => Some(json::line(fault)),
    }
}
