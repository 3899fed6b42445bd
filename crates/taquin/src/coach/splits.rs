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
    let (made, mut board) = (splits.iter().map(|split| split.length).sum(), board.clone());
    moves[..made].iter().for_each(|&slide| _ = board.slide(slide));
    let (length, mut method_length) = (moves.len() - made, 0);
    for step in Steps::new(&board, goal) {
        budget.check(0)?;
        method_length += step.moves.len();
    }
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
    }));
    Ok((splits, costliest_lesson(&attempts)))
}

fn lesson_for(attempt: &Attempt) -> Lesson {
    match (attempt.kind, attempt.met_trap) {
        (StepKind::RowEnd, false) => Lesson::RowEnd,
        (StepKind::RowEnd, true) => Lesson::Trap,
        (StepKind::Column, false) => Lesson::Column,
        (StepKind::Column, true) => Lesson::ColumnTrap,
        (StepKind::Tile, _) => Lesson::Tile,
        (StepKind::Corner | StepKind::Gap, _) => Lesson::Corner,
    }
}

/// There is none for a player who did as well as the method in all. Such a player has a way of
/// their own, and may well leave the first tile of a row until last.
fn costliest_lesson(attempts: &[Attempt]) -> Option<Lesson> {
    let loss = |attempt: &Attempt| attempt.slides as i64 - attempt.by_method as i64;
    let loss_on = |&lesson: &Lesson| -> i64 {
        attempts.iter().filter(|attempt| lesson_for(attempt) == lesson).map(loss).sum()
    };
    let has_lost = attempts.iter().map(loss).sum::<i64>() > 0;
    Lesson::ALL.iter().copied().max_by_key(loss_on).filter(|_| has_lost)
}
