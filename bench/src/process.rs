//! Runs a program and measures it.

use std::io::{Read, Seek, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

pub struct Process {
    pub output: String,
    /// By the wall clock, from start to exit.
    pub seconds: f64,
    /// Peak resident memory.
    pub megabytes: f64,
}

/// The status with which taquin says that a limit came first.
const LIMIT_STATUS: i32 = 3;

pub fn run(command: &mut Command, input: &str) -> Result<Process> {
    run_expecting(&[0], command, input)
}

/// [`run`], where it is no error that taquin meets a limit.
pub fn run_to_limit(command: &mut Command, input: &str) -> Result<Process> {
    run_expecting(&[0, LIMIT_STATUS], command, input)
}

/// Input and output are files, so that this program needs no core while the other one runs.
fn run_expecting(statuses: &[i32], command: &mut Command, input: &str) -> Result<Process> {
    let (mut stdin, mut stdout) = (tempfile::tempfile()?, tempfile::tempfile()?);
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(Stdio::null());
    let start = Instant::now();
    let usage = command
        .spawn()
        .with_context(|| format!("cannot run {:?}", command.get_program()))?
        .wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(
        usage.status.code().is_some_and(|code| statuses.contains(&code)),
        "{command:?} ended with {}",
        usage.status
    );
    let mut output = String::new();
    stdout.rewind()?;
    stdout.read_to_string(&mut output)?;
    Ok(Process { output, seconds, megabytes: usage.rusage.maxrss as f64 / 1e6 })
}
