//! Where a player lost slides.

use std::collections::HashSet;

use crate::board::{Board, Move};
use crate::solver::{Limit, Options, SolveError, Solver, Watch};

/// Someone's moves, set beside the best ones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// Whether the moves end at the goal.
    pub solved: bool,
    /// How many slides they are.
    pub length: usize,
    /// The fewest slides from the start, where that is proven.
    pub shortest_length: Option<usize>,
    /// The shortest solution that the solver found, proven or not. `None` for an impossible board.
    pub best_length: Option<usize>,
    /// The exact distance from the goal at the start and after each slide, where those are at hand.
    pub distances: Option<Vec<usize>>,
    /// With `distances`: the slides that led away from the goal. Each costs two.
    pub mistakes: Vec<Mistake>,
    /// The limit that came before the distances.
    pub limit: Option<Limit>,
}

/// A slide that led away from the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// How many slides came before it.
    pub index: usize,
    /// A slide that would have led towards the goal, unless the board was solved already.
    pub better: Option<Move>,
}

impl Solver {
    /// Replays legal moves. Up to 16 cells it judges each one exactly; on a larger board it only
    /// compares their length with the best solution that it finds.
    ///
    /// ```
    /// use taquin::{Notation, Options, Solver};
    ///
    /// let board = "0 1 2/4 5 3".parse()?;
    /// let review = Solver::new().review(&board, &Notation::Tile.read(&board, "LUDLU")?, &Options::new())?;
    /// assert_eq!((review.solved, review.length, review.shortest_length), (true, 5, Some(3)));
    /// assert_eq!(review.mistakes[0].index, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(
        &self,
        board: &Board,
        moves: &[Move],
        options: &Options,
    ) -> Result<Review, SolveError> {
        let (goal, watch) = (options.goal.board(board.size())?, options.watch());
        let mut end = board.clone();
        end.play(moves)?;
        let answer = self.solve_within(board, &options.plain(), &watch)?;
        let mut review = Review {
            solved: end == goal,
            length: moves.len(),
            shortest_length: answer.length().filter(|_| answer.is_shortest()),
            best_length: answer.length(),
            distances: None,
            mistakes: Vec::new(),
            limit: answer.limit(),
        };
        if review.solved && answer.lower_bound() == Some(moves.len()) {
            review.shortest_length = Some(moves.len());
            (review.distances, review.limit) = (Some((0..=moves.len()).rev().collect()), None);
        } else if let Some(best) =
            answer.moves().filter(|_| answer.is_shortest() && Self::can_prove(board.size()))
        {
            match self.judge(board, &goal, moves, best, &watch) {
                Ok((distances, mistakes)) => {
                    (review.distances, review.mistakes) = (Some(distances), mistakes)
                }
                Err(limit) => review.limit = Some(limit),
            }
        }
        Ok(review)
    }

    /// A slide changes the distance by exactly 1, so the only question is whether the board after it
    /// can be solved in one slide fewer.
    fn judge(
        &self,
        board: &Board,
        goal: &Board,
        moves: &[Move],
        best: &[Move],
        watch: &Watch,
    ) -> Result<(Vec<usize>, Vec<Mistake>), Limit> {
        // A shortest way from the current board, its first slide last.
        let mut way: Vec<Move> = best.iter().rev().copied().collect();
        let (mut board, mut distances, mut mistakes) = (board.clone(), vec![way.len()], Vec::new());
        let mut refuted = HashSet::new();
        for (index, &slide) in moves.iter().enumerate() {
            board.slide(slide);
            if way.pop_if(|next| *next == slide).is_none() {
                let ceiling = way
                    .len()
                    .checked_sub(1)
                    .filter(|&ceiling| !refuted.contains(&(board.clone(), ceiling)));
                match ceiling
                    .map(|ceiling| self.shortest(&board, goal, ceiling, watch))
                    .transpose()?
                    .flatten()
                {
                    Some(shorter) => way = shorter.into_iter().rev().collect(),
                    None => {
                        refuted.extend(ceiling.map(|ceiling| (board.clone(), ceiling)));
                        mistakes.push(Mistake { index, better: way.last().copied() });
                        way.push(slide.opposite());
                    }
                }
            }
            distances.push(way.len());
        }
        Ok((distances, mistakes))
    }
}
