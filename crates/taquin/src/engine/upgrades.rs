//! Decides which tier of pattern databases a layout's searches get, and how much move pruning.
//!
//! This is the rent-or-buy problem. A tier is built once the searches on its layout have cost as
//! much as building it will, which never pays much more than twice what perfect foresight would. Up
//! to 16 cells, the best stored tier that fits is loaded at once. Above that, searches start
//! without tables, and loading has its price too.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::event::Event;
use super::resources::Resources;
use crate::answer::BuildError;
use crate::board::{Layout, Metric};
use crate::limits::{Limit, SearchBudget};
use crate::optimal::{Heuristic, LinearConflicts, MovePruning, heuristic_of};
use crate::pdb::{Catalog, PdbSet, tiers};
use crate::platform::lock;

/// Generating one node takes about as long as building this many entries, in slides and in
/// multi-tile moves, or as loading this many.
const BUILT_PER_NODE: u64 = 12;
const BUILT_PER_MULTI_NODE: u64 = 50;
const LOADED_PER_NODE: u64 = 4_000;

/// Cautious speeds in entries a second, which tell whether tables can be ready before a deadline.
/// The first is for each thread, up to the number at which memory becomes the limit.
const BUILT_PER_SECOND: f64 = 150e6;
const MAX_BUILDING_THREADS: usize = 4;
const LOADED_PER_SECOND: f64 = 8e9;

/// Tiers with fewer entries are quicker to build than to find on disk.
const WORTH_STORING: u64 = 2_000_000;

/// Tiers with fewer entries are quicker to build than to wait for another process to build.
const WORTH_WAITING_FOR: u64 = 20_000_000;

/// Another process that is building a tier is taken to be stuck after this many times the estimated
/// time, and this much more for a busy machine.
const PATIENCE_PER_BUILD: u32 = 4;
const LEAST_PATIENCE: Duration = Duration::from_secs(2);

/// A tier whose fetching keeps being cut short is still tried by a call with this many times the
/// time that it should take.
const MAX_SLOWNESS: f64 = 81.0;

/// How often a thread looks whether another has finished fetching tables.
const RETRY: Duration = Duration::from_millis(1);

/// Move pruning examines one sequence for this many nodes of search, which takes a few per cent of
/// the time.
const NODES_PER_SEQUENCE: u64 = 80;

/// Under a deadline, move pruning is sized for at most this many nodes for each second left, so
/// that it is ready in time.
const NODES_PER_SECOND: f64 = 3e7;

/// With fewer sequences no duplicates are found, and with more the machine falls out of the CPU's
/// cache.
const SEQUENCES: (u64, u64) = (1_500, 1_000_000);

/// Up to 16 cells there are few duplicates, and a long batch should not take more memory than a
/// short one.
const MAX_SEQUENCES_IF_SMALL: u64 = 24_000;

/// Move pruning, with the number of its sequences.
type SizedPruning = (u64, Arc<MovePruning>);

/// The heuristic in use for one layout and metric, and the better ones that may follow it.
pub(crate) struct Upgrades {
    layout: Layout,
    tier_count: usize,
    /// The nodes that all searches on this layout have generated.
    spent: AtomicU64,
    /// How many tiers there are up to the one in use, or 0 without any. It changes only while
    /// `state` is locked.
    level: AtomicUsize,
    state: Mutex<State>,
    /// The latest move pruning, which all layouts of one size share.
    pruning: Arc<Mutex<Option<SizedPruning>>>,
    /// The lowest tier, once a textbook search has asked for it.
    pub(super) first_tier: Mutex<Option<Arc<dyn Heuristic>>>,
}

struct State {
    heuristic: Option<Arc<dyn Heuristic>>,
    /// The higher tiers that have not been ruled out, from the lowest.
    candidates: Vec<Candidate>,
    /// Whether a thread is loading or building one of them.
    is_fetching: bool,
}

#[derive(Clone)]
struct Candidate {
    tier: usize,
    catalog: Catalog,
    entries: u64,
    /// The nodes spent at which it falls due.
    price: u64,
    is_stored: bool,
    is_damaged: bool,
    /// Its time is reckoned to be this many times the usual. That triples whenever a limit cuts an
    /// attempt short.
    slowness: f64,
}

/// What to search with now.
#[derive(Clone)]
pub(super) struct Choice {
    pub(super) heuristic: Arc<dyn Heuristic>,
    level: usize,
    /// The nodes spent at which a better tier falls due, or `u64::MAX` if none will in time.
    expiry: u64,
}

