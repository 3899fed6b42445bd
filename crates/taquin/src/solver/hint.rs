//! The next slide, and its purpose.

use super::{Limit, Mode, Options, SolveError, Solver};
use crate::board::{Board, Metric, Move};
use crate::method::{Step, Steps};

/// Advice for one board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The board that it is for.
    pub board: Board,
    /// The board that it leads towards.
    pub goal: Board,
    /// Whether the board can be solved at all.
    pub solvable: bool,
    /// The move to make: one slide, or in [`Metric::Multi`] a run. None if the board is solved or impossible.
    pub moves: Vec<Move>,
    /// The tile to push, which is the last of a run.
    pub tile: Option<u16>,
    /// Its purpose, in plain words. The wording may change.
    pub reason: String,
    /// The shortest length from this board, where that is proven.
    pub remaining: Option<usize>,
    /// Where the slide is the human method's: the rest of its step.
    pub step: Option<Step>,
    /// The limit that made it the method's slide rather than one on a shortest way.
    pub limit: Option<Limit>,
}

impl Solver {
    /// Where [`Mode::Auto`] proves, or with [`Mode::Shortest`], a move on a shortest way. Otherwise, or with
    /// [`Mode::Human`], the next slide of the human method, which never moves a finished row.
    ///
    /// Unless a limit is met, following hints always ends. Except for shortest ways above 16 cells, a hint
    /// depends on the board alone.
    ///
    /// ```
    /// use taquin::{Move, Options, Solver};
    ///
    /// let hint = Solver::new().hint(&"0 1 2/4 5 3".parse()?, &Options::new())?;
    /// assert_eq!((hint.moves, hint.tile, hint.remaining), (vec![Move::Left], Some(1), Some(3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&self, board: &Board, options: &Options) -> Result<Hint, SolveError> {
        let check = board.check(&options.goal)?;
        let goal = options.goal.board(board.size())?;
        let mut hint = Hint {
            board: board.clone(),
            goal: goal.clone(),
            solvable: check.solvable,
            moves: Vec::new(),
            tile: None,
            reason: check.reason,
            remaining: None,
            step: None,
            limit: None,
        };
        if !check.solvable {
            return Ok(hint);
        }
        if *board == goal {
            return Ok(Hint { reason: "The board is solved.".into(), remaining: Some(0), ..hint });
        }
        let (metric, can_prove) = (options.metric, Self::can_prove(board.size(), options.metric));
        if options.mode == Mode::Shortest || options.mode == Mode::Auto && can_prove {
            match self.first_shortest_move(board, &goal, options) {
                Ok((slides, remaining)) => {
                    (hint.moves, hint.remaining) = (slides, Some(remaining));
                    let noun = if metric == Metric::Multi { "move" } else { "slide" };
                    hint.reason = match remaining {
                        1 => format!("This {noun} solves the board."),
                        _ => format!(
                            "This is the first of {remaining} {noun}s, and no solution is shorter."
                        ),
                    };
                }
                Err(SolveError::Limit(limit)) => hint.limit = Some(limit),
                Err(error) => return Err(error),
            }
        }
        if hint.moves.is_empty() {
            hint.step = Steps::new(board, &goal).next();
            let first = hint.step.as_ref().map(|step| step.moves[0]);
            hint.moves = match metric {
                Metric::Single => Vec::from_iter(first),
                // A run may go on into the next step. It ends at the goal.
                Metric::Multi => {
                    let (mut next, mut run) = (board.clone(), Vec::new());
                    for slide in Steps::new(board, &goal).flat_map(|step| step.moves) {
                        if Some(slide) != first || next == goal {
                            break;
                        }
                        next.slide(slide);
                        run.push(slide);
                    }
                    run
                }
            };
        }
        hint.tile = board.clone().play(&hint.moves)?.pop();
        if let (Some(step), Some(tile)) = (&hint.step, hint.tile) {
            hint.reason = step.purpose(tile);
        }
        Ok(hint)
    }

    /// Of the moves on a shortest way, the first in the metric's order, whichever the search came upon.
    /// Above 16 cells that would cost several proofs, so there it is any of them.
    fn first_shortest_move(
        &self,
        board: &Board,
        goal: &Board,
        options: &Options,
    ) -> Result<(Vec<Move>, usize), SolveError> {
        let (metric, watch) = (options.metric, options.watch());
        if !Self::can_prove(board.size(), metric) {
            let answer = self.solve_within(board, &options.plain().mode(Mode::Shortest), &watch)?;
            let best = answer.moves().filter(|_| answer.is_shortest());
            let best = best.ok_or(answer.limit().unwrap_or(Limit::Memory))?;
            return Ok((first_move(best, metric), best.len()));
        }
        let best = self.shortest(board, (goal, metric), usize::MAX, &watch)?.unwrap_or_default();
        let (found, length) = (first_move(&best, metric), metric.length(&best));
        // On a single line only one move is any good, and there may be thousands.
        for earlier in metric
            .legal_moves(board)
            .take_while(|slides| !board.size().is_line() && *slides != found)
        {
            let mut next = board.clone();
            next.play(&earlier)?;
            if self.shortest(&next, (goal, metric), length - 1, &watch)?.is_some() {
                return Ok((earlier, length));
            }
        }
        Ok((found, length))
    }
}

pub(super) fn first_move(slides: &[Move], metric: Metric) -> Vec<Move> {
    metric.split(slides).next().unwrap_or_default().to_vec()
}
