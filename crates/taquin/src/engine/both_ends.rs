//! Prices the ways to search an iteration, from either end or from both, and runs the work units of
//! a two-ended one. `optimal/two_ended/mod.rs` says why that loses no solution.

use std::any::Any;
use std::ops::ControlFlow;

use super::target::Searcher;
use crate::board::{Board, Move, Size};
use crate::limits::{Claim, Limit, SearchBudget};
use crate::optimal::{AdditivePdbs, HeuristicPair, Outcome, Poll, Search, Share};

/// Each thread has a lookup cache of 2 MB for each end, and about a megabyte of nodes.
const THREAD_BYTES: u64 = 5 << 20;

/// Above this many cells a partition has more patterns than a lane has room for.
const MAX_CELLS: usize = 25;

/// A page has no memory for a second set of tables, so its download leaves out the code for them.
pub(crate) const HAS_BOTH_ENDS: bool = !cfg!(target_family = "wasm");

/// A search from the start to the goal (0) and one from the goal to the start (1), each with the
/// heuristics of both.
pub(crate) struct BothEnds<'a> {
    searchers: [&'a Searcher<'a>; 2],
    pairs: [HeuristicPair<'a>; 2],
    _claim: Claim,
}

/// The nodes that an iteration would take, by a sample.
pub(crate) struct Estimate {
    /// From the start alone, and from the goal alone.
    pub(crate) alone: [f64; 2],
    /// The start's share in the cheapest division between the ends, and the nodes of each end then.
    pub(crate) share: Share,
    pub(crate) shared: [f64; 2],
}

impl<'a> BothEnds<'a> {
    /// Whether boards of a size can be searched in this way.
    pub(crate) fn suits(size: Size) -> bool {
        HAS_BOTH_ENDS && size.cells() <= MAX_CELLS
    }

    /// Returns `None` unless both searchers have PDBs that the two-ended kernel takes, and there is
    /// memory for it.
    pub(crate) fn new(searchers: [&'a Searcher<'a>; 2]) -> Option<Self> {
        let end = |searcher: &'a Searcher| {
            let pdbs = (&*searcher.choice.heuristic as &dyn Any).downcast_ref::<AdditivePdbs>()?;
            HAS_BOTH_ENDS.then_some((searcher.target.goal, pdbs))
        };
        // The searcher from the start aims at the goal, and so has the PDBs that lead to it.
        let [goal, start] = [end(searchers[0])?, end(searchers[1])?];
        let pairs = [HeuristicPair::new(start, goal)?, HeuristicPair::new(goal, start)?];
        let memory = &searchers[0].target.resources.memory;
        let _claim = memory.claim(THREAD_BYTES * memory.threads(), false).ok()?;
        Some(Self { searchers, pairs, _claim })
    }

    pub(crate) fn has_several_partitions(&self) -> bool {
        self.pairs[0].has_several_partitions()
    }

    /// The board at one end, which is the other end's goal.
    fn root(&self, end: usize) -> &Board {
        self.searchers[1 - end].target.goal
    }

    /// Samples the iteration whose threshold is `skip` beyond a lower bound above 0. It keeps
    /// `width` nodes of each stratum.
    pub(crate) fn estimate(
        &self,
        [bound, skip]: [usize; 2],
        width: usize,
        budget: SearchBudget,
    ) -> Result<Estimate, Limit> {
        // For each end, the nodes that it takes with each limit on its b-values.
        let (threshold, mut nodes_up_to) = (bound + skip, [Vec::new(), Vec::new()]);
        let sample = |(end, nodes_up_to): (usize, &mut Vec<f64>)| {
            let (lengths, poll) = (threshold..=threshold, &|_, _| budget.check(0).is_ok());
            let sample = |search: &Search| self.pairs[end].sample(search, width);
            let counts =
                self.searchers[end].with_search(self.root(end), &[], lengths, poll, sample);
            for count in counts.into_iter().flatten() {
                nodes_up_to.push(nodes_up_to.last().unwrap_or(&0.0) + count);
            }
            ControlFlow::Continue(())
        };
        let _ = self.searchers[0]
            .target
            .resources
            .cores
            .share(nodes_up_to.iter_mut().enumerate(), || sample);
        budget.check(0)?;
        let ([start, goal], heuristics) = (nodes_up_to, self.pairs[0].fingerprint());
        let shares =
            (0..2 * threshold).map(|limit| Share { middle: bound / 2, limit, skip, heuristics });
        let nodes = |share: Share| [start[share.limit], goal[share.complement(bound).limit]];
        let total = |share: &Share| nodes(*share).iter().sum::<f64>();
        let share =
            shares.filter(|share| share.suits(bound)).min_by(|a, b| total(a).total_cmp(&total(b)));
        let share = share.expect("the bound is above 0");
        Ok(Estimate {
            alone: [start[2 * threshold], goal[2 * threshold]],
            share,
            shared: nodes(share),
        })
    }

    /// [`Searcher::run`] from one end, for its share of the iteration that follows a lower bound.
    /// Returns `None` where the share is by other heuristics, or the opening goes as far as its
    /// middle.
    pub(crate) fn search(
        &self,
        end: usize,
        opening: &[Move],
        bound: usize,
        share: Share,
        poll: Poll,
    ) -> Option<Outcome> {
        let (searcher, pair, threshold) =
            (self.searchers[end], &self.pairs[end], bound + share.skip);
        let is_ours = HAS_BOTH_ENDS && share.heuristics == pair.fingerprint();
        (is_ours && opening.len() < share.middle).then(|| {
            let search = |search: &Search| pair.search(search, share, opening.len());
            let outcome =
                searcher.with_search(self.root(end), opening, threshold..=threshold, poll, search);
            searcher.real_outcome(outcome, opening)
        })
    }
}
