//! Work on sequences of moves, and scrambles at a distance in multi-tile moves.

use std::collections::HashMap;

use taquin::{Goal, Metric, Move, Notation, Puzzle, ScrambleError, Target, moves};

use super::*;

/// Legal slides from a board, which often undo each other.
fn stroll(start: &Board, slides: usize, mut seed: u64) -> Vec<Move> {
    let mut board = start.clone();
    let slide = |_| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let legal: Vec<_> = board.legal_moves().collect();
        let slide = legal[(seed >> 33) as usize % legal.len()];
        board.slide(slide);
        slide
    };
    (0..slides).map(slide).collect()
}

fn after(board: &Board, slides: &[Move]) -> Board {
    let mut board = board.clone();
    board.play(slides).unwrap();
    board
}

#[test]
fn each_operation_keeps_the_board_that_the_moves_lead_to() {
    let solver = solver();
    for (seed, start) in (0..).zip(scrambles(size("2x4"), 1, &Options::new(), 12)) {
        let slides = stroll(&start, 200, seed);
        let (end, simple) = (after(&start, &slides), moves::simplify(&slides));
        assert_eq!(after(&end, &moves::invert(&slides)), start);
        assert_eq!(after(&start, &simple), end);
        assert!(simple.windows(2).all(|pair| pair[0] != pair[1].opposite()));
        for notation in [Notation::Tile, Notation::Gap] {
            assert_eq!(
                notation.read_letters(&notation.letters_with_counts(&slides)).unwrap(),
                slides
            );
        }

        let [from, to] = [&start, &end]
            .map(|board| Puzzle::of_board(board.clone(), &Target::default()).unwrap());
        assert_eq!(moves::rebuild(&to, &slides).unwrap().board(), &start);
        let shorter = solver.shorten(&from, &slides, &Options::new()).unwrap();
        assert_eq!(after(&start, &shorter), end);
        assert_eq!(
            Some(shorter.len()),
            rings(&start).position(|ring| ring.iter().any(|cells| cells == end.cells()))
        );
    }
}

#[test]
fn moves_that_the_solver_cannot_beat_in_its_limits_are_kept() {
    let start = Goal::Last.board(size("12x12")).unwrap();
    let (puzzle, slides) =
        (Puzzle::of_board(start.clone(), &Target::default()).unwrap(), stroll(&start, 400, 3));
    for metric in [Metric::Single, Metric::Multi] {
        let shorter = solver()
            .shorten(&puzzle, &slides, &Options::new().metric(metric).node_limit(1))
            .unwrap();
        assert_eq!(after(&start, &shorter), after(&start, &slides));
        assert!(metric.length(&shorter) <= metric.length(&moves::simplify(&slides)));
    }
}

/// By plain breadth-first search, the multi-tile distance of each board up to `most`.
fn distances(goal: &Board, most: usize) -> HashMap<Board, usize> {
    let (mut known, mut layer) = (HashMap::from([(goal.clone(), 0)]), vec![goal.clone()]);
    for distance in 1..=most {
        for (mut board, slide) in itertools::iproduct!(std::mem::take(&mut layer), Move::ALL) {
            while board.slide(slide).is_some() {
                if !known.contains_key(&board) {
                    known.insert(board.clone(), distance);
                    layer.push(board.clone());
                }
            }
        }
    }
    known
}

#[test]
fn a_scramble_in_multi_tile_moves_needs_exactly_that_many() {
    let solver = solver();
    for (name, distance) in
        [("1x5", 1), ("2x3", 19), ("3x3", 12), ("3x5", 9), ("5x5", 6), ("20x20", 3), ("5x5", 1)]
    {
        let known = distances(&Goal::Last.board(size(name)).unwrap(), distance);
        let mut scrambler = solver
            .scrambler(size(name), 1, &Options::new())
            .unwrap()
            .distance(distance)
            .metric(Metric::Multi);
        for _ in 0..10 {
            let board = scrambler.draw().unwrap();
            assert_eq!(known.get(&board), Some(&distance), "{name}");
            let answer = solver.solve(&board, &Options::new().metric(Metric::Multi)).unwrap();
            assert_eq!((answer.length(), answer.is_shortest()), (Some(distance), true), "{name}");
        }
    }
    for (name, distance) in [("1x5", 2), ("2x2", 7), ("4x4", 90)] {
        let mut scrambler = solver
            .scrambler(size(name), 1, &Options::new())
            .unwrap()
            .distance(distance)
            .metric(Metric::Multi);
        assert_eq!(scrambler.draw(), Err(ScrambleError::NotFound));
    }
}
