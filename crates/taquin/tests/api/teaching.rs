//! What lessons, hints and reviews tell a learner.

use std::collections::HashSet;

use taquin::{Goal, Lesson, Mode, Move, Notation, SplitKind};

use super::*;

fn human() -> Options {
    Options::new().mode(Mode::Human)
}

fn method(board: &Board) -> Vec<Move> {
    solver().solve(board, &human()).unwrap().moves().unwrap().to_vec()
}

#[test]
fn a_pair_that_can_slide_home_does() {
    let start = board("1 2 3 4/5 6 7 8/0 10 11 12/9 13 14 15");
    assert_eq!(Notation::Tile.letters(&method(&start)), "ULLL");

    let (goal, mut slides, mut fewest) = (Goal::Last.board(size("4x4")).unwrap(), 0, 0);
    for (distance, ring) in rings(&goal).enumerate().take(7) {
        fewest += distance * ring.len();
        let boards = ring.iter().map(|cells| Board::new(goal.size(), cells).unwrap());
        slides += boards.map(|board| method(&board).len()).sum::<usize>();
    }
    assert!(slides * 10 <= fewest * 13, "{slides} slides against {fewest}");
}

#[test]
fn a_hint_says_what_its_own_slide_is_for() {
    let hint = |text| solver().hint(&board(text), &human()).unwrap();
    assert!(!hint("1 0 2/6 3 7/8 5 4").step.unwrap().text.contains("beside"));
    let aside = hint("1 2 3 4/5 6 7 8/9 14 11 15/13 0 10 12");
    assert_eq!(aside.reason, "The pair is trapped, so 14 goes aside to make room for 10.");
}

#[test]
fn a_cell_that_is_only_for_now_is_not_called_home() {
    let options = human().goal(Goal::First);
    let start = &scrambles(size("5x5"), 1, &options, 1)[0];
    let text = solver().hint(start, &options).unwrap().step.unwrap().text;
    assert!(text.ends_with("Bring 1 to row 1, column 1."), "{text}");
}

#[test]
fn examples_are_worded_as_their_lessons_are() {
    for lesson in [Lesson::RowEnd, Lesson::Trap, Lesson::Column, Lesson::ColumnTrap] {
        let is_action = |text: &String| !text.starts_with("If");
        let taught = Vec::from_iter(lesson.instructions().into_iter().filter(is_action));
        assert_eq!(lesson.examples().len(), lesson.drills().len());
        for example in lesson.examples() {
            let shown = example.step.instructions.into_iter().filter(|each| each.slides > 0);
            assert_eq!(Vec::from_iter(shown.map(|each| each.text)), taught, "{}", example.board);
        }
    }
}

#[test]
fn the_parity_lesson_shows_both_verdicts_on_both_kinds_of_width() {
    let kind =
        |board: &Board| (board.size().columns() % 2, board.check(&Goal::Last).unwrap().solvable);
    assert_eq!(HashSet::<_>::from_iter(Lesson::Parity.boards().iter().map(kind)).len(), 4);
}

#[test]
fn a_tile_that_is_home_by_chance_is_not_finished() {
    for (text, goal, finished) in [
        ("1 2 3 8/5 6 7 4/9 10 0 12/14 13 11 15", Goal::Last, &[1, 2][..]),
        ("1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15", Goal::Last, &[1, 2, 3, 4, 5, 6, 7, 8]),
        ("1 2 3/4 0 6/7 5 8", Goal::Last, &[1, 2, 3, 4, 7]),
        ("1 0 2/3 4 5/6 7 8", Goal::First, &[2, 5, 6, 7, 8]),
        ("1 2/3 0", Goal::Last, &[1, 2, 3, 0]),
    ] {
        let board = board(text);
        let marks = board.finished_cells(&goal.board(board.size()).unwrap());
        let tiles = board.cells().iter().zip(marks).filter(|(_, is_finished)| *is_finished);
        assert_eq!(Vec::from_iter(tiles.map(|(&tile, _)| tile)), finished, "{board}");
    }
}

/// Plain breadth-first search, in which the tiles that do not matter are all alike.
fn fewest_slides(board: &Board, wanted: &[usize], fixed: &[usize]) -> usize {
    let (width, other) = (board.size().columns(), u16::MAX);
    let matters = |tile: u16| tile == 0 || wanted.contains(&(usize::from(tile) - 1));
    let start = Vec::from_iter(board.cells().iter().map(|&t| if matters(t) { t } else { other }));
    let is_done =
        |cells: &Vec<u16>| wanted.iter().all(|&cell| usize::from(cells[cell]) == cell + 1);
    let (mut ring, mut seen, mut slides) = (vec![start.clone()], HashSet::from([start]), 0);
    while !ring.iter().any(is_done) {
        for cells in std::mem::take(&mut ring) {
            let gap = cells.iter().position(|&tile| tile == 0).unwrap();
            for cell in (0..cells.len()).filter(|cell| !fixed.contains(cell)) {
                if (cell / width).abs_diff(gap / width) + (cell % width).abs_diff(gap % width) == 1
                {
                    let mut next = cells.clone();
                    next.swap(gap, cell);
                    ring.extend(seen.insert(next.clone()).then_some(next));
                }
            }
        }
        slides += 1;
    }
    slides
}

#[test]
fn splits_agree_with_plain_search() {
    let solver = solver();
    let lines: [&[usize]; 3] = [&[0, 1, 2], &[3, 4, 5], &[6, 9]];
    for start in scrambles(size("4x3"), 4, &Options::new(), 40) {
        let moves = method(&start);
        let review = solver.review(&start, &moves, &Options::new()).unwrap();
        let kinds = Vec::from_iter(review.splits.iter().map(|split| split.kind));
        assert_eq!(kinds, [SplitKind::Row, SplitKind::Row, SplitKind::Column, SplitKind::Corner]);
        let (mut board, mut rest) = (start, &moves[..]);
        for (number, split) in review.splits.iter().enumerate() {
            if let Some(line) = lines.get(number) {
                assert_eq!(
                    split.best_length,
                    fewest_slides(&board, line, &lines[..number].concat())
                );
            }
            assert!(split.is_shortest && split.length == split.method_length, "{board}: {split:?}");
            board.play(rest.split_off(..split.length).unwrap()).unwrap();
        }
        assert_eq!((rest.len(), review.lesson), (0, None));
    }
}

#[test]
fn a_review_names_the_lesson_on_which_slides_were_lost() {
    let solver = solver();
    for lesson in Lesson::ALL.iter().copied() {
        for example in lesson.examples() {
            let mut moves = method(&example.board);
            moves.splice(..0, [moves[0], moves[0].opposite()].repeat(3));
            let review = solver.review(&example.board, &moves, &Options::new().node_limit(1_000));
            assert_eq!(review.unwrap().lesson, Some(lesson), "{}", example.board);
        }
    }
}

#[test]
fn a_perfect_game_needs_no_lesson_and_moving_finished_tiles_needs_the_first() {
    let solver = solver();
    let lesson = |start: &Board, moves: &[Move]| {
        solver.review(start, moves, &Options::new().node_limit(1_000)).unwrap().lesson
    };
    for start in scrambles(size("3x3"), 5, &Options::new(), 200) {
        let answer = solver.solve(&start, &Options::new()).unwrap();
        assert_eq!(lesson(&start, answer.moves().unwrap()), None, "{start}");
    }
    let start = board("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15");
    let moves = Notation::Tile.read(&start, "DDDUUUL").unwrap();
    assert_eq!(lesson(&start, &moves), Some(Lesson::Goal));
}
