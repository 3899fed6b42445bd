//! What a solver returns: an answer whose solutions have been replayed, or an error.

mod error;

use std::time::Duration;

pub use error::{BuildError, ProofError, SolveError};

use crate::board::{Board, Metric, Move, is_solvable};
use crate::limits::Limit;
use crate::method::Step;
use crate::puzzle::Puzzle;

/// What a solver has found out about a board: that it is impossible, or a solution and a lower
/// bound. A solution is missing only where it is too long to hold, or to find within a limit.
#[derive(Clone, Debug)]
pub struct Answer {
    board: Board,
    metric: Metric,
    findings: Findings,
}

/// What a search claims. Nothing in it has been checked, and it reaches a caller only inside an
/// [`Answer`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    /// This is `None` for an impossible board.
    pub(crate) lower_bound: Option<usize>,
    /// They all have the same length.
    pub(crate) solutions: Vec<Vec<Move>>,
    pub(crate) steps: Vec<Step>,
    pub(crate) is_complete: bool,
    pub(crate) limit: Option<Limit>,
    pub(crate) nodes: u64,
    pub(crate) time: Duration,
}

impl Findings {
    /// What is known without any search: whether the board can be solved, and the plainest lower
    /// bound.
    pub(crate) fn begin(board: &Board, goal: &Board, metric: Metric) -> Self {
        let lower_bound = is_solvable(board, goal).then(|| metric.plain_bound(board, goal));
        Self { lower_bound, is_complete: lower_bound.is_none(), ..Self::default() }
    }

    /// The length of the best solution so far.
    pub(crate) fn length(&self, metric: Metric) -> Option<usize> {
        self.solutions.first().map(|moves| metric.length(moves))
    }

    /// Whether there is a solution that meets the lower bound.
    pub(crate) fn is_proven(&self, metric: Metric) -> bool {
        self.lower_bound.is_some() && self.length(metric) == self.lower_bound
    }

    /// Takes up to `most` optimal solutions, in alphabetical order. `is_all` says that the search
    /// for them was not cut short.
    pub(crate) fn list(&mut self, mut solutions: Vec<Vec<Move>>, most: usize, is_all: bool) {
        solutions.sort_by(|a, b| a.iter().map(|m| m.letter()).cmp(b.iter().map(|m| m.letter())));
        self.is_complete = is_all && solutions.len() <= most;
        solutions.truncate(most);
        self.solutions = solutions;
    }
}

impl Answer {
    /// Every answer is made here. It replays every solution, and panics at one that is
    /// illegal, misses the goal or beats the lower bound: that would be a fault of ours, which must
    /// never reach the caller as a result.
    pub(crate) fn new(board: &Board, goal: &Board, metric: Metric, findings: Findings) -> Self {
        for moves in &findings.solutions {
            let mut end = board.clone();
            let solves = end.follow(moves).is_ok() && end == *goal;
            let fits = findings.lower_bound.is_some_and(|bound| bound <= metric.length(moves));
            assert!(solves && fits, "a solution of {board:?} is wrong");
        }
        Self { board: board.clone(), metric, findings }
    }

    /// [`Self::new`] for a puzzle with at most one solution, which is replayed by its rules too.
    pub(crate) fn of_puzzle(puzzle: &Puzzle, metric: Metric, findings: Findings) -> Self {
        let mut end = puzzle.clone();
        if let Some(moves) = findings.solutions.first() {
            assert!(
                end.follow(moves).is_ok() && end.is_solved(),
                "a solution of {puzzle} is wrong"
            );
        }
        Self::new(puzzle.board(), end.board(), metric, findings)
    }

    /// Words its steps with a puzzle's labels.
    pub(crate) fn with_labels_of(mut self, puzzle: &Puzzle) -> Self {
        self.findings.steps.iter_mut().for_each(|step| step.take_labels_of(puzzle));
        self
    }

    /// The optimal length, or `None` for an impossible board. An answer without a proof gives the
    /// limit that it met.
    pub(crate) fn proven_length(&self) -> Result<Option<usize>, Limit> {
        match self.is_shortest() || !self.is_solvable() {
            true => Ok(self.length()),
            false => Err(self.limit().expect("only a limit keeps a proof from being completed")),
        }
    }

