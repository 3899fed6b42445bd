//! The command, run as a user or a script would.

mod commands;
mod images;
mod inputs;
mod moves;
mod multi;
#[cfg(unix)]
mod processes;
mod puzzles;
mod study;
mod teaching;
#[cfg(unix)]
mod terminal;

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// 52 slides.
const TYPICAL: &str = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";
/// 72 slides: the goal, transposed.
const HARD: &str = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0";

/// A user with a cache folder of their own, which is also where they work.
struct User(TempDir);

struct Run {
    out: String,
    err: String,
    status: i32,
}

impl User {
    fn new() -> Self {
        // A child inherits an order to ignore Ctrl-C, as a background job has, but not a handler.
        #[cfg(unix)]
        signal_hook::flag::register_conditional_default(
            signal_hook::consts::SIGINT,
            std::sync::Arc::new(true.into()),
        )
        .unwrap();
        Self(TempDir::new().unwrap())
    }

    fn prepare(&self, mut command: Command) -> Command {
        command
            .env("TAQUIN_CACHE_DIR", self.0.path())
            .env("NO_COLOR", "1")
            .current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn start(&self, args: &[&str]) -> Child {
        self.prepare(Command::new(env!("CARGO_BIN_EXE_taquin"))).args(args).spawn().unwrap()
    }

    fn feed(&self, args: &[&str], input: impl AsRef<[u8]>) -> Run {
        let mut child = self.start(args);
        child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
        finish(child)
    }

    fn run(&self, args: &[&str]) -> Run {
        finish(self.start(args))
    }
}

fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { out, err, status: output.status.code().unwrap_or(-1) }
}

impl Run {
    fn result(&self) -> (&str, i32) {
        (&self.out, self.status)
    }

    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
