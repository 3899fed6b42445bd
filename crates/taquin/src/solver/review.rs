//! Where a player lost slides.

use std::collections::HashSet;

use super::hint::first_move;
use super::{Limit, Options, SolveError, Solver, Watch};
use crate::board::{Board, Metric, Move, shorten};

/// Someone's moves, set beside the best ones. Lengths and distances are in the metric that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// Whether the moves end at the goal.
    pub solved: bool,
    /// How many they are.
    pub length: usize,
    /// The shortest length from the start, where that is proven.
    pub shortest_length: Option<usize>,
    /// The shortest solution that the solver found, proven or not. `None` for an impossible board.
    pub best_length: Option<usize>,
    /// The exact distance from the goal at the start and after each move, where those are at hand.
    pub distances: Option<Vec<usize>>,
    /// With `distances`: the moves that brought the goal no nearer.
    pub wasted: Vec<WastedMove>,
    /// The limit that came before the distances.
    pub limit: Option<Limit>,
}

/// A move that brought the goal no nearer. A slide that does so leads away from it, and costs two.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WastedMove {
    /// How many moves came before it.
    pub index: usize,
    /// The slides of a move that would have led towards the goal. None if the board was solved already.
    pub better: Vec<Move>,
}

impl Solver {
    /// Replays legal moves. Where [`crate::Mode::Auto`] proves, it judges each one exactly; elsewhere it only
    /// compares their length with the best solution that it finds.
    ///
    /// ```
    /// use taquin::{Notation, Options, Solver};
    ///
    /// let board = "0 1 2/4 5 3".parse()?;
    /// let review = Solver::new().review(&board, &Notation::Tile.read(&board, "LUDLU")?, &Options::new())?;
    /// assert_eq!((review.solved, review.length, review.shortest_length), (true, 5, Some(3)));
    /// assert_eq!(review.wasted[0].index, 1);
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
        let (metric, length) = (options.metric, options.metric.length(moves));
        let mut review = Review {
            solved: end == goal,
            length,
            shortest_length: answer.length().filter(|_| answer.is_shortest()),
            best_length: answer.length(),
            distances: None,
            wasted: Vec::new(),
            limit: answer.limit(),
        };
        if review.solved && answer.lower_bound() == Some(length) {
            review.shortest_length = Some(length);
            (review.distances, review.limit) = (Some((0..=length).rev().collect()), None);
        } else if let Some(best) =
            answer.moves().filter(|_| answer.is_shortest() && Self::can_prove(board.size(), metric))
        {
            match self.judge(board, (&goal, metric), moves, best, &watch) {
                Ok((distances, wasted)) => {
                    (review.distances, review.wasted) = (Some(distances), wasted)
                }
                Err(limit) => review.limit = Some(limit),
            }
        }
        Ok(review)
    }

    /// A move can be undone by one, so the way from before it gives a way from after it. The only question is
    /// whether there is a shorter one, and none is shorter than the old way less a move.
    fn judge(
        &self,
        board: &Board,
        (goal, metric): (&Board, Metric),
        moves: &[Move],
        best: &[Move],
        watch: &Watch,
    ) -> Result<(Vec<usize>, Vec<WastedMove>), Limit> {
        let (mut board, mut way) = (board.clone(), best.to_vec());
        let (mut distances, mut wasted) = (vec![metric.length(&way)], Vec::new());
        let mut known = HashSet::new();
        for (index, slides) in metric.split(moves).enumerate() {
            let (before, better) = (distances[index], first_move(&way, metric));
            slides.iter().for_each(|&slide| _ = board.slide(slide));
            way.splice(..0, slides.iter().map(|slide| slide.opposite()));
            shorten(&mut way);
            let length = metric.length(&way);
            // In slides, a length keeps its parity.
            let ceiling = length.checked_sub(if metric == Metric::Single { 2 } else { 1 });
            if let Some(ceiling) =
                ceiling.filter(|_| length >= before && !known.contains(&(board.clone(), length)))
            {
                way = self.shortest(&board, (goal, metric), ceiling, watch)?.unwrap_or(way);
                known.insert((board.clone(), metric.length(&way)));
            }
            distances.push(metric.length(&way));
            if distances[index + 1] >= before {
                wasted.push(WastedMove { index, better });
            }
        }
        Ok((distances, wasted))
    }
}
