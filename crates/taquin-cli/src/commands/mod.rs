//! A file for each subcommand.

mod batch;
mod census;
mod check;
mod completions;
mod scramble;
mod solve;
mod tables;

use clap::Subcommand;

use crate::args::Resources;
use crate::console::Console;
use crate::status::Outcome;

#[derive(Subcommand)]
pub enum Command {
    /// Find a proven shortest solution for each board
    Solve(solve::Solve),
    /// Say whether each board can be solved, and why
    Check(check::Check),
    /// Print random solvable boards
    Scramble(scramble::Scramble),
    /// Count the boards at each distance from the goal
    Census(census::Census),
    /// Build, list, verify or delete the cached tables
    #[command(subcommand)]
    Tables(tables::Tables),
    /// Print a completion script for a shell
    Completions(completions::Completions),
}

impl Command {
    pub fn run(&self, resources: &Resources, console: &Console) -> Outcome {
        let solver = &resources.solver(console);
        match self {
            Self::Solve(command) => command.run(solver, console),
            Self::Check(command) => command.run(solver, console),
            Self::Scramble(command) => command.run(solver, console),
            Self::Census(command) => command.run(solver, console),
            Self::Tables(command) => command.run(solver, console),
            Self::Completions(command) => command.run(console),
        }
    }
}
