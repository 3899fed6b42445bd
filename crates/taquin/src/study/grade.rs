//! Checks the answers of another solver.

use crate::answer::{Answer, SolveError};
use crate::board::{Board, Metric, Move, names};
use crate::limits::Limit;
use crate::puzzle::Puzzle;
use crate::solver::{Options, Solver};
use crate::text::Notation;
use crate::variant::solve;

/// What another solver says about a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Submission {
    /// A solution, as text that [`Notation::read_for`] takes.
    Moves(String, Notation),
    /// A solution, as the board after each slide. The start may come first.
    Path(Vec<Board>),
    /// Only the length of a shortest solution.
    Length(usize),
    /// That there is no solution.
    Impossible,
    /// Nothing, as it gave up.
    Missing,
}

/// How a [`Submission`] fares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// It is proven shortest, or the board is impossible as it says.
    Right,
    /// Nothing is known against it, but the shortest length is not proven.
    Unproven,
    /// A move cannot be read or made.
    Illegal,
    /// Its moves do not end at the goal, or it calls a solvable board impossible.
    Unsolved,
    /// A shorter solution exists.
    TooLong,
    /// It gives a length that no solution has: under the lower bound, of the wrong parity, or for
    /// an impossible board.
    TooShort,
}

names!(Mark: Right "right", Unproven "unproven", Illegal "illegal", Unsolved "unsolved",
    TooLong "too-long", TooShort "too-short");

impl Mark {
    /// Whether the submission is known to be at fault.
    pub fn is_fault(self) -> bool {
        !matches!(self, Self::Right | Self::Unproven)
    }
}

/// The result of [`Solver::grade`]. Lengths are in the metric that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// How the submission fares.
    pub mark: Mark,
    /// Why, in a few words. The wording may change.
    pub reason: String,
    /// The submission's length, as far as it is legal.
    pub length: Option<usize>,
    /// Whether it has moves, and they end at the goal.
    pub solved: bool,
    /// The number of its illegal move, from 1.
    pub illegal_move: Option<usize>,
    /// The shortest length, where that is proven.
    pub shortest_length: Option<usize>,
    /// The shortest solution that the solver found. `None` for an impossible board.
    pub best_length: Option<usize>,
    /// The limit that came before the proof.
    pub limit: Option<Limit>,
}

/// The legal slides of a submission, and any fault that ends them, with the number of its move.
type Played = (Vec<Move>, Option<(Option<usize>, String)>);

impl Grade {
    /// See [`Solver::grade`].
    pub(crate) fn new(
        solver: &Solver,
        puzzle: &Puzzle,
        submission: &Submission,
        options: &Options,
    ) -> Result<Self, SolveError> {
        let (answer, metric) = (solve(solver, puzzle, &options.plain())?, options.metric);
        let mut grade = Self {
            mark: Mark::Right,
            reason: String::new(),
            length: None,
            solved: false,
            illegal_move: None,
            shortest_length: answer.length().filter(|_| answer.is_shortest()),
            best_length: answer.length(),
            limit: answer.limit(),
        };
        let (moves, fault) = match *submission {
            Submission::Moves(ref text, notation) => read(puzzle, text, notation, metric),
            Submission::Path(ref boards) => follow(puzzle, boards, metric),
            Submission::Length(length) => {
                let (mark, reason) = compare(length, false, &answer);
                return Ok(Self { mark, reason, length: Some(length), ..grade });
            }
            Submission::Missing => {
                return Ok(Self {
                    mark: Mark::Unsolved,
                    reason: "there is no answer".into(),
                    ..grade
                });
            }
            Submission::Impossible if answer.is_solvable() => {
                let reason = "it is called impossible, but can be solved".into();
                return Ok(Self { mark: Mark::Unsolved, reason, ..grade });
            }
            Submission::Impossible => return Ok(Self { reason: "impossible".into(), ..grade }),
        };
        let (mut end, length) = (puzzle.clone(), metric.length(&moves));
        end.play(&moves)?;
        grade.length = Some(length);
        grade.solved = fault.is_none() && end.is_solved();
        (grade.mark, grade.reason) = match fault {
            Some((number, reason)) => {
                grade.illegal_move = number;
                (Mark::Illegal, reason)
            }
            None if grade.solved => compare(length, true, &answer),
            None if answer.is_solvable() => (Mark::Unsolved, format!("the moves end at {end}")),
            None => (Mark::Unsolved, "the board is impossible".into()),
        };
        Ok(grade)
    }
}

fn read(puzzle: &Puzzle, text: &str, notation: Notation, metric: Metric) -> Played {
    match notation.read_for(metric, puzzle, text) {
        Ok(moves) => (moves, None),
        Err(error) => {
            let fault = (error.illegal_move(), error.message().into());
            (error.legal_part().unwrap_or_default().into(), Some(fault))
        }
    }
}

/// The slides between the boards of a path.
fn follow(start: &Puzzle, path: &[Board], metric: Metric) -> Played {
    let (mut puzzle, mut moves) = (start.clone(), Vec::new());
    let longest_push = if metric == Metric::Multi { usize::MAX } else { 1 };
    for next in path.strip_prefix(std::slice::from_ref(start.board())).unwrap_or(path) {
        // The tile that was pushed is the one whose cell has become the gap.
        let tile = (next.size() == puzzle.size()).then(|| puzzle.board().cells()[next.gap_cell()]);
        let push = tile.and_then(|tile| puzzle.run_to(tile, longest_push));
        let slides = push.map_or(Vec::new(), |(slide, count)| vec![slide; count]);
        if slides.is_empty() || puzzle.play(&slides).is_err() || puzzle.board() != next {
            let number = metric.length(&moves) + 1;
            let reason = format!("move {number} is illegal: {next} is not one move on");
            return (moves, Some((Some(number), reason)));
        }
        moves.extend(slides);
    }
    (moves, None)
}

/// Holds a length against the solver's answer. `is_shown` says that a solution came with it.
fn compare(length: usize, is_shown: bool, answer: &Answer) -> (Mark, String) {
    let Some(least) = answer.lower_bound() else {
        return (Mark::TooShort, format!("{length}, but the board is impossible"));
    };
    // In slides, all solutions have the same parity.
    let has_wrong_parity =
        |best: usize| answer.metric() == Metric::Single && best % 2 != length % 2;
    match answer.length() {
        _ if length < least => (Mark::TooShort, format!("{length}, but {least} are needed")),
        Some(best) if length > best => (Mark::TooLong, format!("{length}, where {best} will do")),
        Some(best) if has_wrong_parity(best) => {
            (Mark::TooShort, format!("{length}, but every solution has the parity of {best}"))
        }
        _ if length == least && (is_shown || answer.is_shortest()) => {
            (Mark::Right, format!("{length}, proven shortest"))
        }
        _ => (Mark::Unproven, format!("{length}, and at least {least} are needed")),
    }
}
