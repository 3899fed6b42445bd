//! The keyword arguments that the calls share.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use pyo3::prelude::*;
use taquin::{Goal, Metric, Mode, Notation, Size};

use crate::board::{read_goal, read_size, within};
use crate::{invalid, puzzle};

#[pyclass(module = "taquin._core", frozen)]
pub struct Options {
    /// Read with the board, whose size shapes a flat one.
    goal: Option<Py<PyAny>>,
    /// The shape of a flat board.
    pub size: Option<Size>,
    rest: taquin::Options,
    pub metric: Metric,
    pub notation: Notation,
    pub threads: Option<usize>,
}

#[pymethods]
impl Options {
    #[new]
    #[pyo3(signature = (
        *, goal = None, size = None, mode = "auto", metric = "single", notation = "tile", time_limit = None, node_limit = None,
        threads = None, max_solutions = None, checkpoint = None
    ))]
    #[allow(clippy::too_many_arguments)]
    fn new(
        goal: Option<Py<PyAny>>,
        size: Option<&Bound<PyAny>>,
        mode: &str,
        metric: &str,
        notation: &str,
        time_limit: Option<&Bound<PyAny>>,
        node_limit: Option<u64>,
        threads: Option<&Bound<PyAny>>,
        max_solutions: Option<&Bound<PyAny>>,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<Self> {
        let mode = named("mode", mode, Mode::NAMES)?;
        if mode == Mode::Human && (max_solutions.is_some() || checkpoint.is_some()) {
            return Err(invalid(
                "all and checkpoint ask for proofs, so they do not go with mode='human'",
            ));
        }
        let metric = named("metric", metric, Metric::NAMES)?;
        let mut rest = taquin::Options::new().mode(mode).metric(metric);
        rest = time_limit
            .map(seconds)
            .transpose()?
            .into_iter()
            .fold(rest, taquin::Options::time_limit);
        rest = node_limit.into_iter().fold(rest, taquin::Options::node_limit);
        rest = checkpoint.into_iter().fold(rest, taquin::Options::checkpoint);
        let most = max_solutions.map(|most| whole("max_solutions", most, 1)).transpose()?;
        rest = most.into_iter().fold(rest, |rest, most| rest.all(most as usize));
        let threads = threads.map(|threads| whole("threads", threads, 1)).transpose()?;
        Ok(Self {
            goal,
            size: size.map(read_size).transpose()?,
            rest,
            metric,
            notation: self::notation(notation)?,
            threads: threads.map(|n| n as usize),
        })
    }
}

impl Options {
    pub fn goal(&self, py: Python, size: Size) -> PyResult<Goal> {
        read_goal(self.goal.as_ref().map(|goal| goal.bind(py)), size)
    }

    pub fn target(&self, py: Python, size: Size) -> PyResult<taquin::Target> {
        puzzle::read_target(self.goal.as_ref().map(|goal| goal.bind(py)), Some(size))
    }

    /// A start with this goal and size.
    pub fn puzzle(&self, start: &Bound<PyAny>) -> PyResult<taquin::Puzzle> {
        puzzle::read(start, self.goal.as_ref().map(|goal| goal.bind(start.py())), self.size)
    }

    /// Without the goal.
    pub fn limits(&self) -> taquin::Options {
        self.rest.clone()
    }

    pub fn for_size(&self, py: Python, size: Size) -> PyResult<taquin::Options> {
        Ok(self.limits().goal(self.goal(py, size)?))
    }
}

/// Parses one of the library's named choices, of which the argument takes the `accepted` ones.
pub fn named<T: FromStr>(argument: &str, name: &str, accepted: &[&str]) -> PyResult<T> {
    name.parse().ok().filter(|_| accepted.contains(&name)).ok_or_else(|| {
        invalid(format_args!("{argument} is '{}', not {name:?}", accepted.join("' or '")))
    })
}

/// There is no notation `numbers`, since tiles are always read, and results have them beside the letters.
pub fn notation(name: &str) -> PyResult<Notation> {
    named("notation", name, &[Notation::Tile, Notation::Gap].map(Notation::name))
}

fn seconds(value: &Bound<PyAny>) -> PyResult<Duration> {
    let seconds = match value.extract::<f64>() {
        Err(error) if error.is_instance_of::<pyo3::exceptions::PyTypeError>(value.py()) => {
            return Err(within(value.py(), "time_limit", error));
        }
        seconds => {
            seconds.ok().and_then(|s| Duration::try_from_secs_f64(s.clamp(f64::MIN, 1e12)).ok())
        }
    };
    seconds.ok_or_else(|| invalid("time_limit is a number of seconds, 0 or more"))
}

/// A whole number, whose being out of range is a `ValueError` like any other.
pub fn whole(argument: &str, value: &Bound<PyAny>, least: u64) -> PyResult<u64> {
    match value.extract::<u64>() {
        Ok(number) if number >= least => Ok(number),
        Err(error) if error.is_instance_of::<pyo3::exceptions::PyTypeError>(value.py()) => {
            Err(within(value.py(), argument, error))
        }
        _ => Err(invalid(format_args!("{argument} is a whole number from {least} to 2**64 - 1"))),
    }
}
