//! Where the slides of a finished game went, row by row and column by column.

use super::lesson::Lesson;
use super::line_search;
use crate::board::{Board, Move, names};
use crate::limits::{Limit, SearchBudget};
use crate::method::{Attempt, Follower, Line, StepKind, Steps};

/// The part of the board that a [`Split`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SplitKind {
    /// A row above the last two.
    Row,
    /// A column of the last two rows.
    Column,
    /// The last three tiles.
    Corner,
    /// All that is left, where the goal's gap is not last.
    Rest,
}

names!(SplitKind: Row "row", Column "column", Corner "corner", Rest "rest");

/// The slides that a player spent on one part of the board, from when the part before it was first
/// finished until this one was too. The other lengths are from the position that the player had.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Split {
    /// What it is about.
    pub kind: SplitKind,
    /// Which row or column, from 0.
    pub index: Option<usize>,
    /// The player's slides.
    pub length: usize,
    /// Those of the human method.
    pub method_length: usize,
    /// The fewest that are known to do.
    pub best_length: usize,
    /// Whether it is proven that no fewer will do without moving a finished tile.
    pub is_shortest: bool,
}

/// The splits of some slides that solve a board, and the lesson on which the player lost most
/// against the method. Searches take up to `memory` bytes.
pub(super) fn split(
    [board, goal]: [&Board; 2],
    moves: &[Move],
    memory: u64,
    budget: SearchBudget,
) -> Result<(Vec<Split>, Option<Lesson>), Limit> {
    let (mut follower, mut splits) = (Follower::new(board, goal, moves), Vec::new());
    let mut attempts = Vec::new();

    // 1. The rows and columns. Towards a goal with its gap elsewhere, a player need not finish them.
    for line @ (kind, index) in follower.lines() {
        budget.check(0)?;
        let (problem, method_length) = (follower.problem(line), follower.line_by_method(line));
        let Some(own) = follower.follow(line) else { break };
        let length = own.iter().map(|attempt| attempt.slides).sum();
        let (fewest, is_proven) = line_search::fewest(&problem, method_length, memory, budget)?;
        splits.push(Split {
            kind: if kind == Line::Row { SplitKind::Row } else { SplitKind::Column },
            index: Some(index),
            length,
            method_length,
            best_length: fewest.min(length),
            // Only by moving finished tiles can a player do better than a proven length.
            is_shortest: is_proven && fewest <= length,
        });
        attempts.extend(own);
    }

    // 2. The remainder. In the corner, the method goes the shorter of the only two ways.
    let (made, mut later) = (splits.iter().map(|split| split.length).sum(), board.clone());
    moves[..made].iter().for_each(|&slide| _ = later.slide(slide));
    let (length, method_length) = (moves.len() - made, length_by_method(&later, goal, budget)?);
    let is_corner = goal.cells().last() == Some(&0);
    splits.push(Split {
        kind: if is_corner { SplitKind::Corner } else { SplitKind::Rest },
        index: None,
        length,
        method_length,
        best_length: method_length.min(length),
        is_shortest: is_corner && method_length <= length,
    });
    attempts.extend(is_corner.then_some(Attempt {
        kind: StepKind::Corner,
        slides: length,
        by_method: method_length,
        met_trap: false,
        moved_finished: leaves_corner(later, &moves[made..]),
    }));

    // 3. A player who did as well as the method in all has a way of their own, and needs no lesson.
    let has_lost = moves.len() > length_by_method(board, goal, budget)?;
    Ok((splits, costliest_lesson(&attempts).filter(|_| has_lost)))
}

/// The slides that the method takes until it first reaches the goal.
fn length_by_method(board: &Board, goal: &Board, budget: SearchBudget) -> Result<usize, Limit> {
    let (mut played, mut length) = (board.clone(), 0);
    for step in Steps::new(board, goal) {
        budget.check(0)?;
        for slide in step.moves {
            if played.gap_cell() == goal.gap_cell() && played == *goal {
                return Ok(length);
            }
            played.slide(slide);
            length += 1;
        }
    }
    Ok(length)
}

/// Whether some slides take the gap out of the last 2×2 square.
fn leaves_corner(mut board: Board, moves: &[Move]) -> bool {
    let size = board.size();
    moves.iter().any(|&slide| {
        board.slide(slide);
        let (row, column) = board.gap();
        row + 2 < size.rows() || column + 2 < size.columns()
    })
}

fn lesson_for(attempt: &Attempt) -> Lesson {
    match (attempt.kind, attempt.met_trap) {
        _ if attempt.moved_finished => Lesson::Goal,
        (StepKind::RowEnd, false) => Lesson::RowEnd,
        (StepKind::RowEnd, true) => Lesson::Trap,
        (StepKind::Column, false) => Lesson::Column,
        (StepKind::Column, true) => Lesson::ColumnTrap,
        (StepKind::Tile, _) => Lesson::Tile,
        (StepKind::Corner | StepKind::Gap, _) => Lesson::Corner,
    }
}

/// The lesson whose tasks took most slides beyond the method's, if any did.
fn costliest_lesson(attempts: &[Attempt]) -> Option<Lesson> {
    let loss = |attempt: &Attempt| attempt.slides as i64 - attempt.by_method as i64;
    let loss_on = |&lesson: &Lesson| -> i64 {
        attempts.iter().filter(|attempt| lesson_for(attempt) == lesson).map(loss).sum()
    };
    Lesson::ALL.iter().copied().max_by_key(loss_on).filter(|lesson| loss_on(lesson) > 0)
}
