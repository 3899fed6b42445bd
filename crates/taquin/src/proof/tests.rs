//! Whole proofs that go from either end or from both, as in tests they do at any size.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex};

use super::iteration::{Meeting, Plan};
use super::problem::End;
use super::*;
use crate::board::{Board, Goal, Layout, Metric, Move, Random, Size};
use crate::engine::{Engine, Resources};
use crate::limits::{MemoryBudget, SearchBudget};
use crate::method::Steps;
use crate::optimal::Share;
use crate::platform::lock;

/// The tests share their tables, which take some seconds to build.
fn shared_engine() -> Engine {
    static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
        let engine = Engine::new(Resources::new(MemoryBudget::new(Some(2 << 30), 2), None, None));
        for home in 0..size().cells() {
            let goal = Layout { size: size(), home }.goal_board();
            engine
                .target(&goal, Metric::Single)
                .best_searcher(1, 0, SearchBudget::default())
                .unwrap();
        }
        engine
    });
    ENGINE.clone()
}

fn size() -> Size {
    Size::new(2, 7).unwrap()
}

/// Random boards and goals, each with all its optimal solutions by a plain search.
fn problems(engine: &Engine, count: usize) -> Vec<([Board; 2], BTreeSet<Vec<Move>>)> {
    let (mut random, budget) = (Random::new(15), SearchBudget::default());
    let last = Goal::Last.board(size()).unwrap();
    let problem = |_| {
        let ends = [(); 2].map(|()| random.solvable_board(&last));
        let target = engine.target(&ends[1], Metric::Single);
        let outcome = target.searcher(usize::MAX, 0, budget).unwrap().run(
            &ends[0],
            &[],
            0..=usize::MAX,
            &|_, _| true,
        );
        assert!(!outcome.is_interrupted && !outcome.solutions.is_empty());
        (ends, outcome.solutions.into_iter().collect())
    };
    (0..count).map(problem).collect()
}

/// A prover with the human method's solution, so that its pieces have to find an optimal one.
fn begin<'a>(engine: &'a Engine, [board, goal]: &'a [Board; 2]) -> Prover<'a> {
    let prover = Prover::new(engine, [board, goal], None, SearchBudget::default()).unwrap();
    prover
        .change(|proof| proof.adopt(Steps::new(board, goal).flat_map(|step| step.moves).collect()));
    prover
}

/// Which ends the current iteration searches, and whether it skips a length.
fn way(proof: &Proof) -> ([bool; 2], bool) {
    let iteration = &proof.iteration;
    (End::BOTH.map(|end| iteration.searches(end)), iteration.reach() != iteration.threshold)
}

/// Runs a proof until it has planned an iteration that is searched in a way that `is_wanted`, if it
/// ever does.
fn until_planned(prover: Prover, is_wanted: impl Fn(&Proof) -> bool) -> Option<Proof> {
    while !prover.proof().is_proven() {
        prover.advance(None, SearchBudget::default()).unwrap();
        let proof = prover.proof();
        if proof.iteration.is_planned && !proof.is_proven() && is_wanted(&proof) {
            return Some(proof.clone());
        }
    }
    None
}

/// A solution that is longer by an even number of slides.
fn with_detour(solution: &[Move], extra: usize) -> Vec<Move> {
    [&[solution[0], solution[0].opposite()].repeat(extra / 2), solution].concat()
}

/// The best solution at first is optimal, or too long by 2, by 4 or by far. So an iteration that
/// skips a length is refuted, finds a solution of either of its lengths, or is overtaken.
#[test]
fn proofs_from_either_end_and_from_both_give_every_optimal_solution_and_no_other() {
    let (engine, mut ways) = (shared_engine(), BTreeSet::new());
    for (number, (ends, optimal)) in problems(&engine, 160).iter().enumerate() {
        let (prover, best) = (begin(&engine, ends), optimal.last().unwrap());
        prover.change(|proof| proof.adopt(with_detour(best, [0, 2, 4, 40][number % 4])));
        while !prover.proof().is_proven() {
            prover.advance(None, SearchBudget::default()).unwrap();
            let way @ (_, is_skipping) = way(&prover.proof());
            ways.insert(way);
            assert!(prover.proof().iteration.threshold <= best.len());
            if is_skipping && number % 3 == 0 {
                prover.change(|proof| proof.adopt(best.clone()));
            }
        }
        let answer = prover.proof().answer();
        assert!(answer.is_shortest() && optimal.contains(answer.moves().unwrap()), "{ends:?}");
        let (all, result) = prover.all_solutions(usize::MAX);
        assert!(result.is_ok() && BTreeSet::from_iter(all) == *optimal, "{ends:?}");
    }
    assert_eq!(ways.len(), 4, "{ways:?}");
}