    pub(crate) fn into_findings(self) -> Findings {
        self.findings
    }

    /// The board that was asked about.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whether the board can reach the goal. This is always known.
    pub fn is_solvable(&self) -> bool {
        self.findings.lower_bound.is_some()
    }

    /// The best solution found, slide by slide.
    pub fn moves(&self) -> Option<&[Move]> {
        self.solutions().next()
    }

    /// What its lengths count.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The length of that solution.
    pub fn length(&self) -> Option<usize> {
        self.findings.length(self.metric)
    }

    /// The tiles that it pushes.
    pub fn tiles(&self) -> Option<Vec<u16>> {
        self.board.clone().play(self.moves()?).ok()
    }

    /// In [`crate::Mode::Human`], that solution as explained steps.
    pub fn steps(&self) -> &[Step] {
        &self.findings.steps
    }

    /// Whether there is a solution, and it is proven that none is shorter.
    pub fn is_shortest(&self) -> bool {
        self.findings.is_proven(self.metric)
    }

    /// For a solvable board, a length that is proven to be needed.
    pub fn lower_bound(&self) -> Option<usize> {
        self.findings.lower_bound
    }

    /// The solutions found: at most one, unless [`crate::Options::all`] asked for more.
    pub fn solutions(&self) -> impl ExactSizeIterator<Item = &[Move]> {
        self.findings.solutions.iter().map(Vec::as_slice)
    }

    /// Whether [`Self::solutions`] is proven to be every shortest solution.
    pub fn is_complete(&self) -> bool {
        self.findings.is_complete
    }

    /// The limit that ended the search before the proof that was asked for.
    pub fn limit(&self) -> Option<Limit> {
        self.findings.limit
    }

    /// The boards that the searches generated, the beam's included.
    pub fn nodes(&self) -> u64 {
        self.findings.nodes
    }

    /// The time of the search, without building or loading tables.
    pub fn time(&self) -> Duration {
        self.findings.time
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Move::{Down, Left, Up};

    #[test]
    fn a_length_is_proven_by_the_bound_and_not_by_the_absence_of_a_limit() {
        let [board, goal]: [Board; 2] = ["0 1 2/4 5 3", "1 2 3/4 5 0"].map(|t| t.parse().unwrap());
        let proven = |bound, limit| {
            let (lower_bound, solutions) = (Some(bound), vec![vec![Left, Left, Up]]);
            let findings = Findings { lower_bound, solutions, limit, ..Findings::default() };
            let answer = Answer::new(&board, &goal, Metric::Single, findings);
            std::panic::catch_unwind(|| answer.proven_length()).ok()
        };
        assert_eq!(proven(3, Some(Limit::Time)), Some(Ok(Some(3))));
        assert_eq!(proven(1, Some(Limit::Time)), Some(Err(Limit::Time)));
        assert_eq!(proven(1, None), None);
    }

    #[test]
    fn only_a_solution_that_replays_and_respects_its_bound_makes_an_answer() {
        let [board, goal]: [Board; 2] = ["0 1 2/4 5 3", "1 2 3/4 5 0"].map(|t| t.parse().unwrap());
        let is_accepted = |moves: &[Move], lower_bound| {
            let findings =
                Findings { lower_bound, solutions: vec![moves.into()], ..Findings::default() };
            std::panic::catch_unwind(|| Answer::new(&board, &goal, Metric::Single, findings))
                .is_ok()
        };
        assert!(is_accepted(&[Left, Left, Up], Some(3)));
        assert!(!is_accepted(&[Left, Left], Some(1)), "it stops short of the goal");
        assert!(!is_accepted(&[Down, Left, Left, Up], Some(3)), "its first slide is illegal");
        assert!(!is_accepted(&[Left, Left, Up], Some(5)), "it is under the lower bound");
        assert!(!is_accepted(&[Left, Left, Up], None), "the board is said to be impossible");
    }
}
