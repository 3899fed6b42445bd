//! Runs the solver on another thread, so that the screen never waits for it.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use taquin::{Answer, Hint, Options, Review, SolveError, Solver, Stop};

pub enum Thought {
    Hint(Box<Hint>),
    Solution(Answer),
    Review(Review),
}

type Outcome = Result<Thought, SolveError>;

pub struct Thinker {
    solver: Arc<Solver>,
    options: Options,
    job: Option<(Stop, Receiver<Outcome>)>,
}

impl Thinker {
    pub fn new(solver: Arc<Solver>, options: Options) -> Self {
        Self { solver, options, job: None }
    }

    /// Starts on a question, in place of any earlier one.
    pub fn ask(&mut self, work: impl FnOnce(&Solver, Options) -> Outcome + Send + 'static) {
        self.cancel();
        let (stop, (sender, receiver)) = (Stop::new(), channel());
        let (solver, options) = (self.solver.clone(), self.options.clone().stop(&stop));
        let started =
            std::thread::Builder::new().spawn(move || sender.send(work(&solver, options)).is_ok());
        self.job = started.ok().map(|_| (stop, receiver));
    }

    pub fn cancel(&mut self) {
        self.job.take().inspect(|(stop, _)| stop.stop());
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// The answer, once it is there.
    pub fn poll(&mut self) -> Option<Outcome> {
        let outcome = self.job.as_ref()?.1.try_recv().ok()?;
        self.job = None;
        Some(outcome)
    }
}
