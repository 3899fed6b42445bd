//! The two programs, behind the same checks.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use taquin::{Cache, Metric, Size};
use tempfile::TempDir;

use crate::boards::Set;
use crate::process::{Process, run};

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
    /// Builds the command from this checkout, and gives it a cache of its own.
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
        Ok(Self { program: program.context("cargo named no program")?, cache: TempDir::new()? })
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(args).env("TAQUIN_CACHE_DIR", self.cache.path());
        command
    }

    pub fn clear(&self) -> Result<()> {
        Ok(Cache::at(self.cache.path()).clear().map(drop)?)
    }

    pub fn cache_megabytes(&self) -> Result<f64> {
        Ok(Cache::at(self.cache.path()).list()?.iter().map(|file| file.bytes() as f64 / 1e6).sum())
    }

    pub fn build_tables(&self, size: Size, metric: Metric) -> Result<Process> {
        self.clear()?;
        run(
            &mut self.command(&["tables", "build", &size.to_string(), "--metric", metric.name()]),
            "",
        )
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

/// The program, and a folder for the table that it stores for multi-tile moves.
pub struct Slidy(PathBuf, TempDir);

impl Slidy {
    pub fn find(program: &Path) -> Option<Self> {
        let version = run(Command::new(program).arg("--version"), "");
        match &version {
            Ok(version) => eprintln!("peer: {}", version.output.trim()),
            Err(error) => eprintln!("no peer at {} ({error}), so no ratios", program.display()),
        }
        version.ok().and(TempDir::new().ok()).map(|cache| Self(program.into(), cache))
    }

    fn command(&self, metric: Metric) -> Command {
        let mut command = Command::new(&self.0);
        command.args(["solve", "-m", if metric == Metric::Multi { "mtm" } else { "stm" }]);
        command.env("XDG_CACHE_HOME", self.1.path());
        command
    }

    /// The seconds that it takes over a board that needs no search.
    pub fn start(&self, metric: Metric) -> Result<f64> {
        Ok(run(&mut self.command(metric), "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15\n")?.seconds)
    }

    /// The seconds of the whole process.
    pub fn solve(&self, set: &Set) -> Result<f64> {
        let process = run(&mut self.command(set.1), &set.text())?;
        set.check(&process.output.lines().collect::<Vec<_>>())?;
        Ok(process.seconds)
    }

    /// The seconds for a board, less those that it takes to start and build its tables.
    pub fn mean_search(&self, set: &Set) -> Result<f64> {
        let start = self.start(set.1)?;
        Ok((self.solve(set)? - start) / set.len() as f64)
    }
}
