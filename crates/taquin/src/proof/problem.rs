//! What a proof is about, and the tree of slides from its board.

use std::borrow::Cow;
use std::sync::Arc;

use crate::answer::ProofError;
use crate::board::{Board, Move};

/// About how many times more nodes lie below a slide that takes its tile towards home than below
/// one that does not.
const TOWARDS_HOME_WEIGHT: f64 = 4.0;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Problem {
    pub(super) board: Board,
    pub(super) goal: Board,
}

/// Where a search begins. As a number, it indexes what there is one of for each end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum End {
    Start,
    Goal,
}

impl End {
    pub(super) const BOTH: [Self; 2] = [Self::Start, Self::Goal];

    /// Turns a solution from this end into one from the start, or the other way round.
    pub(super) fn orient(self, solution: &[Move]) -> Cow<'_, [Move]> {
        match self {
            Self::Start => solution.into(),
            Self::Goal => solution.iter().rev().map(|slide| slide.opposite()).collect(),
        }
    }
}

/// A problem as it is seen from each end.
pub(super) type Problems = [Arc<Problem>; 2];

impl Problem {
    /// The way from the goal to the board is just as long.
    pub(super) fn for_both_ends(self) -> Problems {
        let reversed = Self { board: self.goal.clone(), goal: self.board.clone() };
        [self, reversed].map(Arc::new)
    }

    /// The board after some slides, if they are legal.
    pub(super) fn after(&self, slides: &[Move]) -> Option<Board> {
        let mut board = self.board.clone();
        slides.iter().all(|&slide| board.slide(slide).is_some()).then_some(board)
    }

    /// Replays a solution that has come from outside, and holds it against a proven lower bound.
    pub(super) fn check_solution(&self, slides: &[Move], bound: usize) -> Result<(), ProofError> {
        let is_right = slides.len() >= bound && self.after(slides).as_ref() == Some(&self.goal);
        is_right.then_some(()).ok_or(ProofError::Damaged("its solution is wrong"))
    }

    /// The openings that are one slide longer than a legal one, without undoing its last slide.
    /// Each comes with a weight for the work below it.
    pub(super) fn children(&self, opening: &[Move]) -> Vec<(Vec<Move>, f64)> {
        let Some(board) = self.after(opening) else { return Vec::new() };
        let (size, gap) = (board.size(), board.gap_cell());
        let child = |slide: Move| {
            let source =
                size.source(gap, slide).filter(|_| opening.last() != Some(&slide.opposite()))?;
            let home = self.goal.cells().iter().position(|&tile| tile == board.cells()[source])?;
            let nears_home = size.distance(gap, home) < size.distance(source, home);
            Some(([opening, &[slide]].concat(), if nears_home { TOWARDS_HOME_WEIGHT } else { 1.0 }))
        };
        Move::ALL.into_iter().filter_map(child).collect()
    }

    /// A hash of the board and the goal, by which a verdict names its problem.
    pub(super) fn fingerprint(&self) -> u64 {
        let size = self.board.size();
        let sides = [size.rows(), size.columns()].map(|side| side as u16);
        let numbers = sides.iter().chain(self.board.cells()).chain(self.goal.cells());
        xxhash_rust::xxh3::xxh3_64(&numbers.flat_map(|n| n.to_le_bytes()).collect::<Vec<u8>>())
    }

    /// Whether every path from the board begins with exactly one of `openings`, which are in
    /// alphabetical order.
    pub(super) fn is_covered_by<'a>(&self, openings: impl Iterator<Item = &'a Vec<Move>>) -> bool {
        // Each opening must be the first subtree that is still uncovered, or lie within it.
        let mut uncovered = vec![Vec::new()];
        for opening in openings {
            loop {
                match uncovered.pop() {
                    Some(first) if first == *opening => break,
                    Some(first) if opening.starts_with(&first) => {
                        uncovered.extend(self.children(&first).into_iter().rev().map(|c| c.0));
                    }
                    _ => return false,
                }
            }
        }
        uncovered.is_empty()
    }
}
