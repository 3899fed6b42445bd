//! A file for each subcommand.

mod analyze;
mod batch;
mod census;
mod check;
mod completions;
mod hint;
mod learn;
mod moves;
mod play;
mod read;
mod review;
mod scramble;
mod search;
mod show;
mod solve;
mod tables;

use std::sync::Arc;

use clap::Subcommand;

use crate::args::Resources;
use crate::console::Console;
use crate::status::Outcome;

#[derive(Subcommand)]
pub enum Command {
    /// Find a solution for each board: proven shortest, near-shortest, or by the human method
    Solve(solve::Solve),
    /// Say whether each board can be solved, and why
    Check(check::Check),
    /// Print each board as it was understood
    Read(read::Read),
    /// Give the next slide for each board, and its purpose
    Hint(hint::Hint),
    /// Replay someone's moves: are they legal, do they solve it, and where were slides lost? Or
    /// check another solver's answers to a batch
    Review(review::Review),
    /// Watch a solution in the terminal, or save it as an animated SVG or GIF
    Show(show::Show),
    /// Invert, simplify, apply or shorten moves, or rebuild the scramble from a solution
    #[command(subcommand)]
    Moves(moves::Moves),
    /// Read the lessons on solving by hand
    Learn(learn::Learn),
    /// Play in the terminal
    Play(play::Play),
    /// Run and compare the textbook searches, with counts of their work
    Search(search::Search),
    /// Give each board's distance, its optimal first slides, and the textbook heuristics
    Analyze(analyze::Analyze),
    /// Print random solvable boards
    Scramble(scramble::Scramble),
    /// Count or list the boards at each distance from the goal
    Census(census::Census),
    /// Build, list, verify or delete the cached tables
    #[command(subcommand)]
    Tables(tables::Tables),
    /// Print a completion script for a shell
    Completions(completions::Completions),
}

impl Command {
    pub fn run(&self, resources: &Resources, console: &Console) -> Outcome {
        let solver = &Arc::new(resources.solver(console));
        match self {
            Self::Solve(command) => command.run(solver, console),
            Self::Check(command) => command.run(solver, console),
            Self::Read(command) => command.run(solver, console),
            Self::Hint(command) => command.run(solver, console),
            Self::Review(command) => command.run(resources.memory(), solver, console),
            Self::Show(command) => command.run(solver, console),
            Self::Moves(command) => command.run(solver, console),
            Self::Learn(command) => command.run(console),
            Self::Play(command) => command.run(solver, console),
            Self::Search(command) => command.run(solver, console),
            Self::Analyze(command) => command.run(solver, console),
            Self::Scramble(command) => command.run(solver, console),
            Self::Census(command) => command.run(solver, console),
            Self::Tables(command) => command.run(solver, console),
            Self::Completions(command) => command.run(console),
        }
    }
}
