//! What the subcommands that answer board after board have in common.

use std::ops::ControlFlow::{Break, Continue};

use serde_json::json;
use taquin::{Board, Options, Solver, Stop};

use crate::args::Format;
use crate::console::Console;
use crate::input::{Inputs, Item};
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
    let work = |item: Item| {
        // Input that Ctrl-C cut short is not the user's mistake.
        if item.board.is_err() && stop.is_stopped() {
            return None;
        }
        let reply =
            item.board.as_ref().map_err(String::clone).and_then(|board| answer(board, &options));
        Some(reply.map_err(|message| (item, message)))
    };
    solver.batch(inputs.read(&stop), &options, work, |reply| {
        let text = match reply {
            None => None,
            Some(Ok(Reply { text, status })) => {
                worst = worst.max(status);
                let apart = format == Format::Text && !std::mem::take(&mut is_first);
                Some(if apart { format!("\n{text}") } else { text })
            }
            Some(Err((item, message))) => {
                worst = worst.max(Status::Invalid);
                refuse(&item, &message, format, console)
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
fn refuse(item: &Item, message: &str, format: Format, console: &Console) -> Option<String> {
    let place: Vec<String> =
        item.source.iter().cloned().chain(item.line.map(|n| format!("line {n}"))).collect();
    console.notice(format_args!("{}: {message}", place.join(", ")));
    match format {
        Format::Text => None,
        Format::Length => Some("error".into()),
        Format::Json => Some(json!({ "error": message, "line": item.line }).to_string()),
    }
}