/// One worker has the tables that the shares are by, and the other too little memory for them.
#[test]
fn a_planned_proof_goes_on_from_its_text_in_pieces_elsewhere() {
    let (engine, budget, mut ways) = (shared_engine(), SearchBudget::default(), BTreeSet::new());
    let small = Engine::new(Resources::new(MemoryBudget::new(Some(20 << 20), 1), None, None));
    for (number, (ends, optimal)) in problems(&engine, 60).iter().enumerate() {
        let (prover, best) = (begin(&engine, ends), optimal.first().unwrap());
        prover.change(|proof| proof.adopt(with_detour(best, 2 * (number % 3))));
        let early = run_piece(&small, &prover.proof().pieces()[0], budget).unwrap();
        let is_late = |proof: &Proof| {
            proof.iteration.threshold + 4 >= best.len() && proof.iteration.searches(End::Goal)
        };
        let Some(mut proof) = until_planned(prover, is_late) else { continue };
        ways.insert(way(&proof));
        split_all(&mut proof);
        assert_eq!(proof.record(&early), Ok(Recorded::Stale));
        for worker in [&engine, &small, &engine].into_iter().cycle() {
            let text = proof.to_string();
            proof = text.parse().unwrap();
            assert_eq!(([proof.board(), proof.goal()], proof.to_string()), (ends.each_ref(), text));
            let Some(piece) = proof.pieces().pop() else { break };
            assert_eq!(piece.to_string().parse(), Ok(piece.clone()));
            let verdict = run_piece(worker, &piece, budget).unwrap().to_string();
            assert_ne!(proof.record(&verdict.parse().unwrap()), Ok(Recorded::Stale));
        }
        assert!(proof.is_proven() && optimal.contains(proof.answer().moves().unwrap()), "{ends:?}");
    }
    assert_eq!(ways.len(), 3, "{ways:?}");
}

/// Every piece that finds a solution then finds one that is no news.
#[test]
fn any_verdict_ends_a_skipping_iteration_that_an_offered_solution_has_overtaken() {
    let (engine, mut count) = (shared_engine(), 0);
    for (ends, optimal) in problems(&engine, 20) {
        let (prover, best) = (begin(&engine, &ends), optimal.first().unwrap());
        prover.change(|proof| proof.adopt(with_detour(best, 2)));
        let Some(mut proof) = until_planned(prover, |proof| way(proof).1) else { continue };
        assert_eq!(proof.offer(best), Ok(true));
        let piece = proof.pieces().pop().unwrap();
        let found = piece.end_towards(proof.goal()).orient(best).to_vec();
        assert_eq!(proof.record(&piece.verdict(Some(found), 1)), Ok(Recorded::RoundOver));
        assert_eq!((proof.iteration.threshold, way(&proof).1), (best.len() - 2, false));
        count += 1;
    }
    assert_ne!(count, 0);
}

#[test]
fn a_plan_keeps_the_work_done_only_if_the_iteration_follows_it_already() {
    let mut proof = two_ended_proof(&shared_engine());
    let (piece, meeting) = (proof.pieces().pop().unwrap(), proof.iteration.meeting.unwrap());
    assert_eq!(proof.record(&piece.verdict(None, 1)), Ok(Recorded::Counted));
    let other = Meeting { share: Share { heuristics: 1, ..meeting.share }, ..meeting };
    for (meeting, refuted) in [(meeting, 1), (other, 0)] {
        proof.replan(&Plan { meeting: Some(meeting), nodes: [Some(1e6); 2], growth: None });
        let units = proof.iteration.units.values();
        assert_eq!(units.filter(|unit| unit.spent.is_some()).count(), refuted);
    }
}

