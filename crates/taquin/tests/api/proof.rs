//! Proofs in pieces, and checkpoints.

use std::fs;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use taquin::{Event, Goal, Limit, Mode, Piece, Proof, ProofError, Recorded, SolveError, Verdict};

use super::*;

/// Never large enough for tables above 16 cells.
fn bare() -> Solver {
    solver().with_memory(16 << 20)
}

/// With the human method's solution, so that the pieces have to find the shortest.
fn begin(board: &Board) -> Proof {
    solver().begin_proof(board, &Options::new().time_limit(Duration::ZERO)).unwrap().unwrap()
}

fn run(solver: &Solver, piece: &Piece) -> Verdict {
    let piece: Piece = piece.to_string().parse().unwrap();
    solver.run_piece(&piece, &Options::new()).unwrap().to_string().parse().unwrap()
}

/// A proof of [`HARD`] whose round has many pieces.
fn under_way(solver: &Solver) -> Proof {
    let mut proof = begin(&board(HARD));
    while proof.pieces().len() < 10 {
        proof.pieces().iter().for_each(|piece| _ = proof.record(&run(solver, piece)).unwrap());
    }
    proof
}

#[test]
fn pieces_in_any_order_on_any_solvers_prove_the_shortest_length() {
    let solvers = [solver(), bare()];
    let mut boards = scrambles(size("4x4"), 3, &Options::new(), 4);
    boards.extend(["0 1 2/4 5 3", "1 2/3 0", "1 0 2 3/", "1 2/0 3"].map(board));
    boards.push(walk(&Goal::Last.board(size("5x5")).unwrap(), 50, 1));
    for board in boards {
        let (mut proof, mut late) = (begin(&board), Vec::new());
        while !proof.is_proven() {
            for (number, piece) in proof.pieces().iter().rev().enumerate() {
                late.push(run(&solvers[number % 2], piece));
                proof.record(&late[late.len() - 1]).unwrap();
                proof.record(&late[late.len() / 2]).unwrap();
            }
            proof = proof.to_string().parse().unwrap();
        }
        let direct = solvers[0].solve(&board, &Options::new().mode(Mode::Shortest)).unwrap();
        assert!(proof.answer().is_shortest() && proof.pieces().is_empty());
        assert_eq!((proof.answer().length(), proof.nodes_left()), (direct.length(), Some(0.0)));
    }
    assert!(solvers[0].begin_proof(&board("2 1/3 0"), &Options::new()).unwrap().is_none());
}

#[test]
fn a_bound_rises_only_when_every_piece_is_accounted_for() {
    let solver = solver();
    let mut proof = under_way(&solver);
    let (bound, pieces) = (proof.answer().lower_bound().unwrap(), proof.pieces());
    for piece in pieces[1..].iter().chain(&pieces[1..3]) {
        proof.record(&run(&solver, piece)).unwrap();
    }
    assert_eq!((proof.answer().lower_bound(), proof.pieces().len()), (Some(bound), 1));

    let largest = pieces.iter().max_by_key(|piece| piece.expected_nodes()).unwrap();
    assert_eq!(solver.run_piece(largest, &Options::new().node_limit(1)), Err(Limit::Nodes));
    let other = begin(&board(TYPICAL));
    assert_eq!(proof.record(&run(&solver, &other.pieces()[0])), Err(ProofError::Foreign));
    let parts = proof.split(&pieces[0]);
    assert!(parts.len() > 4 && proof.pieces() == parts);
    proof = proof.to_string().parse().unwrap();
    let (part, whole) = (run(&solver, &parts[0]), run(&solver, &pieces[0]));
    assert_eq!((part.length(), part.opening()), (bound, parts[0].opening()));
    let progress = [&part, &part, &whole, &whole].map(|verdict| proof.record(verdict).unwrap());
    assert_eq!(
        progress,
        [Recorded::Counted, Recorded::Stale, Recorded::RoundOver, Recorded::Stale]
    );
    assert!(proof.split(&pieces[0]).is_empty());
    assert_eq!(proof.answer().lower_bound(), Some(bound + 2));
}

