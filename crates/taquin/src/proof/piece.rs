//! A piece, which is a work unit of a proof in a form that can travel, and the verdict on it.

use std::sync::Arc;

use super::problem::{End, Problem};
use crate::board::{Board, Move};
use crate::optimal::Share;

/// One question of a [`Proof`](super::Proof): is there a solution of some length that begins with
/// some slides? It holds all that [`Solver::run_piece`](crate::Solver::run_piece) needs, and any
/// solver can run it, with whatever tables it has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The problem as it is seen from the piece's end.
    pub(super) problem: Arc<Problem>,
    /// In a two-ended iteration, that end's share.
    pub(super) share: Option<Share>,
    /// The threshold of its iteration. No solution is shorter.
    pub(super) length: usize,
    pub(super) opening: Vec<Move>,
    /// The nodes that it is expected to take.
    pub(super) expected: u64,
    /// The same for all the open pieces of its iteration, which tells a worker what tables will
    /// pay.
    pub(super) iteration_nodes: u64,
}

/// The result of a [`Piece`] that was run to its end, for [`Proof::record`](super::Proof::record).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The fingerprint of the piece's problem.
    pub(super) problem: u64,
    pub(super) share: Option<Share>,
    pub(super) length: usize,
    pub(super) opening: Vec<Move>,
    pub(super) solution: Option<Vec<Move>>,
    pub(super) nodes: u64,
}

/// What a [`Verdict`] did for a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Recorded {
    /// It counts, and the round goes on.
    Counted,
    /// It ended the round, and maybe the proof. Pieces that are still running can be cancelled.
    RoundOver,
    /// It came twice, or is not for a piece of this round, and changed nothing.
    Stale,
}

impl Piece {
    /// The length that it asks about, which names its round.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The first slides, which name it among its end's pieces in its round.
    #[doc(hidden)] // For the tests. How a round is cut may change.
    pub fn opening(&self) -> &[Move] {
        &self.opening
    }

    /// A rough guess at the nodes that it takes.
    pub fn expected_nodes(&self) -> u64 {
        self.expected
    }

    /// The end that it begins at, in a proof with this goal.
    pub(super) fn end_towards(&self, goal: &Board) -> End {
        if self.problem.goal == *goal { End::Start } else { End::Goal }
    }

    pub(super) fn verdict(&self, solution: Option<Vec<Move>>, nodes: u64) -> Verdict {
        let (problem, opening) = (self.problem.fingerprint(), self.opening.clone());
        Verdict { problem, share: self.share, length: self.length, opening, solution, nodes }
    }
}

impl Verdict {
    /// [`Piece::length`] of its piece.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The first slides of its piece.
    #[doc(hidden)] // For the tests. How a round is cut may change.
    pub fn opening(&self) -> &[Move] {
        &self.opening
    }

    /// The solution in the piece, unless it was refuted. A proof that [`crate::Solver::solve`] has
    /// left in a checkpoint may search from the goal, and this then leads from the goal to the
    /// board.
    pub fn solution(&self) -> Option<&[Move]> {
        self.solution.as_deref()
    }

    /// The nodes that the piece took.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
