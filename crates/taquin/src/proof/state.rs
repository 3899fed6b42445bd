//! All that is known in a proof: the best solution, and how far the current iteration has come.

use std::cmp::Reverse;

use itertools::Itertools;

use super::iteration::{Iteration, Plan, WorkUnit};
use super::piece::{Piece, Recorded, Verdict};
use super::problem::{End, Problem, Problems};
use crate::answer::{Answer, Findings, ProofError};
use crate::board::{Board, Metric, Move, Symmetry};
use crate::optimal::{Heuristic, LinearConflicts, Share};

/// The state of a proof of the fewest slides, for running it on several machines or in several
/// runs. [`Solver::solve`](crate::Solver::solve) does all this by itself on one.
///
/// A proof holds the best solution known, and goes in *rounds*, which are the iterations of IDA*.
/// Each round asks whether there is a solution as short as the lower bound, and is cut into
/// [`Piece`]s by their first slides. When every piece has been refuted, the bound rises by 2 and
/// the next round begins. The proof is complete when the bound meets the solution. A proof that
/// `solve` has left in a checkpoint may be in a round that asks about two lengths at once.
///
/// Proofs, pieces and verdicts turn into text with `to_string`, and back with `parse`. The text
/// carries a version and a checksum.
///
/// ```
/// use taquin::{Options, Piece, Solver, Verdict};
///
/// let (solver, options) = (Solver::new(), Options::new());
/// let board = "7 2 3 4 5/1 0 13 8 10/6 12 11 9 15/16 17 18 14 19".parse()?;
/// let mut proof = solver.begin_proof(&board, &options)?.expect("it can be solved");
/// while !proof.is_proven() {
///     for sent in proof.pieces().iter().map(Piece::to_string) {
///         // This line could run on another machine.
///         let returned = solver.run_piece(&sent.parse()?, &options)?.to_string();
///         proof.record(&returned.parse::<Verdict>()?)?;
///     }
/// }
/// assert!(proof.answer().is_shortest());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Proof {
    pub(super) problems: Problems,
    /// It leads from the board to the goal, whichever end is searched from.
    pub(crate) solution: Option<Vec<Move>>,
    pub(crate) iteration: Iteration,
    /// The nodes of all the verdicts so far.
    pub(crate) nodes: u64,
    /// Whether any pieces may have searched from the goal.
    pub(super) has_used_goal: bool,
    /// Whether a two-ended iteration has overrun by so much that this run should try no other. A later
    /// run may have the tables that this one lacked, so it is not stored.
    pub(super) has_given_up_meeting: bool,
}

impl Proof {
    /// Begins the proof for a board that can reach the goal, with any solution that is known.
    pub(crate) fn new(board: &Board, goal: &Board, solution: Option<Vec<Move>>) -> Self {
        let symmetry = Symmetry::new(goal);
        let threshold = LinearConflicts(symmetry.layout()).estimate(&symmetry.homes(board));
        let mut iteration = Iteration::new(threshold, 0, None);
        iteration.units.insert((End::Start, Vec::new()), WorkUnit::default());
        let problems = Problem { board: board.clone(), goal: goal.clone() }.for_both_ends();
        Self::of_parts(problems, solution, iteration, 0)
    }

    pub(super) fn of_parts(
        problems: Problems,
        solution: Option<Vec<Move>>,
        iteration: Iteration,
        nodes: u64,
    ) -> Self {
        let has_used_goal = iteration.searches(End::Goal);
        Self { problems, solution, iteration, nodes, has_used_goal, has_given_up_meeting: false }
    }

    /// The problem as it was asked.
    pub(super) fn problem(&self) -> &Problem {
        &self.problems[End::Start as usize]
    }

    /// The board that it is about.
    pub fn board(&self) -> &Board {
        &self.problem().board
    }

    /// The board to reach.
    pub fn goal(&self) -> &Board {
        &self.problem().goal
    }

    /// Whether its solution is proven to be shortest.
    pub fn is_proven(&self) -> bool {
        self.length() == Some(self.iteration.threshold)
    }

    /// The best solution and the lower bound so far.
    pub fn answer(&self) -> Answer {
        Answer::new(self.board(), self.goal(), Metric::Single, self.clone().into_findings())
    }

    /// The pieces of this round that have no verdict yet. There are none only when the proof is
    /// complete. Those that begin like the best solution come first, as the likeliest to hold a
    /// shorter one.
    pub fn pieces(&self) -> Vec<Piece> {
        self.pieces_where(|_, _, unit| unit.spent.is_none() && !self.is_proven())
    }

    /// Takes the verdict on a piece. It is an error only if it is about another board, or is wrong.
    pub fn record(&mut self, verdict: &Verdict) -> Result<Recorded, ProofError> {
        let is_its_end = |&end: &End| self.problems[end as usize].fingerprint() == verdict.problem;
        let end = End::BOTH.into_iter().find(is_its_end);
        let end = end
            .filter(|&end| end == End::Start || self.has_used_goal)
            .ok_or(ProofError::Foreign)?;
        let is_news = match &verdict.solution {
            Some(solution) => self.offer(&end.orient(solution))?,
            None => {
                self.is_current(end, verdict.length, verdict.share)
                    && self.iteration.refute(end, &verdict.opening, verdict.nodes)
            }
        };
        // After a solution from elsewhere, the pieces of an overtaken round may all be stale.
        if !is_news {
            let is_over = self.restart_if_overtaken();
            return Ok(if is_over { Recorded::RoundOver } else { Recorded::Stale });
        }
        self.nodes = self.nodes.saturating_add(verdict.nodes);
        if self.iteration.has_overrun() {
            self.iteration = self.iteration.restarted(&self.problems);
            self.has_given_up_meeting = true;
        } else if self.restart_if_overtaken() {
            // The solution that has overtaken it shows that its pieces cannot all be refuted.
        } else if self.iteration.is_refuted() {
            self.iteration = self.iteration.next(&self.problems, self.length());
        } else if !self.is_proven() {
            return Ok(Recorded::Counted);
        }
        Ok(Recorded::RoundOver)
    }

