//! What a solver's searches run on: its threads and memory, and for each goal the best heuristic
//! that is worth having.
//!
//! | where | what |
//! |---|---|
//! | `resources` | threads, memory, the cache and the listener; loading, building and storing PDBs with them |
//! | `upgrades` | which PDBs and how much move pruning a search gets, and when to move up to more |
//! | `target` | h-values and optimal searches towards a real goal, with those |
//! | `both_ends` | estimates of a search from either end, and iterations from both |
//! | `event` | progress and notices |

mod both_ends;
mod event;
mod resources;
mod target;
mod upgrades;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

pub(crate) use both_ends::{BothEnds, Estimate, HAS_BOTH_ENDS};
pub use event::Event;
pub(crate) use event::NodeCount;
pub(crate) use resources::Resources;
pub(crate) use target::{Searcher, Target};
use upgrades::Upgrades;

use crate::answer::BuildError;
use crate::board::{Board, Layout, Metric, Symmetry};
use crate::limits::{LAYOUT_BYTES, Limit, SearchBudget};
use crate::pdb::{PdbSet, tiers};
use crate::platform::lock;

type UpgradesByLayout = HashMap<(Layout, Metric), Arc<Upgrades>>;

/// Its clones share their tables.
#[derive(Clone)]
pub(crate) struct Engine {
    pub(crate) resources: Resources,
    upgrades: Arc<Mutex<UpgradesByLayout>>,
}

impl Engine {
    /// An engine with no tables in memory.
    pub(crate) fn new(resources: Resources) -> Self {
        Self { resources, upgrades: Arc::default() }
    }

    /// Stores the tables that proofs search from the goal with: those for each cell that a board's
    /// gap may be on. It does so only for sizes whose proofs are long enough to need them as a
    /// rule, and only where they fit the memory beside the tables of `target`.
    pub(crate) fn store_tables_of_other_ends(
        &self,
        target: &Target,
        budget: SearchBudget,
    ) -> Result<(), BuildError> {
        let (resources, own) = (&self.resources, target.symmetry.layout());
        let layouts = (0..own.size.cells()).map(|home| Layout { home, ..own });
        let last_tiers = layouts
            .filter(|layout| layout.is_canonical() && *layout != own)
            .filter_map(|layout| tiers(layout, target.metric).pop());
        let has_last_tier = target.last_tier_price() == Some(0);
        if !has_last_tier || resources.cache.is_none() || target.metric != Metric::Single {
            return Ok(());
        }
        for catalog in last_tiers.filter(|catalog| catalog.partitions[0].len() > 1) {
            let set = PdbSet::new(&catalog, &resources.pool);
            match resources.load_or_build_and_pin(&set, budget) {
                // The caller has the tables that it cannot do without.
                Ok(_) | Err(BuildError::Limit(Limit::Memory | Limit::Time)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Aims the engine at a goal. All goals with the same canonical layout share their tables.
    pub(crate) fn target<'a>(&'a self, goal: &'a Board, metric: Metric) -> Target<'a> {
        let (resources, symmetry) = (&self.resources, Symmetry::new(goal));
        let (key, mut all) = ((symmetry.layout(), metric), lock(&self.upgrades));
        let upgrades = all.get(&key).cloned().unwrap_or_else(|| {
            // Idle layouts are dropped once all would take more than a minor share of the memory.
            if !all.is_empty()
                && all.len() as u64 * LAYOUT_BYTES > resources.memory.overhead_allowance()
            {
                all.retain(|_, upgrades| Arc::strong_count(upgrades) > 1);
            }
            let same_size = all.iter().find(|((layout, _), _)| layout.size == key.0.size);
            let new = Arc::new(Upgrades::new(
                resources,
                key.0,
                metric,
                same_size.map(|(_, other)| &**other),
            ));
            all.entry(key).or_insert(new).clone()
        });
        Target { resources, goal, metric, symmetry, upgrades }
    }
}