impl Upgrades {
    pub(super) fn new(
        resources: &Resources,
        layout: Layout,
        metric: Metric,
        same_size: Option<&Self>,
    ) -> Self {
        let candidate = |(tier, catalog)| Candidate::new(resources, tier, catalog);
        let candidates =
            Vec::from_iter(tiers(layout, metric).into_iter().enumerate().map(candidate));
        let tier_count = candidates.len();
        let starts_bare = metric == Metric::Single && !layout.is_small();
        let heuristic = starts_bare.then(|| Arc::new(LinearConflicts(layout)) as _);
        let state = Mutex::new(State { heuristic, candidates, is_fetching: false });
        let pruning = same_size.map(|other| other.pruning.clone()).unwrap_or_default();
        let (spent, level, first_tier) = Default::default();
        Self { layout, tier_count, spent, level, state, pruning, first_tier }
    }

    pub(crate) fn has_pdbs(&self) -> bool {
        self.level.load(Relaxed) != 0
    }

    /// The nodes that it costs to fetch the last tier, which are none once that is in use. Returns
    /// `None` if it has been ruled out, or the layout has no tiers.
    pub(super) fn last_tier_price(&self) -> Option<u64> {
        let state = lock(&self.state);
        let is_in_use = self.has_pdbs() && self.level.load(Relaxed) == self.tier_count;
        let last = state.candidates.iter().find(|candidate| candidate.tier + 1 == self.tier_count);
        if is_in_use { Some(0) } else { last.map(|candidate| candidate.price) }
    }

    /// Fetches the last tier whatever its price, and returns it unless the limits rule it out.
    pub(super) fn choose_last_tier(
        &self,
        resources: &Resources,
        budget: SearchBudget,
    ) -> Option<Choice> {
        let choice = self.choose(resources, self.last_tier_price()?, budget).ok()?;
        (choice.level == self.tier_count).then_some(choice)
    }

    /// Counts a search's nodes, and returns whether `choice` is still the one to search with.
    pub(super) fn spend(&self, nodes: u64, choice: &Choice) -> bool {
        self.spent.fetch_add(nodes, Relaxed) < choice.expiry
            && self.level.load(Relaxed) == choice.level
    }

    /// Fetches any tier that is due, counting `expected_nodes` as spent, and returns the heuristic
    /// to search with.
    pub(super) fn choose(
        &self,
        resources: &Resources,
        expected_nodes: u64,
        budget: SearchBudget,
    ) -> Result<Choice, Limit> {
        loop {
            budget.check(0)?;
            let (time_left, mut state) = (budget.time_left(), lock(&self.state));
            // While another thread is fetching, no tier is on offer to this one.
            let is_on_offer = |c: &&Candidate| {
                !state.is_fetching && time_left.is_none_or(|t| c.time(resources) < t)
            };
            let on_offer = || state.candidates.iter().filter(is_on_offer);
            let spent = self.spent.load(Relaxed).saturating_add(expected_nodes);
            let candidate = match (on_offer().rfind(|c| c.price <= spent), state.heuristic.clone())
            {
                (Some(due), _) => due.clone(),
                // Against a deadline, the tables at hand are better than a wait for another thread.
                (None, Some(heuristic)) if !state.is_fetching || time_left.is_some() => {
                    let expiry = on_offer().map(|c| c.price).min().unwrap_or(u64::MAX);
                    return Ok(Choice { heuristic, level: self.level.load(Relaxed), expiry });
                }
                _ if state.is_fetching => {
                    drop(state);
                    std::thread::sleep(RETRY);
                    continue;
                }
                _ => state.candidates.first().ok_or(Limit::Memory)?.clone(),
            };
            state.is_fetching = true;
            drop(state);
            scopeguard::defer!(lock(&self.state).is_fetching = false);
            let fetched = self.fetch(resources, &candidate, budget);
            lock(&self.state).candidates.retain_mut(|same| {
                match fetched {
                    _ if same.tier != candidate.tier => {}
                    Ok(true) | Err(Limit::Memory) => return false,
                    // Its file has been deleted since, so it has the price of building again.
                    Ok(false) if resources.cache_with(&same.catalog).is_none() => {
                        *same = Candidate::new(resources, same.tier, same.catalog.clone());
                    }
                    // Its price stays, so it is built again as soon as there is time.
                    Ok(false) => (same.is_stored, same.is_damaged) = (false, true),
                    Err(_) => same.slowness = MAX_SLOWNESS.min(3.0 * same.slowness),
                }
                true
            });
        }
    }

