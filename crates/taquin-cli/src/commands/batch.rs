//! What the subcommands that answer board after board have in common.

use std::ops::ControlFlow::{Break, Continue};

use taquin::{Board, Options, Solver, Stop};

use crate::args::Format;
use crate::console::Console;
use crate::input::{Fault, Inputs, Item};
use crate::json;
use crate::status::{Outcome, Status};

/// The output for one board.
pub struct Reply {
    pub text: String,
    pub status: Status,
}

/// Answers every board in order. `answer` gets options that end it on Ctrl-C, or when nobody is
/// left to read the output.
pub fn run(
    inputs: &Inputs,
    format: Format,
    options: Options,
    (solver, console): (&Solver, &Console),
    answer: impl Fn(&Board, &Options) -> Result<Reply, String> + Sync,
) -> Outcome {
    let stop: Stop = console.stop().child();
    let options = options.stop(&stop);
    let (mut worst, mut failure, mut is_first) = (Status::Done, None, true);
    let work = |item: Result<Item, Fault>| match item {
        // Input that Ctrl-C cut short is not the user's mistake.
        Err(_) if stop.is_stopped() => None,
        item => Some(
            item.and_then(|item| answer(&item.board, &options).map_err(|cause| item.fault(cause))),
        ),
    };
    solver.batch(inputs.read(&stop, console), &stop, work, |reply| {
        let text = match reply {
            None => None,
            Some(Ok(Reply { text, status })) => {
                worst = worst.max(status);
                let apart = format == Format::Text && !std::mem::take(&mut is_first);
                Some(if apart { format!("\n{text}") } else { text })
            }
            Some(Err(fault)) => {
                worst = worst.max(Status::Invalid);
                refuse(&fault, format, console)
            }
        };
        console.count_result();
        failure = text.and_then(|text| console.print(text).err());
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
