//! The textbook searches, analyses and grades, against plain breadth-first search.

use std::collections::{HashMap, HashSet};

use taquin::study::{Algorithm, Heuristic, Mark, Search, StudyError, Submission};
use taquin::{Goal, Limit, Move, Notation, Puzzle, ScrambleError, Target};

use super::*;

fn algorithms() -> impl Iterator<Item = Algorithm> {
    Algorithm::NAMES.iter().map(|name| name.parse().unwrap())
}

fn distances(goal: &Board) -> HashMap<Board, usize> {
    let ring = |(distance, ring): (usize, Vec<Vec<u16>>)| {
        ring.into_iter().map(move |cells| (Board::new(goal.size(), &cells).unwrap(), distance))
    };
    rings(goal).enumerate().flat_map(ring).collect()
}

#[test]
fn shortest_is_claimed_where_it_is_guaranteed_and_is_true() {
    let solver = solver();
    for (text, gap) in [("2x3", 5), ("3x2", 2), ("2x2", 0), ("1x5", 3), ("1x1", 0)] {
        let goal = if text == "1x1" { board("0") } else { odd_goal(size(text), gap) };
        let options = Options::new().goal(goal.clone());
        for (start, distance) in distances(&goal) {
            for (algorithm, &heuristic) in itertools::iproduct!(algorithms(), Heuristic::ALL) {
                let search = Search::new(algorithm).heuristic(heuristic);
                let result = solver.search(&start, &search, &options).unwrap();
                assert_eq!(result.is_shortest, algorithm != Algorithm::Greedy);
                assert!(!result.is_shortest || result.length() == Some(distance), "{start}");
                let weighted = solver.search(&start, &search.weight(2.5), &options).unwrap();
                assert_eq!(weighted.is_shortest, !algorithm.is_informed());
                assert!(
                    !algorithm.takes_weight() || 2 * weighted.length().unwrap() <= 5 * distance
                );
            }
        }
    }
}

#[test]
fn heuristics_are_admissible_consistent_and_ordered() {
    let solver = solver();
    for goal in [odd_goal(size("2x4"), 1), odd_goal(size("4x2"), 7)] {
        let options = Options::new().goal(goal.clone());
        let values = |board: &Board| {
            Vec::from_iter(
                Heuristic::ALL
                    .iter()
                    .map(|&h| solver.estimate(board, h, &options).unwrap().unwrap()),
            )
        };
        for (board, distance) in distances(&goal) {
            let own = values(&board);
            assert!(own.is_sorted() && own[3] == distance, "{board}: {own:?}");
            assert_eq!(board.manhattan_distance(&goal.clone().into()), Ok(own[1]));
            for (_, next) in board.neighbours() {
                assert!(own.iter().zip(values(&next)).all(|(a, b)| a.abs_diff(b) <= 1), "{board}");
            }
        }
    }
    // Three tiles in reverse order make three pairs, but only two tiles must leave the row.
    let reversed = board("3 2 1/4 5 6/7 8 0");
    assert_eq!(solver.estimate(&reversed, Heuristic::LinearConflict, &Options::new()), Ok(Some(8)));
    assert_eq!(solver.estimate(&reversed, Heuristic::Pdb, &Options::new()), Ok(None));
}

#[test]
fn counts_are_as_worked_out_by_hand() {
    // The gap must go right twice. From the start it can go up or right.
    let (solver, start) = (solver(), board("1 2 3/0 4 5"));
    let counts = algorithms().map(|algorithm| {
        let result = solver.search(&start, &Search::new(algorithm), &Options::new()).unwrap();
        (result.expanded, result.generated, result.frontier)
    });
    let expected = [(3, 5, 2), (2, 4, 3), (4, 7, 3), (2, 4, 3), (2, 4, 3), (2, 4, 3)];
    assert_eq!(Vec::from_iter(counts), expected);
}

#[test]
fn ida_star_generates_the_nodes_that_korf_published() {
    let start = board("14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15");
    let search = Search::new(Algorithm::IdaStar);
    let result = solver().search(&start, &search, &Options::new().goal(Goal::First)).unwrap();
    // His count of 546,344 includes the start.
    assert_eq!((result.length(), result.generated), (Some(45), 546_343));
    let b = result.branching_factor().unwrap();
    assert!(((1..=45).map(|power| b.powi(power)).sum::<f64>() - 546_343.0).abs() < 0.01);
}

#[test]
fn an_own_heuristic_counts_as_ours_does_but_proves_nothing() {
    let (solver, options) = (solver(), Options::new());
    for start in scrambles(size("3x3"), 3, &options, 5) {
        for (algorithm, &heuristic) in itertools::iproduct!(algorithms(), &Heuristic::ALL[1..]) {
            let own = |b: &Board| solver.estimate(b, heuristic, &options).unwrap().unwrap() as f64;
            let search = Search::new(algorithm).heuristic(heuristic);
            if algorithm.is_informed() {
                let ours = solver.search(&start, &search, &options).unwrap();
                let theirs = solver.search(&start, &search.own_heuristic(&own), &options).unwrap();
                assert_eq!((theirs.moves, theirs.generated), (ours.moves, ours.generated));
                assert!(!theirs.is_shortest);
            }
        }
    }
    let (start, search) = (board("1 2 3/0 4 5"), Search::new(Algorithm::IdaStar));
    let result = solver.search(&start, &search.own_heuristic(&|_| f64::NAN), &options);
    assert_eq!(result, Err(StudyError::NotFinite(start.clone())));
    assert_eq!(solver.search(&start, &search.weight(-1.0), &options), Err(StudyError::Weight));
}

