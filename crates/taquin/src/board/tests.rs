use std::collections::HashSet;

use super::*;

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn size(rows: usize, columns: usize) -> Size {
    Size::new(rows, columns).unwrap()
}

fn shuffled(size: Size, random: &mut Random) -> Board {
    let mut cells: Vec<usize> = (0..size.cells()).collect();
    random.shuffle(&mut cells);
    Board::new(size, &cells).unwrap()
}

#[test]
fn sizes_have_limits() {
    assert_eq!(Size::new(0, 3), Err(SizeError::Empty));
    assert_eq!(Size::new(257, 256), Err(SizeError::TooLarge));
    assert_eq!(Size::new(usize::MAX, 2), Err(SizeError::TooLarge));
    assert_eq!(size(1, 65_536).to_string(), "1x65536");
}

#[test]
fn bad_rows_get_an_error_that_names_the_cause() {
    let cases: [(&[&[i64]], &str); 10] = [
        (&[], "a board needs at least one row and one column"),
        (&[&[1, 2, 3], &[4, 0]], "row 2 has 2 cells, but the board is 3 wide"),
        (&[&[1], &[2, 3], &[4, 0]], "row 1 has 1 cell, but the board is 2 wide"),
        (&[&[1, 2, 3], &[2, 3], &[4, 0]], "row 1 has 3 cells, but the board is 2 wide"),
        (&[&[1, 3], &[3, 0]], "tile 3 appears twice and 2 is missing"),
        (&[&[1, 1], &[1, 2]], "tile 1 appears 3 times and the gap (0) is missing"),
        (&[&[1, 0], &[3, 0]], "there are two gaps and 2 is missing"),
        (&[&[0, 0], &[3, 0]], "there are 3 gaps and 1 is missing"),
        (&[&[1, 2], &[4, 0]], "there is no tile 4 on a 2x2 board, and 3 is missing"),
        (&[&[1, -2], &[3, 0]], "there is no tile -2 on a 2x2 board, and 2 is missing"),
    ];
    for (rows, message) in cases {
        assert_eq!(Board::from_rows(rows).unwrap_err().to_string(), message);
    }
    let error = Board::new(size(2, 2), &[1, 0]).unwrap_err();
    assert_eq!(error.to_string(), "a 2x2 board has 4 cells, not 2");
    let error = Board::new(size(1, 2), &[u64::MAX, 0]).unwrap_err();
    assert!(matches!(error, BoardError::OutOfRange { cell: 0, .. }));
}

#[test]
fn slides_name_the_way_the_tile_goes() {
    let start = board("1 2 3/4 0 5/6 7 8");
    assert_eq!(Move::ALL.map(|slide| start.clone().slide(slide)), [7, 2, 5, 4].map(Some));
    assert_eq!(Move::ALL.map(Move::letter), ['U', 'D', 'L', 'R']);
    assert_eq!(Move::ALL.map(Move::is_vertical), [true, true, false, false]);
    assert_eq!(Move::ALL.map(|slide| slide.transposed().letter()), ['L', 'R', 'U', 'D']);

    let mut corner = board("1 2 3/4 5 0");
    assert_eq!(corner.gap(), (1, 2));
    assert_eq!(corner.legal_moves().collect::<Vec<_>>(), [Move::Down, Move::Right]);
    assert_eq!(corner.play(&[Move::Down, Move::Right]), Ok(vec![3, 2]));
    let error = corner.play(&[Move::Right, Move::Right]).unwrap_err();
    assert_eq!(error.to_string(), "move 2 is illegal: no tile can go right");
    assert_eq!(corner, board("0 1 2/4 5 3"));
    assert_eq!(Move::ALL.map(|slide| corner.tile_for(slide)), [Some(4), None, Some(1), None]);
    let finished = |text: &str| board(text).finished_lines(&board("1 2 3/4 5 6/7 8 0"));
    assert_eq!(
        ["1 2 3/4 0 6/7 5 8", "1 2 0/4 5 3/7 8 6", "1 2 3/4 5 6/7 8 0"].map(finished),
        [(1, 1), (0, 2), (3, 0)]
    );
    assert_eq!(corner.manhattan(&board("5 4 3/2 1 0")), 9);
}

#[test]
fn named_goals() {
    for (goal, expected) in [
        (Goal::Last, "1 2 3/4 5 0"),
        (Goal::First, "0 1 2/3 4 5"),
        (Goal::Snail, "0/"),
        (Goal::Snail, "1 2 0/"),
        (Goal::Snail, "1/2/0"),
        (Goal::Snail, "1 2 3/0 5 4"),
        (Goal::Snail, "1 2 3/8 0 4/7 6 5"),
        (Goal::Snail, "1 2 3/10 11 4/9 0 5/8 7 6"),
        (Goal::Snail, "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7"),
    ] {
        assert_eq!(goal.board(board(expected).size()), Ok(board(expected)));
    }
    let error = Goal::from(board("1 0/")).board(size(2, 1)).unwrap_err();
    assert_eq!(error.to_string(), "the goal is 1x2, but the board is 2x1");
}

