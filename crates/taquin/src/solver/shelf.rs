//! Which tables a search gets, and when the solver moves up to larger ones.
//!
//! The best stored tier that fits is loaded at once. Any other is built when the searches on a
//! layout have cost as much as building it will. That never pays much more than twice what perfect
//! foresight would. Above 16 cells, searches start without tables, and loading has its price too.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::automata::Automata;
use super::options::Watch;
use super::{Event, Limit, Solver};
use crate::machine::lock;
use crate::search::{Automaton, Guide};
use crate::tables::{Crew, Halt, Layout, LoadError, Plan, Tables, Tier};

/// Building this many entries takes about as long as generating one node.
const ENTRIES_PER_NODE: u64 = 12;

/// The same for loading.
const LOADED_PER_NODE: u64 = 4_000;

/// Cautious speeds, to tell whether tables can be ready well before a deadline.
const BUILT_PER_SECOND: f64 = 150e6;
const LOADED_PER_SECOND: f64 = 8e9;

/// Smaller tiers are quicker to build than to find on disk.
const STORED_ENTRIES: u64 = 2_000_000;

/// Smaller tiers are quicker to build than to wait for.
const SHARED_ENTRIES: u64 = 20_000_000;

/// The tables in use for one layout.
pub(super) struct Shelf {
    /// The nodes that all searches on this layout have generated.
    spent: AtomicU64,
    /// The grade of the tables in use, or 0.
    grade: AtomicUsize,
    layout: Layout,
    automata: Automata,
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    guide: Option<Arc<Guide>>,
    /// The higher tiers that have not been ruled out, from the lowest.
    ahead: Vec<Offer>,
    /// Whether a thread is fetching one.
    busy: bool,
}

/// What to search with now.
pub(super) struct Kit {
    /// Up to 16 cells there always is one.
    pub(super) guide: Option<Arc<Guide>>,
    /// The [`Shelf::spent`] at which better tables fall due, or `u64::MAX` if none will be in time.
    due: u64,
}

#[derive(Clone, Copy)]
struct Offer {
    tier: Tier,
    entries: u64,
    stored: bool,
    is_damaged: bool,
    /// The nodes spent at which it falls due.
    price: u64,
    /// How often a limit has cut short an attempt to fetch it.
    failures: i32,
}

/// Ends a thread's turn to fetch, also when a user's callback panics.
struct Turn<'a>(&'a Shelf);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        lock(&self.0.state).busy = false;
        self.0.changed.notify_all();
    }
}

impl Shelf {
    /// Books nodes, and returns whether `kit` is still the one to search with.
    pub(super) fn spend(&self, nodes: u64, kit: &Kit) -> bool {
        let grade = kit.guide.as_ref().map_or(0, |guide| guide.tables.tier.grade());
        self.spent.fetch_add(nodes, Relaxed) < kit.due && self.grade.load(Relaxed) == grade
    }

    /// An automaton for a search that wants every shortest solution, or just one. `ahead` is as for
    /// [`Solver::tables`].
    pub(super) fn automaton(&self, every: bool, ahead: u64, memory: u64) -> Arc<Automaton> {
        let nodes = self.spent.load(Relaxed).saturating_add(ahead);
        self.automata.get(self.layout.size, every, nodes, memory)
    }

    pub(super) fn has_tables(&self) -> bool {
        self.grade.load(Relaxed) != 0
    }

    fn new(layout: Layout, solver: &Solver) -> Self {
        let offer = |tier: Tier| {
            let stored = solver.cache.as_ref().is_some_and(|cache| cache.find(tier).is_some());
            let entries = tier.rough_entries();
            let price = match (stored, layout.is_small()) {
                (true, false) => entries / LOADED_PER_NODE,
                (false, _) if !tier.is_essential() => entries / ENTRIES_PER_NODE,
                _ => 0,
            };
            Offer { tier, entries, stored, is_damaged: false, price, failures: 0 }
        };
        let ahead = Tier::ladder(layout).map(offer).collect();
        let state = Mutex::new(State { guide: None, ahead, busy: false });
        let (spent, grade, automata, changed) = Default::default();
        Self { spent, grade, layout, automata, state, changed }
    }
}

impl Solver {
    pub(super) fn shelf(&self, layout: Layout) -> Arc<Shelf> {
        lock(&self.shelves)
            .entry(layout)
            .or_insert_with(|| Arc::new(Shelf::new(layout, self)))
            .clone()
    }

