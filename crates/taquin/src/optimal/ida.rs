//! The IDA* driver, which runs every optimal search.
//!
//! Each *iteration* visits the nodes whose f-value, the moves so far plus the heuristic, is within
//! a *threshold*. If it finds no solution, none is that short, and the next iteration has the next
//! possible length as its threshold. So the first solution is optimal, and a search that is
//! interrupted has still proven its threshold a lower bound.

use std::any::Any;
use std::ops::ControlFlow::{Break, Continue};
use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::pruning::{MovePruning, State};
use crate::board::Move;
use crate::platform::{Cores, Simd, lock};

/// The nodes between two calls of [`Search::poll`] by a thread: about a tenth of a millisecond.
const POLL_NODES: u64 = 1 << 12;

/// A heuristic, ready to search with. It takes a solvable board as the home of what is on each
/// cell.
///
/// It must be admissible, and 0 only at the goal. In slides it must also have the parity of the
/// board's solutions, or thresholds that rise by 2 would step over the optimal length.
pub(crate) trait Heuristic: Any + Send + Sync {
    /// The h-value of a board.
    fn estimate(&self, homes: &[u16]) -> usize;

    /// Hands its own kind of [`SearchTree`] to [`Search::run`].
    fn search(&self, search: &Search) -> Outcome;
}

/// The search tree below one board, as one heuristic prunes it.
pub(super) trait SearchTree: Sync {
    /// The difference between two possible lengths of a solution. In slides all have the same
    /// parity.
    const THRESHOLD_STEP: usize;

    /// Begins an iteration. It may search the top of the tree through `meter`, and returns the
    /// number of work units that hold the rest.
    fn begin_iteration(&mut self, threshold: usize, meter: &mut Meter) -> usize;

    /// A kernel for one thread's part of the iteration.
    fn kernel(&self, threshold: usize) -> impl Kernel;
}

/// One thread's depth-first search.
pub(super) trait Kernel {
    /// Takes on a work unit, by its number.
    fn start(&mut self, unit: usize);

    /// Generates a batch of nodes, adds any solutions among them to `found`, and returns how many
    /// nodes there were. Returns `None` when the unit is finished.
    fn expand(&mut self, found: &mut Vec<Vec<Move>>) -> Option<usize>;
}

/// Any thread of a search calls this with the threshold and the nodes since its last call. It
/// returns whether to go on.
pub(crate) type Poll<'a> = &'a (dyn Fn(usize, u64) -> bool + Sync);

/// One search to run.
pub(crate) struct Search<'a> {
    /// A solvable board, as the home of what is on each cell.
    pub(crate) homes: &'a [u16],
    /// The lengths to try. No solution may be shorter than the first, which is 0 or has the parity
    /// of all solutions.
    pub(crate) thresholds: RangeInclusive<usize>,
    /// How many optimal solutions to find. For more than one, `pruning` must keep them all.
    pub(crate) wanted: usize,
    pub(crate) pruning: &'a MovePruning,
    /// The state of `pruning` after the slides, if any, that led to this board.
    pub(crate) pruning_state: State,
    /// How many nodes may be stored from one iteration to the next.
    pub(crate) stored_nodes: usize,
    pub(crate) cores: &'a Cores,
    pub(crate) simd: Simd,
    pub(crate) poll: Poll<'a>,
}

/// What a search found.
#[derive(Default)]
pub(crate) struct Outcome {
    /// No solution is shorter than this. It is the length of each of `solutions`.
    pub(crate) lower_bound: usize,
    pub(crate) solutions: Vec<Vec<Move>>,
    pub(crate) nodes: u64,
    /// Whether [`Search::poll`] ended the search before it had all that was wanted.
    pub(crate) is_interrupted: bool,
}

/// What the threads of a search have found between them.
#[derive(Default)]
struct Shared {
    solutions: Mutex<Vec<Vec<Move>>>,
    nodes: AtomicU64,
    /// Whether there are enough solutions, or a poll has ended the search.
    is_over: AtomicBool,
}

impl Search<'_> {
    /// Searches a tree whose root has the h-value `estimate`.
    pub(super) fn run<T: SearchTree>(&self, mut tree: T, estimate: usize) -> Outcome {
        // 1. The first threshold is the best lower bound at hand. Only the goal has an h-value of
        // 0.
        let mut threshold = estimate.max(*self.thresholds.start());
        if threshold == 0 {
            return Outcome { solutions: vec![Vec::new()], ..Outcome::default() };
        }
        let shared = Shared::default();
        while threshold <= *self.thresholds.end() {
            // 2. Cut the iteration into work units.
            let new_meter = || Meter { search: self, shared: &shared, threshold, unreported: 0 };
            let units = tree.begin_iteration(threshold, &mut new_meter());

            // 3. Search each unit depth first, on this thread and on any idle cores.
            let _ = self.cores.share(0..units, || {
                let (mut kernel, mut meter) = (tree.kernel(threshold), new_meter());
                move |unit| {
                    kernel.start(unit);
                    meter.run(|found| kernel.expand(found));
                    if meter.is_over() { Break(()) } else { Continue(()) }
                }
            });

            // 4. If the whole iteration has no solution, deepen.
            if shared.is_over.load(Relaxed) || !lock(&shared.solutions).is_empty() {
                break;
            }
            threshold += T::THRESHOLD_STEP;
        }
        let mut solutions = shared.solutions.into_inner().unwrap_or_default();
        solutions.truncate(self.wanted);
        let is_interrupted = shared.is_over.into_inner() && solutions.len() < self.wanted;
        Outcome {
            lower_bound: threshold,
            solutions,
            nodes: shared.nodes.into_inner(),
            is_interrupted,
        }
    }
}

/// Counts one thread's nodes in an iteration, collects its solutions, and tells it when to stop.
pub(super) struct Meter<'a> {
    search: &'a Search<'a>,
    shared: &'a Shared,
    threshold: usize,
    unreported: u64,
}

impl Meter<'_> {
    /// Calls `expand`, which works as [`Kernel::expand`] does, until that is finished or the search
    /// is over.
    pub(super) fn run(&mut self, mut expand: impl FnMut(&mut Vec<Vec<Move>>) -> Option<usize>) {
        let mut found = Vec::new();
        while !self.is_over()
            && let Some(nodes) = expand(&mut found)
        {
            if !found.is_empty() {
                let mut solutions = lock(&self.shared.solutions);
                solutions.append(&mut found);
                self.shared.is_over.fetch_or(solutions.len() >= self.search.wanted, Relaxed);
            }
            self.unreported += nodes as u64;
            if self.unreported >= POLL_NODES && !self.report() {
                self.shared.is_over.store(true, Relaxed);
            }
        }
    }

    fn is_over(&self) -> bool {
        self.shared.is_over.load(Relaxed)
    }

    /// Returns whether to go on.
    fn report(&mut self) -> bool {
        let nodes = std::mem::take(&mut self.unreported);
        self.shared.nodes.fetch_add(nodes, Relaxed);
        (self.search.poll)(self.threshold, nodes)
    }
}

/// The last nodes are counted too, but they no longer interrupt work that is done.
impl Drop for Meter<'_> {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.report();
        }
    }
}
