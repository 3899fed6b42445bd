//! Options that several subcommands share.

use std::ffi::OsString;
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use taquin::{Goal, Metric, Mode, Move, NameError, Notation, Options, Size, Solver};

use crate::console::Console;
use crate::input::{Goals, one_goal};
use crate::status::Failure;

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub struct Resources {
    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = positive)]
    threads: Option<NonZeroUsize>,
    /// The most memory to use, such as 512M or 4G [default: half of what is available]
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes)]
    memory: Option<u64>,
}

impl Resources {
    pub fn memory(&self) -> Option<u64> {
        self.memory
    }

    pub fn solver(&self, console: &Console) -> Solver {
        let console = console.clone();
        let mut solver = Solver::new().on_event(move |event| console.event(event));
        if let Some(threads) = self.threads {
            solver = solver.with_threads(threads.get());
        }
        if let Some(bytes) = self.memory {
            solver = solver.with_memory(bytes);
        }
        solver
    }
}

#[derive(Args)]
pub struct Target {
    /// The solved board: last (1, 2, …, gap), first (gap, 1, 2, …), snail, snake, own (tile n on cell
    /// n), first-row, fringe, next (each board is followed by its goal), or any board or file, with ?
    /// for any tile. Commands for plain boards take the first four, or a plain board
    #[arg(long, default_value = "last", allow_hyphen_values = true)]
    goal: OsString,
}

impl Target {
    /// `size` shapes a goal that is written as a flat list.
    pub fn goals(&self, size: Option<Size>, console: &Console) -> Result<Goals, Failure> {
        if self.goal.eq_ignore_ascii_case("next") {
            return Ok(Goals::Next);
        }
        let names = "last, first, snail, snake, own, first-row, fringe, next";
        let explain =
            |fault| Failure::invalid(format_args!("--goal is {names} or a board: {fault}"));
        let named = self.goal.to_str().and_then(taquin::Target::named);
        named
            .map_or_else(|| one_goal(&self.goal, size, console).map_err(explain), Ok)
            .map(Goals::Given)
    }

    /// For a subcommand that reads no boards.
    pub fn given(&self, size: Option<Size>, console: &Console) -> Result<taquin::Target, Failure> {
        match self.goals(size, console)? {
            Goals::Given(target) => Ok(target),
            Goals::Next => Err(Failure::invalid(
                "--goal next takes the goal from the input, and there is none",
            )),
        }
    }

    /// For a subcommand that is only about plain boards.
    pub fn plain(&self, size: Size, console: &Console) -> Result<Goal, Failure> {
        match self.given(Some(size), console)? {
            taquin::Target::Goal(goal) => Ok(goal),
            _ => Err(Failure::invalid("here --goal is last, first, snail, snake or a plain board")),
        }
    }
}

/// A goal, and how long to work towards it.
#[derive(Args)]
pub struct Effort {
    #[command(flatten)]
    pub target: Target,
    /// The most time for each board, table building included. Then any best so far is given
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
}

impl Effort {
    /// With the goal, for plain boards of a size.
    pub fn plain_options(&self, size: Size, console: &Console) -> Result<Options, Failure> {
        Ok(self.options(console).goal(self.target.plain(size, console)?))
    }

    /// Without a goal, as each puzzle has its own.
    pub fn options(&self, console: &Console) -> Options {
        let options = Options::new().stop(console.stop());
        self.time_limit.into_iter().fold(options, Options::time_limit)
    }
}

#[derive(Args)]
pub struct Output {
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// One short line each
    Length,
    /// One JSON object a line
    Json,
}

/// Parses one of the library's named choices. Each comes with its line of help.
pub fn choice<T>(choices: &[(T, &'static str)]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + Display + FromStr<Err = NameError> + Send + Sync + 'static,
{
    let values =
        choices.iter().map(|(value, help)| PossibleValue::new(value.to_string()).help(help));
    PossibleValuesParser::new(values).try_map(|name| name.parse())
}

#[derive(Args)]
pub struct Approach {
    /// What kind of solution to use
    #[arg(long, default_value_t, value_parser = choice(MODES))]
    mode: Mode,
}

const MODES: &[(Mode, &str)] = &[
    (
        Mode::Auto,
        "Proven shortest up to 16 cells; above that, the best found in 2 s or --time-limit",
    ),
    (Mode::Shortest, "Proven shortest, at any size, however long it takes"),
    (Mode::Human, "The row-by-row method, in explained steps"),
];

impl Approach {
    pub fn mode(&self) -> Mode {
        self.mode
    }
}

#[derive(Args)]
pub struct Counting {
    /// What a length counts [default: single]
    #[arg(long, value_parser = choice(METRICS))]
    metric: Option<Metric>,
}

const METRICS: &[(Metric, &str)] = &[
    (Metric::Single, "Slides"),
    (
        Metric::Multi,
        "Multi-tile moves: a run of slides in one direction counts once. Proven up to 12 cells and on 4x4",
    ),
];

impl Counting {
    pub fn given(&self) -> Option<Metric> {
        self.metric
    }

    pub fn metric(&self) -> Metric {
        self.metric.unwrap_or_default()
    }
}

#[derive(Args)]
pub struct Moves {
    /// How moves are written
    #[arg(long, default_value_t, value_parser = choice(NOTATIONS))]
    notation: Notation,
}

const NOTATIONS: &[(Notation, &str)] = &[
    (Notation::Tile, "U, D, L, R for the way the tile goes, as players write them"),
    (Notation::Gap, "U, D, L, R for the way the gap goes, as online judges do"),
    (Notation::Numbers, "The tiles to push"),
];

impl Moves {
    /// The notation for output that always has letters, since it has the tiles too.
    pub fn letters(&self) -> Notation {
        if self.notation == Notation::Numbers { Notation::Tile } else { self.notation }
    }

    pub fn notation(&self) -> Notation {
        self.notation
    }
}

#[derive(Args)]
pub struct Counts {
    /// In text, write a run of one letter with its count, as in R2D3
    #[arg(long)]
    pub counts: bool,
}

impl Counts {
    pub fn letters(&self, notation: Notation, moves: &[Move]) -> String {
        if self.counts { notation.letters_with_counts(moves) } else { notation.letters(moves) }
    }
}

pub fn positive(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "write a whole number, 1 or more")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("write a number of seconds, such as 2 or 0.5")
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_uppercase();
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = text[number.len()..].trim_end_matches("IB").trim_end_matches('B');
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit);
    let bytes =
        power.zip(number.trim().parse::<f64>().ok()).map(|(p, n)| n * 1024_f64.powi(p as i32));
    match bytes {
        Some(bytes) if bytes >= 1_048_576.0 => Ok(bytes as u64),
        _ => Err("write at least 1M, with a unit: 512M, 4G"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_choice_of_the_library_is_offered() {
        fn names<T: Display>(choices: &[(T, &str)]) -> Vec<String> {
            choices.iter().map(|(value, _)| value.to_string()).collect()
        }
        assert_eq!(names(MODES), Mode::NAMES);
        assert_eq!(names(METRICS), Metric::NAMES);
        assert_eq!(names(NOTATIONS), Notation::NAMES);
    }

    #[test]
    fn sizes_of_memory() {
        for text in ["512M", "512mb", "512MiB", "0.5G", "524288K", "536870912"] {
            assert_eq!(bytes(text), Ok(512 << 20), "{text}");
        }
        for text in ["", "512", "M", "-1G", "4X", "NaN", "1é"] {
            assert!(bytes(text).is_err(), "{text}");
        }
    }
}