#[test]
fn a_star_reopens_boards_for_an_inconsistent_heuristic() {
    let (solver, goal) = (solver(), Goal::Last.board(size("2x4")).unwrap());
    let truth = distances(&goal);
    let patchy = |b: &Board| if b.cells()[2] % 2 == 1 { truth[b] as f64 } else { 0.0 };
    for start in scrambles(goal.size(), 8, &Options::new(), 300) {
        let search = Search::new(Algorithm::AStar).own_heuristic(&patchy);
        let result = solver.search(&start, &search, &Options::new()).unwrap();
        assert_eq!(result.length(), Some(truth[&start]));
    }
}

#[test]
fn searches_end_at_their_limits_with_their_counts() {
    let (small, hard) = (solver().with_memory(24 << 20), board(HARD));
    for search in algorithms().map(Search::new) {
        for limit in [0, 1, 77] {
            let result = small.search(&hard, &search, &Options::new().node_limit(limit)).unwrap();
            assert_eq!((result.limit, result.generated), (Some(Limit::Nodes), limit));
        }
        let impossible = small.search(&board("2 1 3/4 5 0"), &search, &Options::new()).unwrap();
        assert_eq!((impossible.solvable, impossible.generated, impossible.limit), (false, 0, None));
    }
    for algorithm in [Algorithm::Bfs, Algorithm::Bidirectional, Algorithm::AStar] {
        let result = small.search(&hard, &Search::new(algorithm), &Options::new()).unwrap();
        assert!(result.limit == Some(Limit::Memory) && result.expanded > 10_000, "{result:?}");
    }
    let deep = Search::new(Algorithm::IdaStar).weight(1e6);
    assert_eq!(small.search(&hard, &deep, &Options::new()).unwrap().limit, Some(Limit::Memory));
}

#[test]
fn a_recorded_tree_is_the_search() {
    let start = board("4 1 3/7 2 5/0 8 6");
    for algorithm in algorithms() {
        let search = Search::new(algorithm).record(10_000);
        let result = solver().search(&start, &search, &Options::new()).unwrap();
        let tree = &result.tree;
        assert_eq!(tree.iter().filter_map(|node| node.parent).count() as u64, result.generated);
        let order = HashSet::<_>::from_iter(tree.iter().filter_map(|node| node.expansion));
        assert_eq!(order, HashSet::from_iter(1..=result.expanded));
        let marked = tree.iter().filter(|node| node.is_on_solution && node.parent.is_some());
        assert_eq!(Some(marked.count()), result.length(), "{algorithm}");
        for node in tree.iter().filter(|node| node.parent.is_some()) {
            let parent = &tree[node.parent.unwrap()];
            assert!(
                parent.board.neighbours().any(|n| n == (node.slide.unwrap(), node.board.clone()))
            );
            assert_eq!(node.g, parent.g + 1);
        }
    }
}

#[test]
fn an_analysis_has_every_optimal_slide() {
    let solver = solver();
    let goal = odd_goal(size("2x4"), 2);
    let (truth, options) = (distances(&goal), Options::new().goal(goal));
    for (board, &distance) in &truth {
        let nearer = board.neighbours().filter(|(_, next)| truth[next] < distance);
        let analysis = solver.analyze(board, &options).unwrap();
        assert_eq!(analysis.distance, Some(distance));
        assert_eq!(analysis.optimal, Some(Vec::from_iter(nearer.map(|(slide, _)| slide))));
    }
    let large = walk(&Goal::Last.board(size("5x5")).unwrap(), 24, 1);
    for start in scrambles(size("4x4"), 2, &Options::new(), 5).into_iter().chain([large]) {
        let all = solver.solve(&start, &Options::new().all(100_000)).unwrap();
        let first = Move::ALL.into_iter().filter(|&m| all.solutions().any(|moves| moves[0] == m));
        assert_eq!(solver.analyze(&start, &Options::new()).unwrap().optimal, Some(first.collect()));
    }
    let cut = solver.analyze(&board(HARD), &Options::new().node_limit(10)).unwrap();
    assert_eq!((cut.distance, cut.optimal, cut.limit), (None, None, Some(Limit::Nodes)));
}

