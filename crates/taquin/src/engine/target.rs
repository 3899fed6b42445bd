//! The engine's work towards one goal, which it does on that goal's canonical layout.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::resources::Resources;
use super::upgrades::{Choice, Upgrades};
use crate::answer::BuildError;
use crate::board::{Board, Metric, Move, Symmetry};
use crate::limits::{Limit, SearchBudget};
use crate::optimal::{Heuristic, MovePruning, Outcome, Poll, Search, heuristic_of};
use crate::pdb::{PdbSet, TableFile, tiers};
use crate::platform::lock;

/// The engine, aimed at a goal in a metric.
pub(crate) struct Target<'a> {
    pub(crate) resources: &'a Resources,
    pub(crate) goal: &'a Board,
    pub(crate) metric: Metric,
    pub(crate) symmetry: Symmetry<'a>,
    pub(crate) upgrades: Arc<Upgrades>,
}

/// A heuristic and move pruning for one target. Its searches are interrupted when better tables
/// fall due, and the caller should then ask for a new searcher.
pub(crate) struct Searcher<'a> {
    pub(super) target: &'a Target<'a>,
    pub(super) choice: Choice,
    pruning: Arc<MovePruning>,
    wanted: usize,
}

impl Target<'_> {
    /// The h-value of a solvable board, by the heuristic that a search would get now.
    pub(crate) fn estimate(&self, board: &Board, budget: SearchBudget) -> Result<usize, Limit> {
        let heuristic = self.upgrades.choose(self.resources, 0, budget)?.heuristic;
        Ok(heuristic.estimate(&self.symmetry.homes(board)))
    }

    /// The lowest tier of PDBs, whichever is in use, if the layout has any.
    pub(crate) fn first_tier(
        &self,
        budget: SearchBudget,
    ) -> Result<Option<Arc<dyn Heuristic>>, Limit> {
        let mut first = lock(&self.upgrades.first_tier);
        if first.is_none()
            && let Some(catalog) = tiers(self.symmetry.layout(), self.metric).first()
        {
            let set = PdbSet::new(catalog, &self.resources.pool);
            self.resources.load_or_build(&set, budget)?;
            *first = Some(heuristic_of(&set));
        }
        Ok(first.clone())
    }

    /// Prepares searches for up to `wanted` solutions each, and first fetches any tables that are
    /// due. The caller is sure to generate about `nodes`.
    pub(crate) fn searcher(
        &self,
        wanted: usize,
        nodes: u64,
        budget: SearchBudget,
    ) -> Result<Searcher<'_>, Limit> {
        let choice = self.upgrades.choose(self.resources, nodes, budget)?;
        Ok(self.searcher_with(choice, wanted, nodes, budget))
    }

    /// The nodes that it costs to fetch the last tier of PDBs, unless that cannot be had.
    pub(crate) fn last_tier_price(&self) -> Option<u64> {
        self.upgrades.last_tier_price()
    }

    /// [`Self::searcher`] with the last tier of PDBs whatever its price, if the limits allow it.
    pub(crate) fn best_searcher(
        &self,
        wanted: usize,
        nodes: u64,
        budget: SearchBudget,
    ) -> Option<Searcher<'_>> {
        let choice = self.upgrades.choose_last_tier(self.resources, budget)?;
        Some(self.searcher_with(choice, wanted, nodes, budget))
    }

    fn searcher_with(
        &self,
        choice: Choice,
        wanted: usize,
        nodes: u64,
        budget: SearchBudget,
    ) -> Searcher<'_> {
        let pruning = match wanted == 1 && self.metric == Metric::Single {
            true => self.upgrades.pruning(self.resources, nodes, budget),
            false => Arc::new(MovePruning::new(self.symmetry.layout().size, 0)),
        };
        Searcher { target: self, choice, pruning, wanted }
    }

    /// Loads or builds the highest tier that fits the memory, and puts it to use. Returns its file,
    /// if there is a cache.
    pub(crate) fn fetch_best_tier(
        &self,
        budget: SearchBudget,
    ) -> Result<Option<TableFile>, BuildError> {
        let (resources, tiers) = (self.resources, tiers(self.symmetry.layout(), self.metric));
        tiers.first().ok_or(BuildError::Unsupported(self.goal.size()))?;
        for (tier, catalog) in tiers.iter().enumerate().rev() {
            let set = PdbSet::new(catalog, &resources.pool);
            let file = resources.load_or_build_and_pin(&set, budget);
            match file {
                Err(BuildError::Limit(Limit::Memory)) => continue,
                Err(BuildError::Limit(_)) => {}
                // Tables that could not be stored still serve this process.
                _ => self.upgrades.install(tier, &set),
            }
            return file;
        }
        Err(Limit::Memory.into())
    }
}

impl Searcher<'_> {
    pub(crate) fn goal(&self) -> &Board {
        self.target.goal
    }

    /// The same with no move pruning, but that of slides which undo each other.
    pub(crate) fn without_move_pruning(&self) -> Self {
        let pruning = Arc::new(MovePruning::new(self.target.symmetry.layout().size, 0));
        Self { choice: self.choice.clone(), pruning, ..*self }
    }

    /// Looks for optimal solutions that begin with the legal slides of `opening`, and have one of
    /// some `lengths`. No solution may be shorter than those.
    pub(crate) fn run(
        &self,
        board: &Board,
        opening: &[Move],
        lengths: RangeInclusive<usize>,
        poll: Poll,
    ) -> Outcome {
        let search = |search: &Search| self.choice.heuristic.search(search);
        self.real_outcome(self.with_search(board, opening, lengths, poll, search), opening)
    }

    /// Hands `run` the search below an opening. Returns `None` where the
    /// opening is too long, or move pruning refuses it.
    pub(super) fn with_search<T>(
        &self,
        board: &Board,
        opening: &[Move],
        lengths: RangeInclusive<usize>,
        poll: Poll,
        run: impl FnOnce(&Search) -> T,
    ) -> Option<T> {
        let Target { resources, symmetry, upgrades, .. } = self.target;
        let (mut board, made) = (board.clone(), opening.len());
        board.play(opening).expect("an opening is legal");
        let canonical = Vec::from_iter(opening.iter().map(|&m| symmetry.canonical_slide(m)));
        // Stored nodes save work only in a later iteration.
        let stored =
            if lengths.start() == lengths.end() { 0 } else { resources.memory.stored_nodes() };
        let search = Search {
            homes: &symmetry.homes(&board),
            thresholds: lengths.start().saturating_sub(made)..=lengths.end().checked_sub(made)?,
            wanted: self.wanted,
            pruning: &self.pruning,
            pruning_state: self.pruning.after(&canonical)?,
            stored_nodes: stored as usize,
            cores: &resources.cores,
            simd: resources.simd,
            poll: &|bound, nodes| poll(made + bound, nodes) & upgrades.spend(nodes, &self.choice),
        };
        Some(run(&search))
    }

    /// Turns the outcome of such a search into one for the real board before the opening.
    pub(super) fn real_outcome(&self, outcome: Option<Outcome>, opening: &[Move]) -> Outcome {
        let mut outcome = outcome.unwrap_or_default();
        outcome.lower_bound += opening.len();
        for solution in &mut outcome.solutions {
            solution.iter_mut().for_each(|slide| *slide = self.target.symmetry.real_slide(*slide));
            solution.splice(..0, opening.iter().copied());
        }
        outcome
    }
}
