//! Building tables ahead of need.

use std::io;
use std::path::PathBuf;

use super::frame::Frame;
use super::{Event, Limit, Options, Solver};
use crate::board::{GoalError, Size};
use crate::tables::{Halt, MAX_CELLS, TableFile, Tier};

/// Why [`Solver::build_tables`] failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The goal has another size.
    #[error(transparent)]
    Goal(#[from] GoalError),
    /// The solver has no tables for this size.
    #[error("there are no tables for {0}: they cover boards from 2x2 up to 30 cells")]
    Size(Size),
    /// A limit came first.
    #[error("the tables were not built: {0}")]
    Limit(#[from] Limit),
    /// The tables are in use, but could not be written.
    #[error("could not store the tables in {}: {error}", .folder.display())]
    #[non_exhaustive]
    Store {
        /// The cache folder.
        folder: PathBuf,
        /// Why.
        error: io::Error,
    },
}

impl Solver {
    /// Makes the fastest tables that fit the solver's memory ready for boards of a size, and for the
    /// goal in `options`. Returns their file, if the solver has a cache.
    ///
    /// This is never required: a solver builds larger tables by itself when they pay.
    pub fn build_tables(
        &self,
        size: Size,
        options: &Options,
    ) -> Result<Option<TableFile>, BuildError> {
        if size.is_line() || size.cells() > MAX_CELLS {
            return Err(BuildError::Size(size));
        }
        let layout = Frame::new(&options.goal.board(size)?).layout();
        let watch = options.watch();
        let should_stop = || watch.check(0).is_err();
        let crew = self.crew(&should_stop);
        for tier in Tier::ladder(layout).rev() {
            let plan = tier.plan();
            let (tables, is_new) = match self.load(&plan, &crew) {
                Ok(None) => (self.build(&plan, &crew), true),
                Ok(Some(tables)) => (Ok(tables), false),
                Err(halt) => (Err(halt), false),
            };
            let tables = match tables {
                Ok(tables) => tables,
                Err(Halt::OutOfMemory) => continue,
                Err(Halt::Stopped) => break,
            };
            let file = match &self.cache {
                Some(cache) if is_new => match cache.store(&tables) {
                    Ok(file) => {
                        self.report(&Event::Stored(&file));
                        Ok(Some(file))
                    }
                    Err(error) => Err(BuildError::Store { folder: cache.folder().into(), error }),
                },
                cache => Ok(cache.as_ref().and_then(|cache| cache.find(tier))),
            };
            self.install(&self.shelf(layout), tables);
            return file;
        }
        Err(watch.reason().into())
    }
}
