//! A proof whose pieces run on a Python executor. The library runs the proof, and its pieces and
//! verdicts travel as text.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use pyo3::prelude::*;
use taquin::{Limit, Piece, Proof, ProofError, Recorded, Stop, Verdict};
use taquin_draw::words;

use crate::board::read;
use crate::engine::{failed, lock, run, unfinished};
use crate::invalid;
use crate::options::Options;
use crate::questions::{Fields, answer_fields};

/// How often the calling thread looks for Ctrl-C while the solver has nothing for the workers.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// The arguments of `_proof.Workers.exchange`, and what it returns.
type Outgoing = (Option<String>, Vec<(String, u64)>);
type Incoming = Option<(String, Option<String>)>;

/// The solver's end of the line to the workers. The solver runs on a thread of its own, so that the
/// calling thread, whose context an executor may rely on, is the one that submits tasks.
struct Link {
    requests: Sender<Outgoing>,
    replies: Receiver<Incoming>,
    /// The pieces to send next. `None` stands for all those of a new round.
    unsent: Option<Vec<Piece>>,
    refusal: Option<ProofError>,
}

impl Link {
    /// Waits a moment for a piece to finish, and returns whether that has changed the proof.
    fn exchange(&mut self, proof: &mut Proof) -> Result<bool, ProofError> {
        let (summary, pieces) = match self.unsent.replace(Vec::new()) {
            Some(pieces) => (None, pieces),
            None => (Some(words::verdict(&proof.answer())), proof.pieces()),
        };
        let texts = pieces.iter().map(|piece| (piece.to_string(), piece.expected_nodes()));
        // If the calling thread has given up, it has stopped the solver too.
        let _ = self.requests.send((summary, texts.collect()));
        match self.replies.recv().ok().flatten() {
            None => return Ok(false),
            Some((_, Some(verdict))) => {
                if proof.record(&verdict.parse::<Verdict>()?)? == Recorded::RoundOver {
                    self.unsent = None;
                }
            }
            Some((overrun, None)) => {
                // A piece that cannot be cut has at most one slide to go, so only time can have
                // ended it.
                let piece: Piece = overrun.parse()?;
                let parts = proof.split(&piece);
                self.unsent = Some(if parts.is_empty() { vec![piece] } else { parts });
            }
        }
        Ok(true)
    }
}

/// The calling thread's end. It passes requests to `workers` until the solver is done.
fn serve(
    workers: &Py<PyAny>,
    requests: Receiver<Outgoing>,
    replies: Sender<Incoming>,
) -> PyResult<()> {
    loop {
        match requests.recv_timeout(SIGNAL_INTERVAL) {
            Ok(request) => {
                let call =
                    |py: Python| workers.bind(py).call_method1("exchange", request)?.extract();
                let _ = replies.send(Python::attach(call)?);
            }
            Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

/// `solve`, with the pieces of the proof run by `workers`.
#[pyfunction]
pub fn solve_on<'py>(
    board: &Bound<'py, PyAny>,
    options: &Options,
    workers: Py<PyAny>,
) -> PyResult<Fields<'py>> {
    let (py, board) = (board.py(), read(board, options.size)?);
    let asked = options.for_size(py, board.size())?;
    let answer = run(py, (options.threads, true), |solver, stop: &Stop| {
        let ((requests, inbox), (outbox, replies)) = (mpsc::channel(), mpsc::channel());
        let solve = move || {
            let link = Mutex::new(Link { requests, replies, unsent: None, refusal: None });
            let answer = solver.solve_on(&board, &asked.stop(stop), &|proof| {
                let mut link = lock(&link);
                link.exchange(proof).unwrap_or_else(|refusal| {
                    link.refusal = Some(refusal);
                    stop.stop();
                    false
                })
            });
            let refusal = lock(&link).refusal.take();
            let refused = |error| Err(invalid(format_args!("a verdict is refused: {error}")));
            refusal.map_or(answer.map_err(failed), refused)
        };
        std::thread::scope(|scope| {
            let solving = std::thread::Builder::new().spawn_scoped(scope, solve)?;
            serve(&workers, inbox, outbox).inspect_err(|_| stop.stop())?;
            solving.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })??;
    let puzzle = taquin::Puzzle::of_board(
        answer.board().clone(),
        &options.target(py, answer.board().size())?,
    )
    .map_err(invalid)?;
    answer_fields(py, &puzzle, &answer, options)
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
