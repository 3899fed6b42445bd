//! The next slide, and its purpose.

use crate::answer::SolveError;
use crate::board::{Board, Check, Metric, Move};
use crate::limits::Limit;
use crate::method::{Step, Steps};
use crate::solver::{Mode, Options, Request, Solver};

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
    /// The move to make: one slide, or in [`Metric::Multi`] a run. None if the board is solved or
    /// impossible.
    pub moves: Vec<Move>,
    /// The tile to push, which is the last of a run.
    pub tile: Option<u16>,
    /// What this move is for, in a short sentence. The wording may change.
    pub reason: String,
    /// The shortest length from this board, where that is proven.
    pub remaining: Option<usize>,
    /// Where the slide is the human method's: the rest of its step, which is the larger plan.
    pub step: Option<Step>,
    /// The limit that made it the method's slide rather than one on a shortest way.
    pub limit: Option<Limit>,
}

impl Hint {
    /// See [`Solver::hint`].
    pub(crate) fn new(
        solver: &Solver,
        board: &Board,
        options: &Options,
    ) -> Result<Self, SolveError> {
        let Check { solvable, reason, .. } = board.check(&options.goal)?;
        let (goal, metric) = (options.goal.board(board.size())?, options.metric);
        let (board, (moves, tile, remaining, step, limit)) = (board.clone(), Default::default());
        let mut hint = Self { board, goal, solvable, moves, tile, reason, remaining, step, limit };
        if !solvable {
            return Ok(hint);
        }
        if hint.board == hint.goal {
            return Ok(Self { reason: optimal_reason(0, metric), remaining: Some(0), ..hint });
        }
        let can_prove = Solver::can_prove(hint.board.size(), metric);
        if options.mode == Mode::Shortest || options.mode == Mode::Auto && can_prove {
            let shortest = options.plain().mode(Mode::Shortest);
            match optimal_move(&Request::new(&solver.engine, &hint.board, &shortest)?) {
                Ok((slides, remaining)) => (hint.moves, hint.remaining) = (slides, Some(remaining)),
                Err(SolveError::Limit(limit)) => hint.limit = Some(limit),
                Err(error) => return Err(error),
            }
        }
        if hint.remaining.is_none() {
            (hint.moves, hint.step) = move_by_method(&hint.board, &hint.goal, metric);
        }
        hint.tile = hint.board.clone().play(&hint.moves)?.pop();
        hint.reason = match (&hint.step, hint.remaining.unwrap_or(0)) {
            // A run is there for its last slide, or for the last that is in this step.
            (Some(step), _) => {
                step.reason(hint.moves.len().min(step.moves.len()) - 1).unwrap_or_default()
            }
            (None, remaining) => optimal_reason(remaining, metric),
        };
        Ok(hint)
    }
}

/// The reason for a move on a shortest solution of some length.
pub(super) fn optimal_reason(length: usize, metric: Metric) -> String {
    let noun = if metric == Metric::Multi { "move" } else { "slide" };
    match length {
        0 => "The board is solved.".into(),
        1 => format!("This {noun} solves the board."),
        _ => format!("This is the first of {length} {noun}s, and no solution is shorter."),
    }
}

/// A move on an optimal solution, and the length of that solution.
///
/// Of several such moves it is the first in the metric's order, so that a hint does not depend on
/// which solution a search happens to find. On large boards that would cost several proofs, so
/// there it is any of them.
fn optimal_move(request: &Request) -> Result<(Vec<Move>, usize), SolveError> {
    let (board, metric, answer) = (request.board, request.options.metric, request.solve(None)?);
    let length = answer.proven_length()?.unwrap_or(0);
    let found = first_move(answer.moves().unwrap_or_default(), metric);
    // On a single line only one move is any good, and there may be thousands to try.
    if Solver::can_prove(board.size(), metric) && !board.size().is_line() {
        for earlier in metric.legal_moves(board).take_while(|slides| *slides != found) {
            let mut next = board.clone();
            next.play(&earlier)?;
            if request.exact_search().shortest(&next, length - 1)?.is_some() {
                return Ok((earlier, length));
            }
        }
    }
    Ok((found, length))
}

/// The human method's next move, and the step that it begins in.
fn move_by_method(board: &Board, goal: &Board, metric: Metric) -> (Vec<Move>, Option<Step>) {
    let mut steps = Steps::new(board, goal).peekable();
    let (step, mut board, mut run) = (steps.peek().cloned(), board.clone(), Vec::new());
    let most = if metric == Metric::Multi { usize::MAX } else { 1 };
    // A run of slides may go on into the next step, but it ends at the goal.
    for slide in steps.flat_map(|step| step.moves).take(most) {
        if run.last().is_some_and(|&last| last != slide) || board == *goal {
            break;
        }
        board.slide(slide);
        run.push(slide);
    }
    (run, step)
}

/// The slides of the first move of a solution.
pub(super) fn first_move(slides: &[Move], metric: Metric) -> Vec<Move> {
    metric.split(slides).next().unwrap_or_default().to_vec()
}