    /// Takes a solution from elsewhere, and returns whether it is the best so far. The shorter it
    /// is, the fewer rounds are left.
    pub fn offer(&mut self, solution: &[Move]) -> Result<bool, ProofError> {
        self.problem().check_solution(solution, self.iteration.threshold)?;
        Ok(self.adopt(solution.into()))
    }

    /// Cuts an open piece that takes too long into a dozen or so, and returns those. A verdict on
    /// the whole still counts. It returns none for a piece that is not open, or cannot be cut.
    pub fn split(&mut self, piece: &Piece) -> Vec<Piece> {
        self.split_after(piece, 0);
        let own_end = self.end_of(piece);
        self.pieces_where(|end, opening, unit| {
            let is_part =
                opening.len() > piece.opening.len() && opening.starts_with(&piece.opening);
            own_end == Some(end) && is_part && unit.spent.is_none()
        })
    }

    /// A rough estimate of the nodes that it still takes, unless a shorter solution turns up. There
    /// is none before the first rounds have been measured.
    pub fn nodes_left(&self) -> Option<f64> {
        self.iteration.nodes_until(self.length()?)
    }

    /// Whether a piece with this length and share is one of the iteration that is under way. Under
    /// another plan the same opening stands for other solutions.
    fn is_current(&self, end: End, length: usize, share: Option<Share>) -> bool {
        (length, share) == (self.iteration.threshold, self.iteration.share(end))
            && !self.is_proven()
    }

    /// The end of a piece, if it is one of the iteration that is under way.
    fn end_of(&self, piece: &Piece) -> Option<End> {
        let end =
            End::BOTH.into_iter().find(|&end| self.problems[end as usize] == piece.problem)?;
        self.is_current(end, piece.length, piece.share).then_some(end)
    }

    /// Gives up an iteration that skips a length, if the best solution is now within its reach.
    /// Returns whether it has.
    pub(super) fn restart_if_overtaken(&mut self) -> bool {
        let (bound, reach) = (self.iteration.threshold, self.iteration.reach());
        let is_overtaken = reach > bound && self.length().is_some_and(|length| length <= reach);
        if is_overtaken {
            self.iteration = self.iteration.restarted(&self.problems);
        }
        is_overtaken
    }

    /// Searches the current iteration as a plan says. The lower bound holds whichever end is
    /// searched.
    pub(super) fn replan(&mut self, plan: &Plan) {
        self.iteration.replan(&self.problems, plan);
        self.has_used_goal |= self.iteration.searches(End::Goal);
    }

    pub(crate) fn length(&self) -> Option<usize> {
        self.solution.as_ref().map(Vec::len)
    }

    pub(crate) fn into_findings(self) -> Findings {
        let (lower_bound, solutions) =
            (Some(self.iteration.threshold), Vec::from_iter(self.solution));
        Findings { lower_bound, solutions, nodes: self.nodes, ..Findings::default() }
    }

    /// [`Self::offer`] for a solution of our own, which is replayed when it goes into an answer.
    pub(crate) fn adopt(&mut self, solution: Vec<Move>) -> bool {
        assert!(solution.len() >= self.iteration.threshold, "a solution is under its lower bound");
        let is_better = self.length().is_none_or(|length| solution.len() < length);
        if is_better {
            self.solution = Some(solution);
        }
        is_better
    }

    /// Cuts a piece that has taken `nodes` without coming to an end.
    pub(super) fn split_after(&mut self, piece: &Piece, nodes: u64) {
        if let Some(end) = self.end_of(piece) {
            self.iteration.split(&self.problems, (end, piece.opening.clone()), nodes);
        }
    }

    /// The pieces for some of this iteration's work units, in the order in which they should run.
    pub(super) fn pieces_where(
        &self,
        is_wanted: impl Fn(End, &[Move], &WorkUnit) -> bool,
    ) -> Vec<Piece> {
        let (length, iteration_nodes) =
            (self.iteration.threshold, self.iteration.forecast().left as u64);
        let best = End::BOTH.map(|end| end.orient(self.solution.as_deref().unwrap_or_default()));
        let wanted = self
            .iteration
            .units
            .iter()
            .filter(|((end, opening), unit)| is_wanted(*end, opening, unit));
        let in_order = wanted.sorted_by_cached_key(|((end, opening), unit)| {
            let shared_slides =
                opening.iter().zip(&*best[*end as usize]).take_while(|(a, b)| a == b);
            Reverse((shared_slides.count(), unit.expected))
        });
        let piece = |((end, opening), unit): (&(End, Vec<Move>), &WorkUnit)| {
            let (problem, share) =
                (self.problems[*end as usize].clone(), self.iteration.share(*end));
            Piece {
                problem,
                share,
                length,
                opening: opening.clone(),
                expected: unit.expected,
                iteration_nodes,
            }
        };
        in_order.map(piece).collect()
    }
}