    /// The tables to search with now. `ahead` is the nodes that the caller is sure to spend.
    pub(super) fn tables(&self, shelf: &Shelf, ahead: u64, watch: &Watch) -> Result<Kit, Limit> {
        loop {
            watch.check(0)?;
            let remaining = watch.remaining();
            let mut state = lock(&shelf.state);
            let can_search = state.guide.is_some() || !shelf.layout.is_small();
            if state.busy {
                // Against a deadline, old tables are better than a wait.
                if can_search && remaining.is_some() {
                    return Ok(Kit { guide: state.guide.clone(), due: u64::MAX });
                }
                let pause = Duration::from_millis(5);
                drop(
                    shelf
                        .changed
                        .wait_timeout(state, pause)
                        .unwrap_or_else(PoisonError::into_inner),
                );
                continue;
            }
            let in_time = |offer: &&Offer| remaining.is_none_or(|time| self.delay(offer) < time);
            let spent = shelf.spent.load(Relaxed).saturating_add(ahead);
            let due = state.ahead.iter().filter(in_time).rfind(|offer| offer.price <= spent);
            let offer = match (due, can_search) {
                (Some(offer), _) => *offer,
                (None, false) => *state.ahead.first().ok_or(Limit::Memory)?,
                (None, true) => {
                    let next = state.ahead.iter().filter(in_time).map(|offer| offer.price).min();
                    return Ok(Kit { guide: state.guide.clone(), due: next.unwrap_or(u64::MAX) });
                }
            };
            state.busy = true;
            drop(state);
            let _turn = Turn(shelf);
            match self.fetch(offer, watch) {
                Ok(Some(tables)) => self.install(shelf, tables),
                // Its price stays, so it is rebuilt as soon as there is time.
                Ok(None) => {
                    for same in lock(&shelf.state).ahead.iter_mut().filter(|o| o.tier == offer.tier)
                    {
                        (same.stored, same.is_damaged) = (false, true);
                    }
                }
                Err(Halt::OutOfMemory) => lock(&shelf.state).ahead.retain(|o| o.tier != offer.tier),
                Err(Halt::Stopped) => {
                    let mut state = lock(&shelf.state);
                    state
                        .ahead
                        .iter_mut()
                        .for_each(|o| o.failures += i32::from(o.tier == offer.tier));
                }
            }
        }
    }

    fn delay(&self, offer: &Offer) -> Duration {
        let threads = self.cores.total().min(4) as f64;
        let speed = if offer.stored { LOADED_PER_SECOND } else { BUILT_PER_SECOND * threads };
        Duration::from_secs_f64(offer.entries as f64 / speed * 3_f64.powi(offer.failures.min(4)))
    }

    /// `None` where the stored file proves unsound.
    fn fetch(&self, offer: Offer, watch: &Watch) -> Result<Option<Tables>, Halt> {
        // An essential tier takes milliseconds, and without it no later board would get any further.
        let should_stop = || !offer.tier.is_essential() && watch.check(0).is_err();
        if !offer.tier.is_essential() && offer.entries / 16 > self.budget.limit() {
            return Err(Halt::OutOfMemory);
        }
        let (plan, crew) = (offer.tier.plan(), self.crew(&should_stop));
        if offer.stored {
            return self.load(&plan, &crew);
        }
        // Processes that start together, such as a cluster's workers, build once between them.
        let patience = watch.within(Duration::from_secs(2) + 4 * self.delay(&offer));
        let shared = self.cache.as_ref().filter(|_| offer.entries > SHARED_ENTRIES);
        let _reserved = shared.map(|cache| cache.reserve(offer.tier, || patience.check(0).is_ok()));
        if shared.is_some()
            && !offer.is_damaged
            && let Some(tables) = self.load(&plan, &crew)?
        {
            return Ok(Some(tables));
        }
        let tables = self.build(&plan, &crew)?;
        if let Some(cache) = &self.cache
            && (offer.entries > STORED_ENTRIES || cache.find(offer.tier).is_some())
        {
            match cache.store(&tables) {
                Ok(file) => self.report(&Event::Stored(&file)),
                Err(error) => {
                    self.report(&Event::NotStored { folder: cache.folder(), error: &error })
                }
            }
        }
        Ok(Some(tables))
    }

    /// `None` where there is no sound file.
    pub(super) fn load(&self, plan: &Plan, crew: &Crew) -> Result<Option<Tables>, Halt> {
        let Some(cache) = self.cache.as_ref().filter(|cache| cache.find(plan.tier).is_some())
        else {
            return Ok(None);
        };
        let _claim = self.budget.claim(plan.bytes(), plan.tier.is_essential())?;
        match cache.load(plan, crew) {
            Ok(tables) => Ok(Some(tables)),
            Err(LoadError::Halt(halt)) => Err(halt),
            Err(LoadError::Bad(error)) => {
                self.report(&Event::Damaged { path: &cache.path(plan.tier), error: &error });
                Ok(None)
            }
        }
    }

    pub(super) fn build(&self, plan: &Plan, crew: &Crew) -> Result<Tables, Halt> {
        let _claim = self.budget.claim(plan.build_bytes(), plan.tier.is_essential())?;
        plan.build(crew, &|done| {
            self.report(&Event::Building { size: plan.tier.layout.size, done })
        })
    }

    /// Puts tables to use, unless better ones are there already.
    pub(super) fn install(&self, shelf: &Shelf, tables: Tables) {
        let (grade, bytes) = (tables.tier.grade(), tables.bytes());
        let guide = Arc::new(Guide::new(tables));
        let mut state = lock(&shelf.state);
        if shelf.grade.fetch_max(grade, Relaxed) < grade {
            let old = state.guide.replace(guide).map_or(0, |guide| guide.tables.bytes());
            self.budget.exchange(old, bytes);
            state.ahead.retain(|offer| offer.tier.grade() > grade);
        }
    }
}
