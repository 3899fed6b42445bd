//! Runs pieces with the tables that a solver has or can get.

use super::piece::{Piece, Verdict};
use crate::board::Metric;
use crate::engine::{BothEnds, Engine, HAS_BOTH_ENDS, NodeCount, Searcher, Target};
use crate::limits::{Limit, SearchBudget};
use crate::optimal::Outcome;

/// What the pieces of one iteration are searched with.
pub(super) struct Searchers<'a> {
    /// For the pieces that lead to the goal of each of two targets, if the iteration has such
    /// pieces.
    towards: [Option<Searcher<'a>>; 2],
}

impl<'a> Searchers<'a> {
    /// Fetches the tables for the iteration of a piece, and for up to `wanted` solutions in each.
    /// `targets` are aimed at the two ends.
    pub(super) fn for_iteration(
        targets: [&'a Target; 2],
        piece: &Piece,
        wanted: usize,
        budget: SearchBudget,
    ) -> Result<Self, Limit> {
        let (mut towards, is_two_ended) = ([None, None], piece.share.is_some());
        for (searcher, target) in towards.iter_mut().zip(targets) {
            // The division between the two ends is defined by the h-values of the last tier of PDBs,
            // so those are fetched whatever they cost.
            if is_two_ended && HAS_BOTH_ENDS {
                *searcher = target.best_searcher(wanted, piece.iteration_nodes, budget);
            }
            if searcher.is_none() && (is_two_ended || *target.goal == piece.problem.goal) {
                *searcher = Some(target.searcher(wanted, piece.iteration_nodes, budget)?);
            }
        }
        Ok(Self { towards })
    }
}

pub(super) struct Runner<'a> {
    searchers: &'a Searchers<'a>,
    both_ends: Option<BothEnds<'a>>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(searchers: &'a Searchers) -> Self {
        let both_ends = match &searchers.towards {
            [Some(first), Some(second)] => BothEnds::new([first, second]),
            _ => None,
        };
        Self { searchers, both_ends }
    }

    /// Searches a piece. `poll` gets the new nodes, and returns whether to go on.
    pub(super) fn run(&self, piece: &Piece, poll: &(dyn Fn(u64) -> bool + Sync)) -> Outcome {
        let (Piece { problem, opening, length, .. }, poll) = (piece, &|_, nodes| poll(nodes));
        let mut searchers = self.searchers.towards.iter().enumerate();
        let own = searchers.find_map(|(end, searcher)| {
            Some((end, searcher.as_ref().filter(|s| *s.goal() == problem.goal)?))
        });
        let (end, searcher) = own.expect("the piece is of their iteration");
        let Some(share) = piece.share else {
            return searcher.run(&problem.board, opening, *length..=*length, poll);
        };
        let in_share = self
            .both_ends
            .as_ref()
            .and_then(|ends| ends.search(end, opening, *length, share, poll));
        // Those PDBs may be missing, or the piece's opening may already pass the bound at which the two
        // ends meet. Then only a search that prunes no solution at all is sure to cover this end's
        // share. That is far slower.
        in_share.unwrap_or_else(|| {
            searcher.without_move_pruning().run(
                &problem.board,
                opening,
                *length..=length + share.skip,
                poll,
            )
        })
    }
}

/// Runs one piece on this thread, and starts it again whenever better tables fall due.
pub(crate) fn run_piece(
    engine: &Engine,
    piece: &Piece,
    budget: SearchBudget,
) -> Result<Verdict, Limit> {
    let (nodes, _core) = (NodeCount::default(), engine.resources.cores.take());
    let targets =
        [&piece.problem.goal, &piece.problem.board].map(|end| engine.target(end, Metric::Single));
    let poll = |new| budget.check(nodes.add(new, drop)).is_ok();
    loop {
        let searchers = Searchers::for_iteration(targets.each_ref(), piece, 1, budget)?;
        let mut outcome = Runner::new(&searchers).run(piece, &poll);
        if !outcome.is_interrupted {
            return Ok(piece.verdict(outcome.solutions.pop(), outcome.nodes));
        }
        budget.check(nodes.get())?;
    }
}
