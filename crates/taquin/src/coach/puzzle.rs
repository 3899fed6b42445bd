//! Hints and reviews for puzzles. Those of a plain board under other labels are the usual ones.

use super::hint::{Hint, first_move, optimal_reason};
use super::review::{Review, WastedMove};
use crate::answer::SolveError;
use crate::board::Move;
use crate::puzzle::Puzzle;
use crate::solver::{AUTO_TIME, Options, Solver};
use crate::variant::solve;

impl Hint {
    /// See [`Solver::hint_puzzle`].
    pub(crate) fn of_puzzle(
        solver: &Solver,
        puzzle: &Puzzle,
        options: &Options,
    ) -> Result<Self, SolveError> {
        if let Some(goal) = puzzle.plain_goal() {
            let mut hint = Self::new(solver, puzzle.board(), &options.clone().goal(goal.clone()))?;
            if let Some(step) = &mut hint.step {
                step.take_labels_of(puzzle);
                hint.reason = puzzle.relabel(&hint.reason);
            } else if !hint.solvable && !puzzle.is_numbered() {
                hint.reason = puzzle.check().reason;
            }
            return Ok(hint);
        }
        let (answer, metric) =
            (solve(solver, puzzle, &options.plain().mode(options.mode))?, options.metric);
        let (solution, mut end) = (answer.moves().unwrap_or_default(), puzzle.clone());
        let moves = first_move(solution, metric);
        let tile = end.play(solution)?.get(moves.len().wrapping_sub(1)).copied();
        let reason = match answer.length() {
            None => answer.limit().map_or_else(
                || puzzle.check().reason,
                |limit| format!("No solution was found: {limit}."),
            ),
            Some(length) if answer.is_shortest() => optimal_reason(length, metric),
            Some(length) => {
                format!("This begins a solution of {length}, which is not proven shortest.")
            }
        };
        Ok(Self {
            board: puzzle.board().clone(),
            goal: end.board().clone(),
            solvable: answer.is_solvable(),
            moves,
            tile,
            reason,
            remaining: answer.length().filter(|_| answer.is_shortest()),
            step: None,
            limit: answer.limit(),
        })
    }
}

impl Review {
    /// See [`Solver::review_puzzle`].
    pub(crate) fn of_puzzle(
        solver: &Solver,
        puzzle: &Puzzle,
        moves: &[Move],
        options: &Options,
    ) -> Result<Self, SolveError> {
        if let Some(goal) = puzzle.plain_goal() {
            return Self::new(solver, puzzle.board(), moves, &options.clone().goal(goal.clone()));
        }
        let (options, mut end) = (&options.plain(), puzzle.clone());
        end.follow(moves)?;
        // Judging the moves may take as long again as the solution may.
        let budget = options.budget();
        let budget = if budget.deadline.is_some() { budget } else { budget.within(2 * AUTO_TIME) };
        let answer = solve(solver, puzzle, options)?;
        let optimal_solution = |puzzle: &Puzzle| {
            budget.check(0).ok()?;
            let answer =
                solve(solver, puzzle, &options.clone().time_limit(budget.time_left()?)).ok()?;
            answer.moves().filter(|_| answer.is_shortest()).map(Vec::from)
        };
        let room = super::review::check_room_for_verdicts(solver, options.metric.length(moves));
        let optimal = answer.moves().filter(|_| answer.is_shortest() && room.is_ok());
        let judged =
            optimal.and_then(|optimal| judge(puzzle, moves, optimal, options, optimal_solution));
        let (distances, wasted) = judged.unzip();
        Ok(Self {
            solved: end.is_solved(),
            length: options.metric.length(moves),
            shortest_length: answer.length().filter(|_| answer.is_shortest()),
            best_length: answer.length(),
            distances,
            wasted: wasted.unwrap_or_default(),
            limit: answer.limit().or(room.err()),
            splits: Vec::new(),
            lesson: None,
        })
    }
}

/// The distance at the start and after each move, and the moves that did not lower it. A move that
/// leaves the optimal solution in hand needs another.
fn judge(
    puzzle: &Puzzle,
    moves: &[Move],
    optimal: &[Move],
    &Options { metric, .. }: &Options,
    optimal_solution: impl Fn(&Puzzle) -> Option<Vec<Move>>,
) -> Option<(Vec<usize>, Vec<WastedMove>)> {
    let (mut puzzle, mut solution) = (puzzle.clone(), optimal.to_vec());
    let (mut distances, mut wasted) = (vec![metric.length(&solution)], Vec::new());
    for (index, slides) in metric.split(moves).enumerate() {
        let better = first_move(&solution, metric);
        puzzle.play(slides).ok()?;
        solution = if better == slides {
            solution.split_off(slides.len())
        } else {
            optimal_solution(&puzzle)?
        };
        distances.push(metric.length(&solution));
        if distances[index + 1] >= distances[index] {
            wasted.push(WastedMove { index, better });
        }
    }
    Some((distances, wasted))
}
