//! Cuts a stream of boards into a path for each puzzle.

use std::collections::HashSet;

use taquin::study::Submission;
use taquin::{Board, Puzzle};

/// Either all the paths begin with their starts, or none does, or all are written backwards.
pub fn cut(mut boards: Vec<Board>, puzzles: &[Puzzle]) -> Vec<Submission> {
    let goals = HashSet::<_>::from_iter(puzzles.iter().filter_map(Puzzle::plain_goal));
    let is_goal = |board: &Board| goals.contains(board);
    let is_backwards = boards.first().is_some_and(is_goal) && !boards.last().is_some_and(is_goal);
    let mut starts = Vec::from_iter(puzzles.iter().map(Puzzle::board));
    if is_backwards {
        boards.reverse();
        starts.reverse();
    }
    let has_starts = boards.first().is_some_and(|first| starts.contains(&first));
    let opens = |start: &Board, board: &Board| {
        if has_starts { start == board } else { are_neighbours(start, board) }
    };

    // A path ends at the goal, or where a board does not follow on from the one before.
    let (mut paths, mut current) = (vec![Vec::new(); starts.len()], 0);
    for board in boards {
        let last = paths[current].last();
        if last.is_none_or(|last| is_goal(last) || !are_neighbours(last, &board)) {
            let mut later = current + usize::from(last.is_some())..starts.len();
            current = later.find(|&index| opens(starts[index], &board)).unwrap_or(current);
        }
        paths[current].push(board);
    }

    // A puzzle that was passed over counts as called impossible.
    let answer = |(path, start): (Vec<Board>, &Board)| match path.is_empty() && !is_goal(start) {
        true => Submission::Impossible,
        false => Submission::Path(path),
    };
    let answers = paths.into_iter().zip(starts).map(answer);
    if is_backwards { answers.rev().collect() } else { answers.collect() }
}

fn are_neighbours(a: &Board, b: &Board) -> bool {
    a.neighbours().any(|(_, next)| next == *b)
}
