//! The one way in which threads share work: each takes the next item from a common queue.
//!
//! The calling thread always works too, so everything runs where the system gives no threads.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

/// How many results of [`for_each_in_order`] may wait for an earlier one. This bounds the memory of
/// a batch, and lets the other threads run well ahead of one hard item.
const MAX_WAITING_RESULTS: usize = 256;

pub(crate) fn available_threads() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Locks a mutex, even after a user's callback has panicked in another thread.
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Counts busy threads, so that a hard board can use the cores that a batch leaves idle.
#[derive(Debug)]
pub(crate) struct Cores {
    total: usize,
    busy: AtomicUsize,
}

/// One busy core, which is idle again when this is dropped.
pub(crate) struct Core<'a>(&'a Cores);

impl Cores {
    pub(crate) fn new(total: usize) -> Self {
        Self { total, busy: AtomicUsize::new(0) }
    }

    pub(crate) fn total(&self) -> usize {
        self.total
    }

    /// Counts the caller's own core and the idle ones.
    pub(crate) fn available(&self) -> usize {
        1 + self.total.saturating_sub(self.busy.load(Relaxed))
    }

    /// Counts a thread that will run whether or not a core is idle.
    pub(crate) fn take(&self) -> Core<'_> {
        self.busy.fetch_add(1, Relaxed);
        Core(self)
    }

    pub(crate) fn take_idle(&self) -> Option<Core<'_>> {
        let claim = |busy| (busy < self.total).then_some(busy + 1);
        self.busy.fetch_update(Relaxed, Relaxed, claim).ok().map(|_| Core(self))
    }

    /// Works through `items` until they run out or one breaks. Each thread calls `new_worker` once,
    /// and gives its items to the function that this returns.
    ///
    /// Helpers join the calling thread whenever a core is idle, and leave when other boards need
    /// it.
    pub(crate) fn share<T, W: FnMut(T) -> ControlFlow<()>>(
        &self,
        items: impl Iterator<Item = T> + Send,
        new_worker: impl Fn() -> W + Sync,
    ) -> ControlFlow<()> {
        let (items, is_over) = (Mutex::new(items.fuse()), AtomicBool::new(false));
        // This gives the next item, and a bound on the number of those after it.
        let next = || {
            let mut items = Some(lock(&items)).filter(|_| !is_over.load(Relaxed))?;
            Some((items.next()?, items.size_hint().1.unwrap_or(usize::MAX)))
        };
        let help = &|_core: Core| {
            scopeguard::defer_on_unwind!(is_over.store(true, Relaxed));
            let mut work = new_worker();
            while self.busy.load(Relaxed) <= self.total
                && let Some((item, _)) = next()
            {
                is_over.fetch_or(work(item).is_break(), Relaxed);
            }
        };
        thread::scope(|scope| {
            // After a panic on any thread, the others take no more items.
            scopeguard::defer_on_unwind!(is_over.store(true, Relaxed));
            let mut work = None;
            while let Some((item, items_left)) = next() {
                // Helpers may leave as fast as they come, so their number needs a bound of its own.
                let mut idle = (0..items_left.min(self.total)).map_while(|_| self.take_idle());
                let spawn = |core| thread::Builder::new().spawn_scoped(scope, move || help(core));
                let _ = idle.try_for_each(|core| spawn(core).map(drop));
                is_over.fetch_or(work.get_or_insert_with(&new_worker)(item).is_break(), Relaxed);
            }
        });
        if is_over.into_inner() { Break(()) } else { Continue(()) }
    }
}

impl Drop for Core<'_> {
    fn drop(&mut self) {
        self.0.busy.fetch_sub(1, Relaxed);
    }
}

/// [`Cores::share`] on a fixed number of threads, the caller's included.
pub(crate) fn for_each<T>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> ControlFlow<()> + Sync,
) -> ControlFlow<()> {
    Cores::new(threads.saturating_sub(1)).share(items, || &work)
}

/// The results of [`for_each_in_order`] on their way to the caller.
struct Outbox<R, D> {
    delivered: usize,
    /// The results that wait for an earlier one, by the number of their item.
    waiting: BTreeMap<usize, R>,
    /// This is `None` once no more results are wanted.
    deliver: Option<D>,
}

/// [`for_each`] that hands the results to `deliver` in the items' order, until that breaks.
pub(crate) fn for_each_in_order<T, R: Send, D: FnMut(R) -> ControlFlow<()> + Send>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    deliver: D,
) {
    let outbox = Outbox { delivered: 0, waiting: BTreeMap::new(), deliver: Some(deliver) };
    let (outbox, has_room) = (Mutex::new(outbox), Condvar::new());
    let is_full = |outbox: &mut Outbox<R, D>| {
        outbox.deliver.is_some() && outbox.waiting.len() >= MAX_WAITING_RESULTS
    };
    let _ = for_each(threads, items.enumerate(), |(number, item)| {
        // The other threads must not wait for a result that a panic has lost.
        scopeguard::defer_on_unwind! {
            lock(&outbox).deliver = None;
            has_room.notify_all();
        }
        let result = work(item);
        let mut guard = lock(&outbox);
        let was_full = is_full(&mut guard);
        let Outbox { delivered, waiting, deliver } = &mut *guard;
        waiting.insert(number, result);
        while let Some(result) = waiting.remove(delivered) {
            *delivered += 1;
            deliver.take_if(|deliver| deliver(result).is_break());
        }
        if was_full {
            has_room.notify_all();
        }
        let guard = has_room.wait_while(guard, is_full).unwrap_or_else(PoisonError::into_inner);
        if guard.deliver.is_some() { Continue(()) } else { Break(()) }
    });
}
