use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use taquin::{Event, Limit, Stop};

use super::*;

#[test]
fn each_limit_leaves_a_proven_bound_and_no_claim() {
    let stop = Stop::new();
    let switch = stop.clone();
    let solver = solver().on_event(move |event| {
        if let Event::Searching { lower_bound, .. } = *event {
            assert!(lower_bound <= 72);
            switch.stop();
        }
    });
    for (options, limit, least) in [
        (Options::new().stop(&stop.child()), Limit::Stop, 50),
        (Options::new().node_limit(100_000), Limit::Nodes, 50),
        (Options::new().time_limit(Duration::ZERO), Limit::Time, 40),
    ] {
        let answer = solver.solve(&board(HARD), &options).unwrap();
        assert_eq!(answer.limit(), Some(limit));
        assert!(answer.is_solvable() && !answer.is_shortest() && !answer.is_complete());
        assert!((least..72).contains(&answer.lower_bound().unwrap()), "{answer:?}");
    }
}

#[test]
fn a_batch_keeps_its_order_and_does_not_run_far_ahead() {
    let (solver, drawn, mut results) = (solver().with_threads(3), AtomicUsize::new(0), Vec::new());
    let items = (0..).inspect(|_| _ = drawn.fetch_add(1, SeqCst));
    let work = |item: usize| {
        if item.is_multiple_of(1_000) {
            solver.solve(&board(TYPICAL), &Options::new()).unwrap();
        }
        item
    };
    solver.batch(items, &Stop::new(), work, |item| {
        assert!(drawn.load(SeqCst) < item + 300);
        results.push(item);
        if item < 4_999 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(results.into_iter().eq(0..5_000));
}

/// Helpers that find no work leave at once, so a core is always idle.
#[test]
fn a_short_batch_of_unknown_length_ends_however_many_threads_there_are() {
    let (mut items, mut results) = (0..1, Vec::new());
    let deliver = |result| {
        results.push(result);
        ControlFlow::Continue(())
    };
    let unknown = std::iter::from_fn(|| items.next());
    solver().with_threads(1_024).batch(unknown, &Stop::new(), |item| item + 7, deliver);
    assert_eq!(results, [7]);
}

#[test]
#[should_panic]
fn a_panic_in_a_batch_reaches_the_caller() {
    solver().batch(0.., &Stop::new(), |item: u64| assert_ne!(item, 5), ControlFlow::Continue);
}

#[test]
fn a_supervised_search_ends_when_its_host_is_interrupted() {
    let (stop, caller, mut asked) = (Stop::new(), std::thread::current().id(), 0);
    let endless = scrambles(size("7x7"), 1, &Options::new(), 1).remove(0);
    let length = stop.supervise(
        || solver().shortest_length(&endless, &Options::new().stop(&stop)),
        || {
            assert_eq!(std::thread::current().id(), caller);
            asked += 1;
            asked == 2
        },
    );
    assert_eq!((length, asked), (Err(Limit::Stop.into()), 2));
}

#[test]
fn the_method_stops_on_a_huge_board() {
    let (huge, stop) = (&scrambles(size("128x128"), 1, &Options::new(), 1)[0], taquin::Stop::new());
    stop.stop();
    let answer =
        solver().solve(huge, &Options::new().mode(taquin::Mode::Human).stop(&stop)).unwrap();
    assert_eq!((answer.length(), answer.limit()), (None, Some(taquin::Limit::Stop)));
}

#[test]
fn a_review_of_very_many_moves_keeps_to_the_limits() {
    let (start, moves) =
        (board("1 2 3/4 5 0"), [taquin::Move::Right, taquin::Move::Left].repeat(100_000));
    let cramped = solver().with_memory(16 << 20).review(&start, &moves, &Options::new()).unwrap();
    assert_eq!(
        (cramped.length, cramped.distances, cramped.limit),
        (200_000, None, Some(taquin::Limit::Memory))
    );
    let late = Options::new().time_limit(std::time::Duration::ZERO);
    assert_eq!(solver().review(&start, &moves, &late).unwrap().limit, Some(taquin::Limit::Time));
}