#[test]
fn each_kind_of_wrong_answer_gets_its_mark() {
    let moves = |text: &str| Submission::Moves(text.into(), Notation::Tile);
    let path = |texts: &[&str]| Submission::Path(texts.iter().map(|text| board(text)).collect());
    let puzzle = |text| Puzzle::of_board(board(text), &Target::default()).unwrap();
    let (near, impossible) = ("1 2 3/0 4 5", "2 1 3/4 5 0");
    for (start, submission, mark) in [
        (near, moves("LL"), Mark::Right),
        (near, moves("LRLL"), Mark::TooLong),
        (near, moves("L"), Mark::Unsolved),
        (near, moves("LLL"), Mark::Illegal),
        (near, moves("oops"), Mark::Illegal),
        (near, path(&[near, "1 2 3/4 0 5", "1 2 3/4 5 0"]), Mark::Right),
        (near, path(&["1 2 3/4 0 5", "1 2 3/4 5 0"]), Mark::Right),
        (near, path(&[near, "1 2 3/4 5 0"]), Mark::Illegal),
        (near, path(&["2 1 3/4 0 5"]), Mark::Illegal),
        (near, path(&["1 2 3/4 5 6/7 8 0"]), Mark::Illegal),
        (near, Submission::Length(2), Mark::Right),
        (near, Submission::Length(1), Mark::TooShort),
        (near, Submission::Length(3), Mark::TooLong),
        (near, Submission::Impossible, Mark::Unsolved),
        (impossible, Submission::Impossible, Mark::Right),
        (impossible, Submission::Length(4), Mark::TooShort),
    ] {
        let grade = solver().grade(&puzzle(start), &submission, &Options::new()).unwrap();
        assert_eq!(grade.mark, mark, "{submission:?}: {}", grade.reason);
    }
    let cut = Options::new().node_limit(10);
    let grade = solver().grade(&puzzle(HARD), &Submission::Length(72), &cut).unwrap();
    assert_eq!(grade.mark, Mark::Unproven);
}

#[test]
fn the_boards_at_each_distance_are_listed() {
    for goal in [odd_goal(size("2x3"), 1), odd_goal(size("2x2"), 3), odd_goal(size("4x1"), 1)] {
        let options = Options::new().goal(goal.clone());
        for (distance, mut ring) in rings(&goal).chain([vec![]]).enumerate() {
            let boards = solver().boards_at(goal.size(), distance, &options).unwrap();
            let mut listed = Vec::from_iter(boards.map(|board| board.cells().to_vec()));
            listed.sort();
            ring.sort();
            assert_eq!(listed, ring);
        }
    }
}

#[test]
fn unique_scrambles_give_every_board_once_and_then_say_so() {
    let solver = solver();
    for (text, distance, total, certain) in
        [("2x3", None, 359, true), ("3x3", Some(8), 116, true), ("4x4", Some(6), 107, false)]
    {
        let scrambler = solver.scrambler(size(text), 1, &Options::new()).unwrap().unique();
        let mut scrambler = distance.into_iter().fold(scrambler, |all, only| all.distance(only));
        assert_eq!(
            HashSet::<_>::from_iter((0..total).map(|_| scrambler.draw().unwrap())).len(),
            total
        );
        let Err(ScrambleError::Exhausted { count, is_certain, .. }) = scrambler.draw() else {
            panic!()
        };
        assert_eq!((count, is_certain), (total, certain));
    }
}

/// How many standard deviations Pearson's χ² lies above its mean, for ten draws a board.
fn excess(text: &str, distance: usize, is_uniform: bool) -> f64 {
    let (solver, goal) = (solver(), Goal::Last.board(size(text)).unwrap());
    let ring = rings(&goal).nth(distance).unwrap();
    let mut counts = HashMap::<_, f64>::from_iter(ring.into_iter().map(|cells| (cells, 0.0)));
    let scrambler = solver.scrambler(goal.size(), 16, &Options::new()).unwrap().distance(distance);
    let mut scrambler = if is_uniform { scrambler.uniform() } else { scrambler };
    for _ in 0..10 * counts.len() {
        *counts.get_mut(scrambler.draw().unwrap().cells()).unwrap() += 1.0;
    }
    let freedom = counts.len() as f64 - 1.0;
    let chi_squared: f64 = counts.values().map(|count| (count - 10.0).powi(2) / 10.0).sum();
    (chi_squared - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn uniform_scrambles_pass_a_test_that_the_default_fails() {
    for (text, distance) in [("4x4", 10), ("2x7", 14), ("5x5", 7), ("3x3", 14), ("3x4", 10)] {
        assert!(excess(text, distance, true).abs() < 4.0, "{text}");
    }
    assert!(excess("4x4", 10, false) > 20.0);
}

#[test]
fn far_out_uniform_scrambles_have_several_optimal_slides_as_often_as_all_boards_do() {
    let (solver, options) = (solver(), Options::new());
    let scrambler = solver.scrambler(size("4x4"), 4, &options).unwrap();
    let mut scrambler = scrambler.distance(45).uniform();
    let analyses = (0..200).map(|_| solver.analyze(&scrambler.draw().unwrap(), &options).unwrap());
    let analyses = analyses.inspect(|analysis| assert_eq!(analysis.distance, Some(45)));
    let several = analyses.filter(|analysis| analysis.optimal.as_ref().unwrap().len() > 1).count();
    // Of all such boards 29% do, so 58 ± 6.4 are expected. The default gives about 16.
    assert!((36..=80).contains(&several), "{several}");
    assert_eq!(scrambler.distance(70).draw(), Err(ScrambleError::NotUniform));
}
