//! `taquin completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Cli;
use crate::console::Console;
use crate::status::{Outcome, Status};

#[derive(Args)]
pub struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub fn run(&self, console: &Console) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "taquin", &mut script);
        console.print(String::from_utf8_lossy(&script).into_owned())?;
        Ok(Status::Done)
    }
}
