//! The process's one solver, and how calls run on it: without the GIL, and open to Ctrl-C.

use std::ffi::CString;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::{PyMemoryError, PyRuntimeWarning, PyTimeoutError};
use pyo3::prelude::*;
use taquin::{Limit, SolveError, Solver, Stop};
use taquin_draw::words::warning;

use crate::invalid;
use crate::options::whole;

struct Engine {
    solver: Solver,
    memory: Option<u64>,
    /// From the solver's threads, until a Python thread can give them.
    warnings: Arc<Mutex<Vec<String>>>,
}

/// Locked only under the GIL, so never during a fork. Each running call holds a reference.
static ENGINE: Mutex<Option<Arc<Engine>>> = Mutex::new(None);

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Engine {
    fn new(memory: Option<u64>) -> Arc<Self> {
        let warnings: Arc<Mutex<Vec<String>>> = Arc::default();
        let inbox = warnings.clone();
        let solver = memory.into_iter().fold(Solver::new(), Solver::with_memory);
        let solver = solver.on_event(move |event| {
            warning(event).into_iter().for_each(|text| lock(&inbox).push(text));
        });
        Arc::new(Self { solver, memory, warnings })
    }

    fn warn(&self, py: Python) -> PyResult<()> {
        let warnings = std::mem::take(&mut *lock(&self.warnings));
        warnings.into_iter().try_for_each(|text| {
            PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &CString::new(text)?, 2)
        })
    }
}

/// The engine in use. Unless `set_memory` has made one, the first call does, within the limit of any
/// Dask worker that this process is.
fn current(py: Python) -> PyResult<Arc<Engine>> {
    if let Some(engine) = lock(&ENGINE).clone() {
        return Ok(engine);
    }
    // Python code may release the GIL, so it must not run under the lock.
    let memory = py.import("taquin._dask")?.call_method0("memory_budget")?.extract()?;
    Ok(lock(&ENGINE).get_or_insert_with(|| Engine::new(memory)).clone())
}

/// Keeps taquin within this many bytes from now on. With None it takes half of what is available,
/// or on a Dask worker what the worker's limit leaves.
///
/// Tables that were loaded are dropped.
#[pyfunction]
#[pyo3(signature = (bytes, /))]
pub fn set_memory(bytes: Option<&Bound<PyAny>>) -> PyResult<()> {
    let bytes = bytes.map(|bytes| whole("memory", bytes, 1 << 20)).transpose()?;
    *lock(&ENGINE) = bytes.map(|bytes| Engine::new(Some(bytes)));
    Ok(())
}

/// A child keeps the parent's tables, unless a call was running: its threads are gone, but not its locks.
#[pyfunction]
pub fn after_fork() {
    let mut engine = lock(&ENGINE);
    if let Some(busy) = engine.take_if(|engine| Arc::strong_count(engine) > 1) {
        *engine = Some(Engine::new(busy.memory));
    }
}

/// Runs `work`, which should heed the switch unless it `is_brief`.
pub fn run<T: Send>(
    py: Python,
    (threads, is_brief): (Option<usize>, bool),
    work: impl FnOnce(&Solver, &Stop) -> T + Send,
) -> PyResult<T> {
    let engine = current(py)?;
    let own = threads.map(|threads| engine.solver.clone().with_threads(threads));
    let (solver, stop, mut raised) = (own.as_ref().unwrap_or(&engine.solver), Stop::new(), None);
    let result = py.detach(|| {
        if is_brief {
            return work(solver, &stop);
        }
        stop.supervise(
            || work(solver, &stop),
            || {
                // There is no interpreter to ask once it has begun to shut down.
                let look = |py: Python| py.check_signals().and_then(|()| engine.warn(py)).err();
                raised = Python::try_attach(look).flatten();
                raised.is_some()
            },
        )
    });
    raised.map_or_else(|| engine.warn(py), Err)?;
    Ok(result)
}

/// For a call that has no result short of its end.
pub fn unfinished(limit: Limit, error: impl std::fmt::Display) -> PyErr {
    match limit {
        Limit::Time => PyTimeoutError::new_err(error.to_string()),
        Limit::Memory => PyMemoryError::new_err(error.to_string()),
        _ => invalid(error),
    }
}

pub fn failed(error: SolveError) -> PyErr {
    match error {
        SolveError::Limit(limit) => unfinished(limit, error),
        _ => invalid(error),
    }
}