    /// Loads or builds a tier, and puts it to use. Returns false where its stored file is gone,
    /// or proves unsound.
    fn fetch(
        &self,
        resources: &Resources,
        candidate: &Candidate,
        budget: SearchBudget,
    ) -> Result<bool, Limit> {
        let Candidate { tier, ref catalog, entries, .. } = *candidate;
        let budget = if catalog.is_essential { SearchBudget::default() } else { budget };
        // A byte holds 8 entries, and their estimate may be too high by a factor of 2. A tier that
        // would not fit even so is not worth the time of making its index.
        if !catalog.is_essential && entries / 8 / 2 > resources.memory.limit() {
            return Err(Limit::Memory);
        }
        let set = PdbSet::new(catalog, &resources.pool);
        if candidate.is_stored && !resources.load(&set, budget)? {
            return Ok(false);
        }
        if !candidate.is_stored {
            // Processes that start together, such as a cluster's workers, build once between them.
            let patience =
                budget.within(LEAST_PATIENCE + PATIENCE_PER_BUILD * candidate.time(resources));
            let shared = resources.cache().filter(|_| entries > WORTH_WAITING_FOR);
            let _lock =
                shared.map(|cache| cache.lock_for_building(catalog, || patience.check(0).is_ok()));
            if shared.is_none() || candidate.is_damaged || !resources.load(&set, budget)? {
                resources.build(&set, budget)?;
                if (entries > WORTH_STORING || resources.cache_with(catalog).is_some())
                    && let Err(BuildError::Store { folder, error }) = &resources.store(&set, false)
                {
                    resources.report(&Event::NotStored { folder, error });
                }
            }
        }
        self.install(tier, &set);
        Ok(true)
    }

    /// Puts a tier to use, unless a better one is in use already.
    pub(super) fn install(&self, tier: usize, set: &PdbSet) {
        let (heuristic, mut state) = (heuristic_of(set), lock(&self.state));
        if self.level.fetch_max(tier + 1, Relaxed) <= tier {
            state.heuristic = Some(heuristic);
            state.candidates.retain(|candidate| candidate.tier > tier);
        }
    }

    /// Move pruning in proportion to the work so far and that to come.
    pub(super) fn pruning(
        &self,
        resources: &Resources,
        expected_nodes: u64,
        budget: SearchBudget,
    ) -> Arc<MovePruning> {
        let in_time = budget.time_left().map_or(f64::MAX, |t| t.as_secs_f64() * NODES_PER_SECOND);
        let nodes = self.spent.load(Relaxed).saturating_add(expected_nodes.min(in_time as u64));
        let room = resources.memory.overhead_allowance() / MovePruning::SEQUENCE_BYTES;
        let room = if self.layout.is_small() { room.min(MAX_SEQUENCES_IF_SMALL) } else { room };
        let wanted = (nodes / NODES_PER_SEQUENCE).min(room).clamp(SEQUENCES.0, SEQUENCES.1);
        // A machine is replaced only by one four times as large, or by the largest, so the earlier
        // ones cost little.
        let mut latest = lock(&self.pruning);
        latest
            .take_if(|&mut (sequences, _)| wanted > sequences && wanted >= room.min(4 * sequences));
        let make = || (wanted, Arc::new(MovePruning::new(self.layout.size, wanted as usize)));
        latest.get_or_insert_with(make).1.clone()
    }
}

impl Candidate {
    fn new(resources: &Resources, tier: usize, catalog: Catalog) -> Self {
        let (entries, is_stored) =
            (catalog.rough_entries(), resources.cache_with(&catalog).is_some());
        let price = match catalog.metric {
            _ if catalog.is_essential || is_stored && catalog.layout.is_small() => 0,
            _ if is_stored => entries / LOADED_PER_NODE,
            Metric::Single => entries / BUILT_PER_NODE,
            Metric::Multi => entries / BUILT_PER_MULTI_NODE,
        };
        Self { tier, catalog, entries, price, is_stored, is_damaged: false, slowness: 1.0 }
    }

    /// A cautious estimate of the time that fetching it takes.
    fn time(&self, resources: &Resources) -> Duration {
        let threads = resources.cores.total().min(MAX_BUILDING_THREADS) as f64;
        let speed = if self.is_stored { LOADED_PER_SECOND } else { BUILT_PER_SECOND * threads };
        Duration::from_secs_f64(self.entries as f64 / speed * self.slowness)
    }
}
