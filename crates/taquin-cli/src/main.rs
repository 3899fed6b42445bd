//! The `taquin` command: a thin front end on the library's public API.

mod args;
mod commands;
mod console;
mod input;
mod json;
mod picture;
mod screen;
mod status;
mod teaching;
mod text;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use console::Console;
use status::Status;

/// Sliding-tile puzzles: can a board be solved, in how few slides, and how does a person do it?
#[derive(Parser)]
#[command(name = "taquin", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    resources: args::Resources,
}

const EXAMPLES: &str = "\
Examples:
  taquin solve \"4 1 3/7 2 5/0 8 6\"      rows apart by slashes, 0 for the gap
  taquin solve photo.jpg                or a screenshot, of any game or toy
  taquin check \"1 2 3/5 4 0\"            why it is impossible, and how to mend it
  taquin solve --mode human board.txt   the row-by-row method, step by step
  taquin learn                          lessons on that method
  taquin play --size 4x4                the game
  taquin search --algorithm bfs,astar \"8 6 7/2 5 4/3 0 1\"
  taquin scramble --size 4x4 --count 100 | taquin solve --format length";

fn main() -> ExitCode {
    let Cli { command, resources } = Cli::parse_from(std::env::args_os().map(input::shield));
    let console = Console::new();
    let status = command.run(&resources, &console).unwrap_or_else(|failure| console.fail(&failure));
    console.clear();
    if console.stop().is_stopped() { Status::Interrupted.into() } else { status.into() }
}