#[test]
fn the_count_agrees_with_trying_every_slide() {
    let mut random = Random::new(2);
    for (rows, columns) in [(1, 4), (4, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2)].repeat(2) {
        let goal = shuffled(size(rows, columns), &mut random);
        let (mut reached, mut open) = (HashSet::from([goal.clone()]), vec![goal.clone()]);
        while let Some(board) = open.pop() {
            for slide in Move::ALL {
                let mut next = board.clone();
                next.slide(slide);
                open.extend(reached.insert(next.clone()).then_some(next));
            }
        }
        for _ in 0..300 {
            assert!(reached.contains(&random.solvable_board(&goal)));
            let board = shuffled(goal.size(), &mut random);
            let check = board.check(&goal.clone().into()).unwrap();
            assert_eq!(check.solvable, reached.contains(&board), "{board} to {goal}");
            assert_eq!(check.swap.is_some(), !check.solvable && !goal.size().is_line());
            if let Some((a, b)) = check.swap {
                let (mut cells, places) = (board.cells().to_vec(), board.places());
                cells.swap(places[usize::from(a)], places[usize::from(b)]);
                assert!(a != 0 && reached.contains(&Board::new(goal.size(), &cells).unwrap()));
            }
        }
    }
}

#[test]
fn inversions_agree_with_looking_at_every_pair() {
    let mut random = Random::new(3);
    for side in 2..12 {
        let [board, goal] = [(); 2].map(|()| shuffled(size(side, side + 1), &mut random));
        let tiles = board.cells().iter().filter(|&&tile| tile != 0);
        let homes: Vec<usize> = tiles.map(|&tile| goal.places()[usize::from(tile)]).collect();
        let later = |i: usize| homes[i..].iter().filter(|&&home| home < homes[i]).count() as u64;
        assert_eq!(
            board.check(&goal.into()).unwrap().inversions,
            (0..homes.len()).map(later).sum()
        );
    }
    let reversed: Vec<u32> = (0..65_536).rev().collect();
    let check = Board::new(size(256, 256), &reversed).unwrap().check(&Goal::Last).unwrap();
    assert_eq!(check.inversions, 65_535 * 65_534 / 2);
}

#[test]
fn reasons_let_a_person_redo_the_count() {
    let check = |text: &str| board(text).check(&Goal::Last).unwrap();
    let loyd = check("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0");
    assert_eq!((loyd.gap_row, &loyd.other_goals[..]), (1, &[Goal::First][..]));
    assert_eq!(
        loyd.reason,
        "Lift out tiles 14 and 15 and swap them to make it solvable. If your puzzle is meant to end \
         with the gap before tile 1 (the goal named first), it can be solved as it is. Read row by \
         row, 1 pair of tiles is out of order, and the gap is in row 1 from the bottom: 1 + 1 = 2, \
         even. On a board of even width no slide changes that sum from even to odd or back, and in the \
         finished puzzle it is 0 + 1 = 1, odd, so the board is impossible."
    );
    assert!(check("0 2/1 3/4 5").reason.contains("row 3 from the bottom: 1 + 3 = 4, even."));
    let odd = check("0 1 2/4 5 3").reason;
    assert!(odd.contains("2 pairs of tiles are out of order: an even number"), "{odd}");
    assert!(odd.ends_with("can be solved."), "{odd}");
    assert!(
        check("2 1 0/")
            .reason
            .ends_with("1 pair of tiles is out of order, so the board is impossible.")
    );
    // The advice mends a pair that has been swapped, not the first tile that is out of place.
    assert_eq!(check("2 3 1/4 5 6/8 7 0").swap, Some((7, 8)));
    assert_eq!(check("1 2 4/5 6 3/7 8 0").swap, Some((4, 5)));
}

#[test]
fn random_boards_are_uniform_and_never_change() {
    let goal = Goal::Last.board(size(2, 2)).unwrap();
    let mut random = Random::new(4);
    let mut counts = std::collections::HashMap::new();
    for _ in 0..12_000 {
        *counts.entry(random.solvable_board(&goal)).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 12);
    assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");

    let mut random = Random::new(5);
    let first = random.solvable_board(&Goal::Last.board(size(3, 3)).unwrap());
    assert_eq!(
        format!("{first} {}", random.similar_board(&first)),
        "3 2 5/7 1 6/8 4 0 3 2 6/8 1 5/7 4 0"
    );
}
