//! `taquin tables`

use std::io;

use clap::{Args, Subcommand};
use serde_json::json;
use taquin::{BuildError, Cache, Size, Solver, TableError, TableFile};

use crate::args::{Counting, Effort, Format, Output};
use crate::console::Console;
use crate::status::{Failure, Outcome, Status};
use crate::text::{count, megabytes, printable};

#[derive(Subcommand)]
pub enum Tables {
    /// Build the fastest tables for a size, or the fastest that fit --memory
    ///
    /// On 5x5 that includes the tables for proofs from both ends: 2.4 GB, in a minute or two.
    Build {
        /// The size of the boards, such as 4x4
        size: Size,
        #[command(flatten)]
        effort: Effort,
        #[command(flatten)]
        counting: Counting,
        #[command(flatten)]
        output: Output,
    },
    /// List the stored tables
    List(Stored),
    /// Check the stored tables against their checksums
    Verify(Stored),
    /// Delete the stored tables, and no other file
    Clear(Stored),
}

#[derive(Args)]
#[command(mut_arg("metric", |metric| metric.help("Only the tables of this metric [default: both]")))]
pub struct Stored {
    #[command(flatten)]
    counting: Counting,
    #[command(flatten)]
    output: Output,
}

impl Tables {
    pub fn run(&self, solver: &Solver, console: &Console) -> Outcome {
        let no_cache = || Failure::invalid("there is no cache folder: set TAQUIN_CACHE_DIR");
        let cache = Cache::standard().ok_or_else(no_cache)?;
        let folder = cache.folder().display();
        let unusable = |error: io::Error| Failure::invalid(format_args!("{folder}: {error}"));
        let list = |stored: &Stored| -> Result<_, Failure> {
            let mut files = cache.list().map_err(unusable)?;
            files.retain(|file| stored.counting.given().is_none_or(|only| only == file.metric()));
            Ok(files)
        };
        let (files, output, state) = match self {
            Self::Build { size, effort, counting, output } => {
                let options = effort.plain_options(*size, console)?.metric(counting.metric());
                (Vec::from_iter(solver.build_tables(*size, &options)?), output, "ready")
            }
            Self::List(stored) => (list(stored)?, &stored.output, "stored"),
            Self::Verify(stored) => (list(stored)?, &stored.output, "sound"),
            Self::Clear(stored) if stored.counting.given().is_none() => {
                (cache.clear().map_err(unusable)?, &stored.output, "deleted")
            }
            Self::Clear(stored) => {
                let files = list(stored)?;
                files
                    .iter()
                    .try_for_each(|file| std::fs::remove_file(file.path()))
                    .map_err(unusable)?;
                (files, &stored.output, "deleted")
            }
        };
        if files.is_empty() {
            console.notice(format_args!("there are no tables in {folder}"));
        }
        let mut damaged = 0;
        for file in &files {
            let error = matches!(self, Self::Verify(_)).then(|| file.verify().err()).flatten();
            damaged += usize::from(error.is_some());
            console.print(describe(file, state, error, output.format))?;
        }
        if damaged == 0 {
            return Ok(Status::Done);
        }
        let files = count(damaged, "damaged file");
        console.notice(format_args!(
            "{files}: no answer will use one, and it is rebuilt when it is needed"
        ));
        Ok(Status::Negative)
    }
}

fn describe(file: &TableFile, state: &str, damage: Option<TableError>, format: Format) -> String {
    let state = if damage.is_some() { "damaged" } else { state };
    let (size, bytes, path) =
        (file.size().to_string(), file.bytes(), file.path().to_string_lossy());
    let metric = file.metric().name();
    let reason = damage.map(|error| error.to_string());
    if format == Format::Json {
        return json!({ "size": size, "metric": metric, "bytes": bytes, "path": path, "state": state, "reason": reason }).to_string();
    }
    let reason = reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
    format!("{size}  {metric:6}  {:>9}  {state}{reason}  {}", megabytes(bytes), printable(&path))
}

impl From<BuildError> for Failure {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Limit(_) => Self::limit(error),
            _ => Self::invalid(error),
        }
    }
}
