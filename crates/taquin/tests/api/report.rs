//! Results and plain values through serde.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json, to_value};
use taquin::{
    Board, DrillKind, Goal, Limit, Metric, Mode, Move, Notation, Options, Report, StepKind, Stop,
};

use super::{HARD, board, size, solver};

const EASY: &str = "0 1 2/4 5 3";
const IMPOSSIBLE: &str = "2 1 3/4 5 0";

/// The fields, less some that must be there but whose values may vary.
fn without(varying: &[&str], result: impl Serialize) -> Value {
    let mut fields = to_value(result).unwrap();
    for &name in varying {
        assert!(fields.as_object_mut().unwrap().remove(name).is_some(), "no {name} in {fields}");
    }
    fields
}

#[test]
fn an_answer_has_only_the_fields_that_apply() {
    let solve = |text, options: Options| solver().solve(&board(text), &options).unwrap();
    assert_eq!(
        without(&["nodes", "seconds"], solve(EASY, Options::new())),
        json!({"solvable": true, "length": 3, "moves": "LLU", "tiles": [1, 2, 3], "shortest": true, "lower_bound": 3}),
    );
    let impossible = solve(IMPOSSIBLE, Options::new());
    assert_eq!(without(&[], impossible), json!({"solvable": false, "length": -1}));

    let all = solve(EASY, Options::new().metric(Metric::Multi).all(10));
    assert_eq!(
        without(&["nodes", "seconds"], Report::new(&all, Notation::Gap).with_solutions(true)),
        json!({
            "solvable": true, "length": 2, "moves": "RRD", "tiles": [1, 2, 3], "shortest": true,
            "lower_bound": 2, "metric": "multi", "solutions": ["RRD"], "complete": true,
        }),
    );
}

#[test]
fn the_best_solution_at_a_limit_is_not_listed_as_shortest() {
    let stop = Stop::new();
    stop.stop();
    let answer = solver().solve(&board(HARD), &Options::new().all(10).stop(&stop)).unwrap();
    let fields = to_value(Report::new(&answer, Notation::Tile).with_solutions(true)).unwrap();
    assert!(fields["moves"].is_string());
    assert_eq!((&fields["limit"], &fields["solutions"]), (&json!("stop"), &json!([])));
}

#[test]
fn steps_follow_the_notation_and_the_choice() {
    let solve = |text| solver().solve(&board(text), &Options::new().mode(Mode::Human)).unwrap();
    let steps = |report| to_value(report).unwrap().get("steps").cloned();
    let (near, solved, impossible) = (solve("1 2/0 3"), solve("1 2/3 0"), solve(IMPOSSIBLE));
    let taquin::Step { text, summary, instructions, .. } = &near.steps()[0];
    assert_eq!(
        steps(Report::new(&near, Notation::Gap)),
        Some(json!([{"kind": "corner", "tiles": [1, 2, 3], "moves": "R", "text": text,
            "summary": summary, "instructions": [{"text": instructions[0].text, "slides": 1}]}])),
    );
    assert_eq!(steps(Report::new(&near, Notation::Tile).with_steps(false)), None);
    assert_eq!(steps(Report::new(&solved, Notation::Tile)), None);
    assert_eq!(steps(Report::new(&solved, Notation::Tile).with_steps(true)), Some(json!([])));
    assert_eq!(steps(Report::new(&impossible, Notation::Tile).with_steps(true)), None);
}

#[test]
fn hints_and_checks() {
    let hint = |text| without(&["reason"], solver().hint(&board(text), &Options::new()).unwrap());
    assert_eq!(hint(EASY), json!({"solvable": true, "move": "L", "tile": 1, "remaining": 3}));
    assert_eq!(hint(IMPOSSIBLE), json!({"solvable": false, "move": null, "tile": null}));
    let check = |text| without(&["reason"], board(text).check(&Goal::Last).unwrap());
    assert_eq!(check(EASY), json!({"solvable": true, "inversions": 2, "gap_row": 2}));
    assert_eq!(
        check(IMPOSSIBLE),
        json!({"solvable": false, "inversions": 1, "gap_row": 1, "swap": [1, 2]}),
    );
}

#[test]
fn a_review_counts_moves_from_one_and_names_an_illegal_one() {
    let error = Notation::Tile.read(&board(EASY), "LUDLUU").unwrap_err();
    let review =
        solver().review(&board(EASY), error.legal_part().unwrap(), &Options::new()).unwrap();
    let mut expected = json!({
        "legal": true, "solved": true, "length": 5, "shortest_length": 3, "best_length": 3,
        "wasted": [2], "better": ["L"], "distances": [3, 2, 3, 2, 1, 0],
        "splits": [
            {"kind": "column", "number": 1, "length": 1, "method_length": 1, "best_length": 1,
                "shortest": true},
            {"kind": "corner", "length": 4, "method_length": 2, "best_length": 2, "shortest": true},
        ],
        "lesson": "corner",
    });
    assert_eq!(without(&[], &review), expected);
    (expected["legal"], expected["solved"]) = (json!(false), json!(false));
    (expected["illegal_move"], expected["better"]) = (json!(6), json!(["R"]));
    let illegal = error.illegal_move().map(|number| (number, error.message().into()));
    let report = Report::new(&review, Notation::Gap).with_illegal_move(illegal);
    assert_eq!(without(&["reason"], report), expected);

    assert_eq!(
        without(&[], solver().review(&board(IMPOSSIBLE), &[], &Options::new()).unwrap()),
        json!({"legal": true, "solved": false, "length": 0, "best_length": null, "wasted": null}),
    );
}

#[test]
fn plain_values_travel_as_text() {
    fn both_ways<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, text: &str) {
        assert_eq!(to_value(&value).unwrap(), text);
        assert_eq!(from_value::<T>(json!(text)).unwrap(), value);
    }
    for text in [EASY, "1 2 3 0/", "1/0", "0/"] {
        both_ways(board(text), text);
        both_ways(Goal::Board(board(text)), text);
    }
    both_ways(size("2x3"), "2x3");
    both_ways(Goal::Snail, "snail");
    both_ways(Move::Right, "right");
    both_ways(Metric::Multi, "multi");
    both_ways(Mode::Human, "human");
    both_ways(Notation::Numbers, "numbers");
    both_ways(StepKind::RowEnd, "row-end");
    both_ways(DrillKind::Trap, "trap");
    assert_eq!(to_value(Limit::Time).unwrap(), "time");

    assert!(from_value::<Board>(json!("1 1/2 0")).unwrap_err().to_string().contains("twice"));
    assert!(from_value::<Mode>(json!("best")).unwrap_err().to_string().contains("shortest"));
}
