//! The switch by which a caller cancels work.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::platform::lock;

/// How often [`Stop::supervise`] asks about an interrupt. A person does not notice a delay this short.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// A switch that cancels work. Its clones are the same switch.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    own: Arc<AtomicBool>,
    parent: Option<Arc<Stop>>,
}

impl Stop {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// A switch for part of the work: this one stops it too, but it does not stop this one.
    #[must_use]
    pub fn child(&self) -> Self {
        Self { own: Arc::default(), parent: Some(Arc::new(self.clone())) }
    }

    /// Makes every call that has this switch return soon, with the best that it has.
    pub fn stop(&self) {
        self.own.store(true, Relaxed);
    }

    /// Whether the switch has been thrown.
    pub fn is_stopped(&self) -> bool {
        self.own.load(Relaxed) || self.parent.as_deref().is_some_and(Self::is_stopped)
    }

    /// Runs `work` on another thread. Meanwhile this one asks `is_interrupted` twenty times a
    /// second, and throws the switch at the first yes. It is for hosts, such as Python, whose
    /// interrupts reach only the calling thread. Where no thread can be started, `work` runs here
    /// to its end.
    #[doc(hidden)] // For the bindings.
    pub fn supervise<T: Send>(
        &self,
        work: impl FnOnce() -> T + Send,
        mut is_interrupted: impl FnMut() -> bool,
    ) -> T {
        let (work, (done, waiting)) = (Mutex::new(Some(work)), mpsc::channel::<()>());
        let run = || lock(&work).take().expect("it runs once")();
        thread::scope(|scope| {
            let helper = thread::Builder::new().spawn_scoped(scope, || {
                let _done = done;
                run()
            });
            let Ok(helper) = helper else { return run() };
            while waiting.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if !self.is_stopped() && is_interrupted() {
                    self.stop();
                }
            }
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}