#[test]
fn an_executor_gets_pieces_from_both_ends_and_no_plan_within_an_iteration() {
    let (engine, shared) = (shared_engine(), AtomicUsize::new(0));
    for (ends, optimal) in problems(&engine, 30) {
        let (prover, queue) = (begin(&engine, &ends), Mutex::new(Vec::new()));
        let executor = |proof: &mut Proof| {
            let mut queue = lock(&queue);
            if queue.is_empty() {
                *queue = proof.pieces();
            }
            let piece: Piece = queue.pop().unwrap();
            shared.fetch_add(piece.share.iter().count(), Relaxed);
            let recorded =
                proof.record(&run_piece(&engine, &piece, SearchBudget::default()).unwrap());
            assert_ne!(recorded, Ok(Recorded::Stale));
            queue.retain(|_| recorded == Ok(Recorded::Counted));
            true
        };
        while !prover.proof().is_proven() {
            prover.advance_on(&executor).unwrap();
        }
        assert!(optimal.contains(prover.proof().answer().moves().unwrap()), "{ends:?}");
    }
    assert!(shared.into_inner() > 30);
}

fn two_ended_proof(engine: &Engine) -> Proof {
    let is_late =
        |proof: &Proof| proof.iteration.meeting.is_some() && proof.iteration.threshold > 60;
    let mut problems = problems(engine, 20).into_iter();
    let mut proof =
        problems.find_map(|(ends, _)| until_planned(begin(engine, &ends), is_late)).unwrap();
    split_all(&mut proof);
    proof
}

/// At this size, an end is seldom cut into several pieces.
fn split_all(proof: &mut Proof) {
    proof.pieces().iter().for_each(|piece| _ = proof.split(piece));
}

#[test]
fn only_a_verdict_with_the_same_share_closes_a_piece() {
    let mut proof = two_ended_proof(&shared_engine());
    for piece in proof.pieces().into_iter().skip(1) {
        let share = piece.share.unwrap();
        for share in [None, Some(Share { heuristics: 1, ..share }), Some(share.deepened())] {
            let other = Piece { share, ..piece.clone() };
            assert_eq!(proof.record(&other.verdict(None, 1)), Ok(Recorded::Stale));
            assert!(proof.split(&other).is_empty());
        }
        let parts = proof.clone().split(&piece);
        assert!(!parts.is_empty() && parts.iter().all(|part| part.problem == piece.problem));
        assert_eq!(proof.record(&piece.verdict(None, 1)), Ok(Recorded::Counted));
    }
    assert_eq!(proof.pieces().len(), 1);
}

#[test]
fn a_two_ended_iteration_that_overruns_by_far_goes_back_to_one_end_for_good() {
    let mut proof = two_ended_proof(&shared_engine());
    let (bound, piece) = (proof.iteration.threshold, proof.pieces().pop().unwrap());
    assert_eq!(proof.record(&piece.verdict(None, 1 << 40)), Ok(Recorded::RoundOver));
    assert_eq!((proof.iteration.threshold, way(&proof)), (bound, ([true, false], false)));
    assert_eq!(strategy::likely_savings(&proof, 1.0, SearchBudget::default()), None);
}

#[test]
fn a_two_ended_proof_that_lacks_a_line_or_has_a_wrong_share_is_refused() {
    let text = two_ended_proof(&shared_engine()).to_string();
    let lines = Vec::from_iter(text.lines().filter(|line| !line.starts_with("checksum")));
    let parse = |lines: &[&str]| {
        let body = lines.join("\n") + "\n";
        format!("{body}checksum {:016x}\n", xxhash_rust::xxh3::xxh3_64(body.as_bytes()))
            .parse::<Proof>()
    };
    assert!(parse(&lines).is_ok());
    for lost in 1..lines.len() {
        assert!(parse(&[&lines[..lost], &lines[lost + 1..]].concat()).is_err(), "{}", lines[lost]);
    }
    for share in ["share 1000 2 0 1", "share 1 1000 0 1", "share 1 1001 0 1", "share 1 2 1 1"] {
        assert!(parse(&[&lines[..6], &[share], &lines[7..]].concat()).is_err(), "{share}");
    }
}

/// Each run has few nodes, and has to begin with the plan in the file or make one.
#[test]
fn short_runs_with_a_checkpoint_come_to_an_end() {
    let (engine, folder) = (shared_engine(), tempfile::tempdir().unwrap());
    for (number, ([board, goal], optimal)) in problems(&engine, 30).iter().enumerate() {
        let path = folder.path().join(number.to_string());
        let budget = SearchBudget { node_limit: Some(200_000), ..SearchBudget::default() };
        let run = |_| {
            let prover = Prover::new(&engine, [board, goal], Some(&path), budget).unwrap();
            prover.change(|proof| proof.adopt(optimal.last().unwrap().clone()));
            while !prover.proof().is_proven() && prover.advance(None, budget).is_ok() {}
            prover.finish().is_proven()
        };
        assert!((0..100).any(run), "{board}");
    }
}
