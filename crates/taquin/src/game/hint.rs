//! The next slide, and its purpose.

use crate::board::{Board, Move};
use crate::method::{Step, Steps};
use crate::solver::{Limit, Mode, Options, SolveError, Solver};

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
    /// The slide to make, unless the board is solved or impossible.
    pub slide: Option<Move>,
    /// The tile that it moves.
    pub tile: Option<u16>,
    /// Its purpose, in plain words. The wording may change.
    pub reason: String,
    /// The fewest slides from this board, where that is proven.
    pub remaining: Option<usize>,
    /// Where the slide is the human method's: the rest of its step.
    pub step: Option<Step>,
    /// The limit that made it the method's slide rather than one on a shortest way.
    pub limit: Option<Limit>,
}

impl Solver {
    /// Up to 16 cells, or with [`Mode::Shortest`], a slide on a shortest way. Otherwise, or with
    /// [`Mode::Human`], the next slide of the human method, which never moves a finished row.
    ///
    /// Unless a limit is met, following hints always ends. But for shortest ways above 16 cells, a hint
    /// depends on the board alone.
    ///
    /// ```
    /// use taquin::{Move, Options, Solver};
    ///
    /// let hint = Solver::new().hint(&"0 1 2/4 5 3".parse()?, &Options::new())?;
    /// assert_eq!((hint.slide, hint.tile, hint.remaining), (Some(Move::Left), Some(1), Some(3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&self, board: &Board, options: &Options) -> Result<Hint, SolveError> {
        let check = board.check(&options.goal)?;
        let goal = options.goal.board(board.size())?;
        let mut hint = Hint {
            board: board.clone(),
            goal: goal.clone(),
            solvable: check.solvable,
            slide: None,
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
        if options.mode == Mode::Shortest
            || options.mode == Mode::Auto && Self::can_prove(board.size())
        {
            match self.first_shortest_slide(board, &goal, options) {
                Ok((slide, remaining)) => {
                    (hint.slide, hint.remaining) = (Some(slide), Some(remaining));
                    hint.reason = match remaining {
                        1 => "This slide solves the board.".into(),
                        _ => format!(
                            "This is the first of {remaining} slides, and no solution is shorter."
                        ),
                    };
                }
                Err(limit) => hint.limit = Some(limit),
            }
        }
        if hint.slide.is_none() {
            hint.step = Steps::new(board, &goal).next();
            hint.slide = hint.step.as_ref().map(|step| step.moves[0]);
        }
        hint.tile = hint.slide.and_then(|slide| board.tile_for(slide));
        if let (Some(step), Some(tile)) = (&hint.step, hint.tile) {
            hint.reason = step.purpose(tile);
        }
        Ok(hint)
    }

    /// Of the slides on a shortest way, the first in [`Move::ALL`], whichever the search came upon.
    /// Above 16 cells that would cost several proofs, so there it is any of them.
    fn first_shortest_slide(
        &self,
        board: &Board,
        goal: &Board,
        options: &Options,
    ) -> Result<(Move, usize), Limit> {
        let watch = options.watch();
        if !Self::can_prove(board.size()) {
            let answer = self.solve_within(board, &options.plain().mode(Mode::Shortest), &watch);
            let answer = answer.expect("the goal fits, and there is no checkpoint");
            let best = answer.moves().filter(|_| answer.is_shortest());
            return best
                .map(|best| (best[0], best.len()))
                .ok_or(answer.limit().unwrap_or(Limit::Memory));
        }
        let best = self.shortest(board, goal, usize::MAX, &watch)?.unwrap_or_default();
        for slide in board.legal_moves().take_while(|&slide| slide != best[0]) {
            let mut next = board.clone();
            next.slide(slide);
            if self.shortest(&next, goal, best.len() - 1, &watch)?.is_some() {
                return Ok((slide, best.len()));
            }
        }
        Ok((best[0], best.len()))
    }
}