#[test]
fn a_verdict_on_part_of_a_piece_does_not_close_it() {
    let solver = solver();
    let mut proof = under_way(&solver);
    let pieces = proof.pieces();
    for part in proof.clone().split(&pieces[0]) {
        assert_eq!(proof.record(&run(&solver, &part)), Ok(Recorded::Stale));
    }
    assert_eq!(proof.pieces(), pieces);
}

#[test]
fn a_solution_from_elsewhere_is_replayed_and_saves_rounds() {
    let (mut proof, answer) =
        (begin(&board(TYPICAL)), solver().solve(&board(TYPICAL), &Options::new()).unwrap());
    let moves = answer.moves().unwrap();
    assert!(matches!(proof.offer(&moves[..50]), Err(ProofError::Damaged(_))));
    assert_eq!([proof.offer(moves), proof.offer(moves)], [Ok(true), Ok(false)]);
    assert_eq!((proof.answer().length(), proof.is_proven()), (Some(52), false));
}

/// The same with a checksum that fits, as a faulty writer would make it.
fn resealed(lines: &[&str]) -> String {
    let body = lines[..lines.len() - 1].join("\n") + "\n";
    format!("{body}checksum {:016x}\n", xxhash_rust::xxh3::xxh3_64(body.as_bytes()))
}

#[test]
fn no_changed_text_is_taken_for_a_proof_a_piece_or_a_verdict() {
    let solver = solver();
    let proof = under_way(&solver);
    let piece = &proof.pieces()[0];
    let texts = [proof.to_string(), piece.to_string(), run(&solver, piece).to_string()];
    let accepted = |text: &str| {
        [
            text.parse::<Proof>().is_ok(),
            text.parse::<Piece>().is_ok(),
            text.parse::<Verdict>().is_ok(),
        ]
    };
    for (kind, text) in texts.iter().enumerate() {
        assert_eq!(accepted(&text.replace('\n', "\r\n")), [0, 1, 2].map(|k| k == kind));
        for at in 0..text.len() - 1 {
            let mut bytes = text.clone().into_bytes();
            bytes[at] ^= 1;
            assert_eq!(
                [accepted(&text[..at]), accepted(str::from_utf8(&bytes).unwrap())],
                [[false; 3]; 2]
            );
        }
    }
    let lines: Vec<&str> = texts[0].lines().collect();
    assert!(resealed(&lines).parse::<Proof>().is_ok());
    for lost in 1..lines.len() - 1 {
        let fewer = [&lines[..lost], &lines[lost + 1..]].concat();
        assert!(matches!(resealed(&fewer).parse::<Proof>(), Err(ProofError::Damaged(_))));
    }
    for (at, line) in [
        (2, "goal 1 2/3 0"),
        (3, "bound 61"),
        (3, "bound 1000"),
        (4, "solution U"),
        (7, "piece - 0 open"),
    ] {
        let changed = [&lines[..at], &[line], &lines[at + 1..]].concat();
        assert!(
            matches!(resealed(&changed).parse::<Proof>(), Err(ProofError::Damaged(_))),
            "{line}"
        );
    }
    assert_eq!(
        texts[0].replacen(" 1\n", " 2\n", 1).parse::<Proof>().err(),
        Some(ProofError::Version(2))
    );
}

#[test]
fn a_proof_in_many_short_sittings_ends_with_the_same_length() {
    let folder = tempfile::tempdir().unwrap();
    let (path, board) =
        (folder.path().join("proof"), walk(&Goal::Last.board(size("5x5")).unwrap(), 62, 3));
    let reports = Arc::new(Mutex::new(Vec::new()));
    let log = reports.clone();
    let solver = bare().on_event(move |event| {
        if let Event::Searching {
            lower_bound,
            length: Some(length),
            rate: Some(rate),
            seconds_left: Some(left),
            ..
        } = *event
        {
            log.lock().unwrap().push(lower_bound <= length && rate > 0.0 && left >= 0.0);
        }
    });
    let options = Options::new().checkpoint(&path).node_limit(300_000);
    let (mut answers, expected) =
        (Vec::new(), super::solver().solve(&board, &Options::new().mode(Mode::Shortest)).unwrap());
    while answers.last().is_none_or(|answer: &taquin::Answer| answer.limit() == Some(Limit::Nodes))
    {
        answers.push(solver.solve(&board, &options).unwrap());
        assert!(answers.len() < 500);
    }
    assert!(
        answers.len() > 2 && answers.is_sorted_by_key(|answer| answer.lower_bound()),
        "{}",
        answers.len()
    );
    assert!(
        answers[answers.len() - 1].is_shortest()
            && answers[answers.len() - 1].length() == expected.length()
    );
    let again = solver.solve(&board, &options.node_limit(0)).unwrap();
    assert!(again.is_shortest() && again.limit().is_none());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    let reports = reports.lock().unwrap();
    assert!(!reports.is_empty() && reports.iter().all(|&is_sane| is_sane));
}

