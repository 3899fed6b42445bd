//! A proof whose pieces and verdicts travel as text.

use std::path::PathBuf;

use pyo3::prelude::*;
use taquin::{Limit, Piece, Recorded, Verdict};

use crate::board::read;
use crate::engine::{failed, run, unfinished};
use crate::invalid;
use crate::options::Options;
use crate::questions::{Fields, answer_fields};

#[pyclass(module = "taquin._core")]
pub struct Proof(taquin::Proof);

fn begin(py: Python, board: &taquin::Board, options: &Options) -> PyResult<Option<taquin::Proof>> {
    let asked = options.for_size(py, board.size())?;
    run(py, (options.threads, false), |solver, stop| solver.begin_proof(board, &asked.stop(stop)))?
        .map_err(failed)
}

/// Each with the nodes that it is expected to take.
fn texts(pieces: &[Piece]) -> Vec<(String, u64)> {
    pieces.iter().map(|piece| (piece.to_string(), piece.expected_nodes())).collect()
}

#[pymethods]
impl Proof {
    /// `None` for an impossible board.
    #[staticmethod]
    fn begin(board: &Bound<PyAny>, options: &Options) -> PyResult<Option<Self>> {
        Ok(begin(board.py(), &read(board, options.size)?, options)?.map(Self))
    }

    fn is_proven(&self) -> bool {
        self.0.is_proven()
    }

    fn pieces(&self) -> Vec<(String, u64)> {
        texts(&self.0.pieces())
    }

    fn split(&mut self, piece: &str) -> PyResult<Vec<(String, u64)>> {
        Ok(texts(&self.0.split(&piece.parse().map_err(invalid)?)))
    }

    /// Returns whether the round is over.
    fn record(&mut self, verdict: &str) -> PyResult<bool> {
        let progress = verdict.parse().and_then(|verdict: Verdict| self.0.record(&verdict));
        Ok(progress.map_err(|error| invalid(format_args!("a verdict is refused: {error}")))?
            == Recorded::RoundOver)
    }

    /// Looks for a shorter solution, for the time limit, and returns whether it found one.
    fn hunt(&mut self, py: Python, options: &Options) -> PyResult<bool> {
        let rival = begin(py, self.0.board(), options)?.map(|rival| rival.answer());
        let solution = rival.as_ref().and_then(|answer| answer.moves());
        solution.map_or(Ok(false), |moves| self.0.offer(moves)).map_err(invalid)
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.0.save(&path))
            .map_err(|error| pyo3::exceptions::PyOSError::new_err(error.to_string()))
    }

    fn answer<'py>(&self, py: Python<'py>, options: &Options) -> PyResult<Fields<'py>> {
        answer_fields(py, &self.0.answer(), options)
    }
}

/// The verdict, or `None` where a limit on time or nodes came first.
#[pyfunction]
pub fn run_piece(py: Python, piece: &str, options: &Options) -> PyResult<Option<String>> {
    let (piece, limits): (Piece, _) = (piece.parse().map_err(invalid)?, options.limits());
    match run(py, (None, false), |solver, stop| solver.run_piece(&piece, &limits.stop(stop)))? {
        Ok(verdict) => Ok(Some(verdict.to_string())),
        Err(Limit::Time | Limit::Nodes) => Ok(None),
        Err(limit) => Err(unfinished(limit, limit)),
    }
}
