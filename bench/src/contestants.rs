//! The taquin command and slidy-cli, behind the same checks.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use taquin::{Metric, Size};
use tempfile::TempDir;

use crate::boards::Set;
use crate::builds::{mean, median};
use crate::process::{Process, run, run_to_limit};

/// slidy is slow, so it gets only this many of the boards.
pub const SAMPLE: usize = 100;

/// One build of the command, with a cache of its own.
pub struct Taquin {
    program: PathBuf,
    cache: TempDir,
}

pub struct Solved {
    pub process: Process,
    pub lengths: Vec<usize>,
    /// Summed over the boards.
    pub proven: usize,
    pub search: f64,
    pub nodes: f64,
}

impl Taquin {
    pub fn at(program: PathBuf) -> Result<Self> {
        Ok(Self { program, cache: TempDir::new()? })
    }

    /// Builds the command from this checkout.
    pub fn compile() -> Result<Self> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--release", "-p", "taquin-cli", "--message-format", "json"]);
        let output =
            cargo.current_dir(env!("CARGO_MANIFEST_DIR")).stderr(Stdio::inherit()).output()?;
        ensure!(output.status.success(), "the command did not build");
        let mut messages =
            serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
        let program =
            messages.find_map(|message| Some(message.ok()?["executable"].as_str()?.into()));
        Self::at(program.context("cargo named no program")?)
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(args).env("TAQUIN_CACHE_DIR", self.cache.path());
        command
    }

    /// Empties the cache. It does not ask the library, since another build may name its files otherwise.
    pub fn clear(&self) -> Result<()> {
        std::fs::remove_dir_all(&self.cache)?;
        Ok(std::fs::create_dir(&self.cache)?)
    }

    /// From an empty cache: the seconds, and the megabytes at the peak and on disk.
    pub fn build_tables(&self, size: Size, metric: Metric) -> Result<[f64; 3]> {
        self.clear()?;
        let args = ["tables", "build", &size.to_string(), "--metric", metric.name()];
        let process = run(&mut self.command(&args), "")?;
        let mut bytes = 0;
        for file in std::fs::read_dir(&self.cache)? {
            bytes += file?.metadata()?.len();
        }
        Ok([process.seconds, process.megabytes, bytes as f64 / 1e6])
    }

    /// Adds the tables for a search from the goal to the one board of a set, unless they are there.
    pub fn build_tables_towards(&self, one: &Set) -> Result<()> {
        let args = ["tables", "build", &one.first_size().to_string(), "--goal", &one.text()];
        run(&mut self.command(&args), "").map(drop)
    }

    /// By the human method on one thread: the mean slides, and the seconds of the process for a board.
    /// It asks for lengths alone, since the moves of a large board take longer to print than to find.
    pub fn solve_by_method(&self, set: &Set) -> Result<[f64; 2]> {
        let args = ["solve", "--mode=human", "--format=length", "--threads=1"];
        let process = run(&mut self.command(&args), &set.text())?;
        // The command marks a length that is not proven shortest.
        let length = |line: &str| line.trim_start_matches("<=").parse();
        let lengths: Vec<f64> = process.output.lines().map(length).collect::<Result<_, _>>()?;
        ensure!(lengths.len() == set.len(), "{} answers to {} boards", lengths.len(), set.len());
        Ok([mean(lengths), process.seconds / set.len() as f64])
    }

    /// The length that one board gets with an option, or NaN for none, and the seconds of the process.
    pub fn best_length(&self, one: &Set, option: &str) -> Result<[f64; 2]> {
        let args = ["solve", "--format=length", "--metric", one.1.name(), option];
        let process = run_to_limit(&mut self.command(&args), &one.text())?;
        let length = match process.output.trim() {
            "unknown" => f64::NAN,
            line => line.trim_start_matches("<=").parse()?,
        };
        Ok([length, process.seconds])
    }

    /// Every answer must be proven.
    pub fn solve(&self, set: &Set, threads: Option<usize>) -> Result<Solved> {
        let solved = self.run(set, threads.map(|n| format!("--threads={n}")).as_slice())?;
        ensure!(solved.proven == set.len(), "an answer is not proven");
        Ok(solved)
    }

    pub fn run(&self, set: &Set, options: &[String]) -> Result<Solved> {
        let process = run(
            self.command(&["solve", "--format", "json", "--metric", set.1.name()]).args(options),
            &set.text(),
        )?;
        let answers: Vec<Value> =
            process.output.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
        let moves: Vec<&str> =
            answers.iter().filter_map(|answer| answer["moves"].as_str()).collect();
        let sum = |field: &str| answers.iter().filter_map(|answer| answer[field].as_f64()).sum();
        Ok(Solved {
            lengths: set.check(&moves)?,
            proven: answers.iter().filter(|answer| answer["shortest"] == true).count(),
            search: sum("seconds"),
            nodes: sum("nodes"),
            process,
        })
    }
}

pub struct Slidy {
    program: PathBuf,
    /// For the table that it stores for multi-tile moves.
    cache: TempDir,
    runs: usize,
}

impl Slidy {
    pub fn find(program: &Path, runs: usize) -> Option<Self> {
        let version = run(Command::new(program).arg("--version"), "");
        match &version {
            Ok(version) => eprintln!("peer: {}", version.output.trim()),
            Err(error) => {
                eprintln!("no peer at {} ({error}), so no ratios to it", program.display())
            }
        }
        version.ok().and(TempDir::new().ok()).map(|cache| Self {
            program: program.into(),
            cache,
            runs,
        })
    }

    fn command(&self, metric: Metric) -> Command {
        let mut command = Command::new(&self.program);
        command.args(["solve", "-m", if metric == Metric::Multi { "mtm" } else { "stm" }]);
        command.env("XDG_CACHE_HOME", self.cache.path());
        command
    }

    /// The seconds that it takes over a board that needs no search.
    pub fn start(&self, metric: Metric) -> Result<f64> {
        Ok(run(&mut self.command(metric), "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15\n")?.seconds)
    }

    /// The seconds of the whole process.
    fn solve(&self, set: &Set) -> Result<f64> {
        let process = run(&mut self.command(set.1), &set.text())?;
        set.check(&process.output.lines().collect::<Vec<_>>())?;
        Ok(process.seconds)
    }

    /// The seconds for a board, less those that it takes to start and build its tables.
    pub fn mean_search(&self, set: &Set) -> Result<f64> {
        let start = self.start(set.1)?;
        Ok((self.solve(set)? - start) / set.len() as f64)
    }

    /// The unit in which times from different machines are compared.
    pub fn yardstick(&self, set: &Set) -> Result<f64> {
        self.median(|| self.mean_search(&set.first(SAMPLE)))
    }

    /// The seconds for a board that has a process of its own.
    pub fn mean_process(&self, set: &Set) -> Result<f64> {
        let times = set.singles().map(|one| self.median(|| self.solve(&one)));
        times.collect::<Result<_>>().map(mean)
    }

    fn median(&self, run: impl Fn() -> Result<f64>) -> Result<f64> {
        (0..self.runs).map(|_| run()).collect::<Result<_>>().map(median)
    }
}