#[test]
fn a_wrong_checkpoint_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let sound = begin(&board(TYPICAL)).to_string();
    let refusal = |options: Options| match solver().solve(&board(HARD), &options) {
        Err(SolveError::Checkpoint { error, .. }) => error,
        other => panic!("{other:?}"),
    };
    for content in
        [sound.as_bytes(), &sound.as_bytes()[..100], b"", b"my notes", b"taquin proof 1\n\xff\xfe"]
    {
        fs::write(&path, content).unwrap();
        let error = refusal(Options::new().checkpoint(&path));
        assert_eq!(error == ProofError::Foreign, content == sound.as_bytes());
        assert_eq!(fs::read(&path).unwrap(), content);
    }
    for searchless in ["1 0 2/", "2 1/3 0"] {
        assert!(solver().solve(&board(searchless), &Options::new().checkpoint(&path)).is_err());
    }
    begin(&board(HARD)).save(&path).unwrap();
    let other_goal = board("2 3 1 4/5 6 7 8/9 10 11 12/13 14 15 0");
    assert_eq!(refusal(Options::new().checkpoint(&path).goal(other_goal)), ProofError::Foreign);
    for unusable in [folder.path().to_owned(), folder.path().join("missing/proof")] {
        assert!(matches!(refusal(Options::new().checkpoint(unusable)), ProofError::File { .. }));
    }
}

/// Every later release must go on with this file.
#[test]
fn a_checkpoint_of_version_1_goes_on_where_it_stopped() {
    let text = include_str!("../files/checkpoint-1.txt");
    let mut proof: Proof = text.parse().unwrap();
    let pieces = proof.pieces();
    assert_eq!(pieces.len(), text.matches(" open").count());
    assert!(pieces.len() < text.matches("piece ").count());
    let solver = solver();
    while !proof.is_proven() {
        proof.pieces().iter().for_each(|piece| _ = proof.record(&run(&solver, piece)).unwrap());
    }
    let direct = solver.solve(proof.board(), &Options::new().goal(proof.goal().clone())).unwrap();
    assert_eq!(proof.answer().length(), direct.length());
}

/// Every later release must go on with these files, whose pieces search from the goal, and from
/// both ends.
#[test]
fn checkpoints_of_version_1_from_the_goal_and_from_both_ends_go_on_and_solve_the_board() {
    go_on_with(include_str!("../files/checkpoint-from-goal-1.txt"));
    go_on_with(include_str!("../files/checkpoint-both-ends-1.txt"));
}

fn go_on_with(text: &str) {
    let mut proof: Proof = text.parse().unwrap();
    assert_eq!(proof.pieces().len(), text.matches(" open").count());
    let (solver, options) = (solver(), Options::new().goal(proof.goal().clone()));
    assert!(proof.split(&proof.pieces()[0]).len() > 4);
    let folder = tempfile::tempdir().unwrap();
    proof.save(&folder.path().join("proof")).unwrap();
    let direct = solver.solve(proof.board(), &options).unwrap();
    let resumed =
        solver.solve(proof.board(), &options.checkpoint(folder.path().join("proof"))).unwrap();
    assert!(resumed.is_shortest() && resumed.length().unwrap() == direct.length().unwrap());
    while !proof.is_proven() {
        proof.pieces().iter().for_each(|piece| _ = proof.record(&run(&solver, piece)).unwrap());
    }
    assert_eq!(proof.answer().length().unwrap(), direct.length().unwrap());
}
