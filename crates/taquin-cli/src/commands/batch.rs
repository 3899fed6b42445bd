//! What the subcommands that answer board after board have in common.

use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};

use taquin::{Options, SolveError, Solver};

use crate::args::{Format, Target};
use crate::console::Console;
use crate::input::{Fault, Inputs, Item};
use crate::json;
use crate::status::{Failure, Outcome, Status};

/// A subcommand that replies to one board at a time.
pub trait Replier: Sync {
    type Reply: Send;

    /// Whether an empty line goes between two replies in text.
    const HAS_PARAGRAPHS: bool = true;

    /// Whether it replies to an image's reading that has uncertain cells.
    const TAKES_DOUBT: bool = false;

    /// Why there must be just one board, if so.
    fn objection_to_several(&self) -> Option<&'static str> {
        None
    }

    /// Runs on any thread. `options` end it on Ctrl-C, or when nobody is left to read the output.
    fn reply(
        &self,
        item: &Item,
        solver: &Solver,
        options: &Options,
    ) -> Result<Self::Reply, SolveError>;

    /// Runs in input order. It writes whole lines.
    fn write(
        &self,
        item: &Item,
        reply: &Self::Reply,
        console: &Console,
        out: &mut dyn Write,
    ) -> io::Result<Status>;
}

pub fn run<R: Replier>(
    replier: &R,
    (inputs, target, format): (&Inputs, &Target, Format),
    options: Options,
    solver: &Solver,
    console: &Console,
) -> Outcome {
    let goals = target.goals(inputs.options.size, console)?;
    let stop = console.stop().child();
    let options = options.stop(&stop);
    let (mut worst, mut failure, mut is_first) = (Status::Done, None, true);
    let work = |item: Result<Item, Fault>| match item {
        // Input that Ctrl-C cut short is not the user's mistake.
        Err(_) if stop.is_stopped() => None,
        Err(fault) => Some(Err(fault)),
        Ok(item) => Some(match replier.reply(&item, solver, &options) {
            Ok(reply) => Ok((item, reply)),
            Err(error @ SolveError::Checkpoint { .. }) => {
                Err(Fault::of_file(None, error.to_string()))
            }
            Err(error) => Err(item.fault(error.to_string())),
        }),
    };
    let admit = |item: Item| if R::TAKES_DOUBT { Ok(item) } else { item.unless_in_doubt() };
    let items = inputs.read(&goals, &stop, console).map(|item| item.and_then(admit));
    let (mut items, mut first) = (items.fuse(), None);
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
            Some(Ok((item, reply))) => console.stream(|out| {
                if R::HAS_PARAGRAPHS && format == Format::Text && !std::mem::take(&mut is_first) {
                    writeln!(out)?;
                }
                replier.write(&item, &reply, console, out).map(|status| worst = worst.max(status))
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
