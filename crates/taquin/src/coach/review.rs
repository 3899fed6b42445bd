//! Where a player lost slides.

use std::collections::HashSet;

use super::hint::first_move;
use super::lesson::Lesson;
use super::splits::{Split, split};
use crate::answer::SolveError;
use crate::board::{Board, Metric, Move, simplify};
use crate::limits::Limit;
use crate::solver::{ExactSearch, Options, Request, Solver};

/// What judging one move may take: its distance, a wasted move and a remembered board, in lists that
/// have room to grow.
const BYTES_PER_MOVE: u64 = 200;

/// Most moves are judged without a search, so the limits are checked after this many too.
const MOVES_PER_POLL: usize = 1_024;

/// Someone's moves, set beside the best ones. Lengths and distances are in the metric that was
/// asked for.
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
    /// Where the slides of a solved game went. There are none in [`Metric::Multi`], on a single row
    /// or column, or where a limit came first.
    pub splits: Vec<Split>,
    /// With `splits`: the lesson that would have saved most. There is none if the player did as well
    /// as the human method, or lost slides only in a [`SplitKind::Rest`](super::SplitKind::Rest).
    pub lesson: Option<Lesson>,
}

/// A move that brought the goal no nearer. A slide that does so leads away from it, and costs two.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WastedMove {
    /// How many moves came before it.
    pub index: usize,
    /// The slides of a move that would have led towards the goal. None if the board was solved
    /// already.
    pub better: Vec<Move>,
}

impl Review {
    /// See [`Solver::review`].
    pub(crate) fn new(
        solver: &Solver,
        board: &Board,
        moves: &[Move],
        options: &Options,
    ) -> Result<Self, SolveError> {
        let (options, mut end) = (&options.plain(), board.clone());
        let request = Request::new(&solver.engine, board, options)?;
        end.follow(moves)?;
        let (metric, length) = (options.metric, options.metric.length(moves));
        // The splits come first, as the search for a solution may use all of a time limit. They
        // leave it half of that, and half of the memory.
        let has_splits = end == request.goal
            && length != 0
            && metric == Metric::Single
            && !board.size().is_line();
        let splits = has_splits.then(|| {
            let (memory, budget) = (solver.engine.resources.memory.limit(), options.budget());
            let budget = budget.time_left().map_or(budget, |time| budget.within(time / 2));
            split([board, &request.goal], moves, memory / 2, budget).ok()
        });
        let (splits, lesson) = splits.flatten().unwrap_or_default();
        let answer = request.solve(None)?;
        let mut review = Self {
            solved: end == request.goal,
            length,
            shortest_length: answer.length().filter(|_| answer.is_shortest()),
            best_length: answer.length(),
            distances: None,
            wasted: Vec::new(),
            limit: answer.limit(),
            splits,
            lesson,
        };
        let is_exact = answer.is_shortest() && Solver::can_prove(board.size(), metric);
        if review.solved && answer.lower_bound() == Some(length) {
            // The player's own moves meet the lower bound, so each of them was optimal.
            review.shortest_length = Some(length);
            review.limit = check_room_for_verdicts(solver, length).err();
            review.distances = review.limit.is_none().then(|| (0..=length).rev().collect());
        } else if let Some(optimal) = answer.moves().filter(|_| is_exact) {
            let measure = |()| measure_each_move(&request.exact_search(), board, moves, optimal);
            match check_room_for_verdicts(solver, length).and_then(measure) {
                Ok((distances, wasted)) => {
                    (review.distances, review.wasted) = (Some(distances), wasted)
                }
                Err(limit) => review.limit = Some(limit),
            }
        }
        Ok(review)
    }
}

/// Fails where the verdicts on so many moves would take more than half of the solver's memory.
pub(super) fn check_room_for_verdicts(solver: &Solver, moves: usize) -> Result<(), Limit> {
    let fits = moves as u64 * BYTES_PER_MOVE <= solver.engine.resources.memory.limit() / 2;
    fits.then_some(()).ok_or(Limit::Memory)
}

/// The distance from the goal at the start and after each of the player's moves, and the moves that
/// did not lower it.
///
/// It keeps an optimal solution for the board as it goes. Undoing the player's move and then
/// following the last solution solves the new board too. So a search only has to ask whether there
/// is a shorter way, and it need not even do that after a move that followed the solution.
fn measure_each_move(
    search: &ExactSearch,
    board: &Board,
    moves: &[Move],
    optimal: &[Move],
) -> Result<(Vec<usize>, Vec<WastedMove>), Limit> {
    let (metric, mut board, mut solution) = (search.target.metric, board.clone(), optimal.to_vec());
    let (mut distances, mut wasted) = (vec![metric.length(&solution)], Vec::new());
    // Players go back and forth, so the boards that have been searched are remembered with their
    // distances.
    let mut known = HashSet::new();
    for (index, slides) in metric.split(moves).enumerate() {
        if index % MOVES_PER_POLL == MOVES_PER_POLL - 1 {
            search.budget.check(0)?;
        }
        let (before, better) = (distances[index], first_move(&solution, metric));
        slides.iter().for_each(|&slide| _ = board.slide(slide));
        solution.splice(..0, slides.iter().map(|slide| slide.opposite()));
        simplify(&mut solution);
        let length = metric.length(&solution);
        // In slides, all solutions have the same parity.
        let shorter = length.checked_sub(if metric == Metric::Single { 2 } else { 1 });
        let is_in_doubt = length >= before && !known.contains(&(board.clone(), length));
        if let Some(max_length) = shorter.filter(|_| is_in_doubt) {
            solution = search.shortest(&board, max_length)?.unwrap_or(solution);
            known.insert((board.clone(), metric.length(&solution)));
        }
        distances.push(metric.length(&solution));
        if distances[index + 1] >= before {
            wasted.push(WastedMove { index, better });
        }
    }
    Ok((distances, wasted))
}
