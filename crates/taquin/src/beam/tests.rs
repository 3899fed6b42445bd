use std::sync::Mutex;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Duration;

use super::edges::SLIDES;
use super::features::differences;
use super::learned::{PUSHES, SOLVED};
use super::weights::{POINTS, decode, encode};
use super::*;
use crate::board::{Board, Random};

const METRICS: [Metric; 2] = [Metric::Single, Metric::Multi];

fn homes(board: &Board, goal: &Board) -> Vec<u16> {
    board.homes(goal).map(|home| home as u16).collect()
}

fn after(board: &Board, moves: &[Move]) -> Board {
    let mut board = board.clone();
    board.play(moves).unwrap();
    board
}

#[test]
fn the_weights_survive_their_file() {
    let bytes = include_bytes!("slides.bin");
    let (values, again) = (decode(bytes), decode(&encode(&decode(bytes))));
    assert_eq!(encode(&values).len(), bytes.len());
    assert!(values.iter().zip(again).all(|(a, b)| (a - b).abs() < 1e-4));
}

#[test]
fn scores_kept_move_by_move_are_those_summed_afresh() {
    fn check<const N: usize, const B: usize>(
        layout: Layout,
        metric: Metric,
        simd: Simd,
        random: &mut Random,
    ) where
        for<'a> Learned<'a, N>: Evaluator<N, B>,
    {
        let (weights, goal) = (Weights::shipped(metric), layout.goal_board());
        let (evaluator, mut beam) = (Learned::<N>::new(layout, weights), Beam::<N, B>::new(simd));
        let board = random.solvable_board(&goal);
        beam.start(&evaluator, evaluator.root(&homes(&board, &goal)), None, 20);
        while let Some(leaf) = beam.best().filter(|leaf| leaf.score != SOLVED && beam.depth() < 80)
        {
            let path = beam.path(&evaluator, leaf);
            assert_eq!(metric.length(&path), beam.depth() + 1);
            let last = metric.split(&path).next_back().unwrap();
            let parent = after(&board, &path[..path.len() - last.len()]);
            assert_eq!(usize::from(leaf.distance), parent.manhattan(&goal));
            let boards = [&board, &after(&board, &path)].map(|board| homes(board, &goal));
            let (mut sum, mut terms) = (0.0, 0.0_f32);
            let prior = differences(layout, [&boards[0], &boards[1]], |old, new| {
                sum += weights.values[new] - weights.values[old];
                terms += 1.0;
            });
            // The tables are rounded.
            assert!(
                (leaf.score as f32 - POINTS * (prior + sum)).abs() < 3.0 + terms.sqrt(),
                "{layout:?}"
            );
            beam.advance(&evaluator, 20, None);
        }
    }
    let mut random = Random::new(1);
    for (rows, columns, home) in
        [(5, 5, 24), (9, 2, 17), (3, 7, 10), (7, 7, 48), (8, 8, 36), (10, 10, 99)]
    {
        for (simd, metric) in itertools::iproduct!([Simd::PORTABLE, Simd::detect()], METRICS) {
            let layout = Layout::of(rows, columns, home);
            with_node_size!(layout, metric, check(layout, metric, simd, &mut random));
        }
    }
}

/// Any change to the weights or to the beam changes these numbers. After a deliberate one, run the
/// benchmark and then update them.
#[test]
fn length_signature() {
    fn total<const N: usize, const B: usize>(layout: Layout, metric: Metric) -> usize
    where
        for<'a> Learned<'a, N>: Evaluator<N, B>,
    {
        let (goal, mut random) = (layout.goal_board(), Random::new(2));
        let (evaluator, mut beam) = (
            Learned::<N>::new(layout, Weights::shipped(metric)),
            Beam::<N, B>::new(Simd::detect()),
        );
        let mut length = |board: Board| {
            beam.start(&evaluator, evaluator.root(&homes(&board, &goal)), None, 300);
            let moves = evaluator.solve(&mut beam, None, |_, _| Some(300)).unwrap();
            assert_eq!(after(&board, &moves), goal);
            metric.length(&moves)
        };
        (0..10).map(|_| length(random.solvable_board(&goal))).sum()
    }
    let totals = METRICS.map(|metric| {
        [5, 7, 10].map(|side| {
            let layout = Layout::of(side, side, side * side - 1);
            with_node_size!(layout, metric, total(layout, metric))
        })
    });
    assert_eq!(totals, [[1_063, 3_069, 9_196], [567, 1_325, 3_595]]);
}

#[test]
fn a_beam_with_room_for_every_board_finds_the_fewest_pushes() {
    let layout = Layout::of(3, 2, 5);
    let goal = layout.goal_board();
    let evaluator = Learned::<32>::new(layout, Weights::shipped(Metric::Multi));
    // A plain breadth-first search gives each board's distance.
    let (mut boards, mut next) = (vec![(goal.clone(), 0)], 0);
    while let Some((board, distance)) = boards.get(next).cloned() {
        for child in Metric::Multi.legal_moves(&board).map(|push| after(&board, &push)) {
            if boards.iter().all(|(seen, _)| *seen != child) {
                boards.push((child, distance + 1));
            }
        }
        next += 1;
    }
    assert_eq!(boards.len(), 360);
    let mut beam = Beam::<32, PUSHES>::new(Simd::detect());
    for (board, distance) in &boards[1..] {
        beam.start(&evaluator, evaluator.root(&homes(board, &goal)), None, 1_000);
        let moves = evaluator.solve(&mut beam, None, |_, _| Some(1_000)).unwrap();
        assert_eq!((after(board, &moves), Metric::Multi.length(&moves)), (goal.clone(), *distance));
    }
}

#[test]
fn threads_share_a_level_without_losing_the_way_back() {
    let (layout, cores) = (Layout::of(5, 5, 24), Cores::new(3));
    let (goal, evaluator) =
        (layout.goal_board(), Learned::<32>::new(layout, Weights::shipped(Metric::Single)));
    let (board, mut beam) =
        (Random::new(3).solvable_board(&goal), Beam::<32, SLIDES>::new(Simd::detect()));
    beam.start(&evaluator, evaluator.root(&homes(&board, &goal)), None, 5_000);
    let moves =
        evaluator.solve(&mut beam, Some(&cores), |beam, _| Some(500 + 1_500 * (beam.depth() % 5)));
    assert_eq!(after(&board, &moves.unwrap()), goal);
    let level: Vec<_> =
        (0..300).map(|index| after(&board, &beam.path_to(&evaluator, 43, index))).collect();
    let distinct = std::collections::HashSet::<_>::from_iter(&level).len();
    assert!(distinct > 290, "{distinct}");
}

/// Counts the children of every node that a beam has had, by replaying the path to each.
fn plain_count(beam: &Beam<32, SLIDES>, evaluator: &Learned<32>, board: &Board) -> u64 {
    let mut count = 0;
    for depth in 0..=beam.depth() {
        for index in 0..if depth < beam.depth() { beam.len_at(depth) } else { beam.len() } {
            let path = beam.path_to(evaluator, depth, index);
            let undo = path.last().map(|slide| slide.opposite());
            count += after(board, &path).legal_moves().filter(|&slide| Some(slide) != undo).count();
        }
    }
    count as u64
}

/// What `poll` is told, call by call, by a search on one core. With no memory its width is the
/// least.
fn polls(layout: Layout, board: &Board, upper_bound: Option<usize>) -> Vec<u64> {
    let polls = Mutex::new(Vec::new());
    let poll = |nodes| {
        polls.lock().unwrap().push(nodes);
        true
    };
    let search = BeamSearch {
        layout,
        homes: &homes(board, &layout.goal_board()),
        metric: Metric::Single,
        upper_bound,
        until: Instant::now(),
        memory: 0,
        cores: &Cores::new(0),
        simd: Simd::detect(),
        poll: &poll,
        may_finish: &|| true,
    };
    assert_eq!(after(board, &search.run().solution.unwrap()), layout.goal_board());
    polls.into_inner().unwrap()
}

#[test]
fn every_child_that_is_scored_is_counted_and_polled() {
    let (layout, cores) = (Layout::of(5, 5, 24), Cores::new(3));
    let (goal, evaluator) =
        (layout.goal_board(), Learned::<32>::new(layout, Weights::shipped(Metric::Single)));
    let board = Random::new(5).solvable_board(&goal);
    let count = |width: usize, levels: usize| {
        let mut beam = Beam::<32, SLIDES>::new(Simd::detect());
        beam.start(&evaluator, evaluator.root(&homes(&board, &goal)), None, width);
        evaluator
            .solve(&mut beam, Some(&cores), |beam, _| (beam.depth() < levels).then_some(width));
        assert_eq!(beam.generated, plain_count(&beam, &evaluator, &board));
        beam.generated
    };
    // Wide enough for threads to share the levels.
    count(4_000, 16);
    assert_eq!(polls(layout, &board, Some(10_000)).iter().sum::<u64>(), count(MIN_WIDTH, 10_000));
}

#[test]
fn the_stages_poll_their_last_few_nodes() {
    let layout = Layout::of(11, 2, 21);
    let board = after(&layout.goal_board(), &[Move::Down; 10]);
    // One lookahead of width 1 finishes the top row. It has fourteen nodes, of one or two children each.
    assert!((14..=28).contains(&polls(layout, &board, None)[0]));
}

#[test]
fn a_search_solves_any_shape_and_goal_however_soon_it_is_stopped() {
    let (mut random, cores) = (Random::new(4), Cores::new(2));
    let shapes = [
        (2, 2),
        (9, 2),
        (6, 3),
        (10, 10),
        (11, 2),
        (11, 11),
        (40, 3),
        (17, 12),
        (45, 30),
        (150, 2),
    ];
    for (round, (rows, columns)) in shapes.into_iter().cycle().take(60).enumerate() {
        let home = if round < 10 { rows * columns - 1 } else { random.below(rows * columns) };
        let layout = Layout::of(rows, columns, home);
        let goal = layout.goal_board();
        let board =
            std::iter::repeat_with(|| random.solvable_board(&goal)).find(|b| *b != goal).unwrap();
        let left = AtomicI64::new([i64::MAX, i64::MAX, 0, 3_000, 40_000, 300_000][round / 10]);
        let outcome = BeamSearch {
            layout,
            homes: &homes(&board, &goal),
            metric: METRICS[round % 7 % 2],
            upper_bound: None,
            until: Instant::now() + Duration::from_millis(round as u64 % 3 * 10),
            memory: [0, 1 << 30][round % 4 / 2],
            cores: &cores,
            simd: Simd::detect(),
            poll: &|nodes| left.fetch_sub(nodes as i64, Relaxed) > nodes as i64,
            may_finish: &|| true,
        }
        .run();
        assert_eq!(after(&board, &outcome.solution.unwrap()), goal, "{layout:?}");
    }
}

#[test]
#[cfg(feature = "trainer")]
fn training_depends_on_the_seed_alone() {
    let [a, b, c] = [1, 1, 2].map(|seed| trainer::train(Metric::Single, seed, 2, |_| ()));
    assert!(a == b && a != c && a.len() == include_bytes!("slides.bin").len());
}
