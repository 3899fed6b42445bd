//! `--metric multi`

use serde_json::json;

use super::*;

/// LLU: three slides, in two moves.
const TRAY: &str = "0 1 2/4 5 3";

fn multi(user: &User, args: &[&str]) -> Run {
    user.run(&[args, &["--metric", "multi"]].concat())
}

#[test]
fn each_subcommand_counts_runs() {
    let user = User::new();
    let answer = &multi(&user, &["solve", TRAY, "--format=json"]).json()[0];
    let fields = ["length", "moves", "tiles", "shortest", "lower_bound"].map(|name| &answer[name]);
    assert_eq!(json!(fields), json!([2, "LLU", [1, 2, 3], true, 2]));
    let text = multi(&user, &["solve", TRAY]).out;
    assert!(
        text.contains("2 multi-tile moves, proven shortest.")
            && text.ends_with("\nLL U\nTiles to push:\n2 3\n"),
        "{text}"
    );
    let human = multi(&user, &["solve", TRAY, "--mode=human", "--format=length"]);
    assert_eq!(human.result(), ("2\n", 0));

    let hint = &multi(&user, &["hint", TRAY, "--format=json"]).json()[0];
    assert_eq!(json!([hint["move"], hint["tile"], hint["remaining"]]), json!(["LL", 2, 2]));
    assert!(multi(&user, &["hint", TRAY]).out.contains("Push 2 left"));

    let review = &multi(&user, &["review", TRAY, "LRLLU", "--format=json"]).json()[0];
    let fields = ["length", "shortest_length", "wasted", "better"].map(|name| &review[name]);
    assert_eq!(json!(fields), json!([4, 2, [1, 2], ["LL", "L"]]));
    assert_eq!(multi(&user, &["review", TRAY, "LRLLU", "--format=length"]).result(), ("4\n", 0));
    assert!(multi(&user, &["review", TRAY, "LRLLU"]).out.contains("R (1 right)     L (2 left)"));

    assert_eq!(multi(&user, &["review", TRAY, "2 3", "--format=length"]).result(), ("2\n", 0));
    assert_eq!(
        multi(&user, &["review", TRAY, "LLUU", "--format=json"]).json()[0]["illegal_move"],
        2
    );
    let shown = multi(&user, &["show", TRAY, "2 3"]).out;
    let counters = Vec::from_iter(shown.lines().filter(|line| line.contains(" of ")));
    assert!(shown.contains("2 multi-tile moves."));
    assert_eq!(counters, ["1 of 2 moves: 2 left", "2 of 2 moves: 3 up"]);

    let board = multi(&user, &["scramble", "--size=3x3", "--distance=9"]).out;
    assert_eq!(multi(&user, &["solve", &board, "--format=length"]).result(), ("9\n", 0));

    assert!(multi(&user, &["census", "--size=2x3"]).out.starts_with("0\t1\n1\t3\n2\t4\n3\t6\n"));
}

#[test]
fn other_sizes_have_no_proofs() {
    let user = User::new();
    let board = user.run(&["scramble", "--size=3x5", "--seed=1", "--distance=25"]).out;
    let found = multi(&user, &["solve", &board, "--format=length", "--time-limit=0.2"]);
    assert!(found.out.starts_with("<=") && found.status == 0, "{}", found.out);
    for args in [
        &["solve", &board, "--mode=shortest"][..],
        &["solve", &board, "--all"],
        &["tables", "build", "3x5"],
    ] {
        let refused = multi(&user, args);
        assert!(refused.status == 2 && refused.err.contains("12 cells and 4x4"), "{}", refused.err);
    }
}

#[test]
fn the_tables_of_each_metric_are_kept_apart() {
    let user = User::new();
    let metrics = |run: Run| Value::from_iter(run.json().iter().map(|file| file["metric"].clone()));
    user.run(&["tables", "build", "2x5"]);
    assert_eq!(
        metrics(multi(&user, &["tables", "build", "2x5", "--format=json"])),
        json!(["multi"])
    );
    assert_eq!(
        metrics(user.run(&["tables", "verify", "--format=json"])),
        json!(["multi", "single"])
    );
    let loaded = multi(&user, &["solve", "0 1 2 3 4/6 7 8 9 5", "--format=length"]);
    assert_eq!((loaded.result(), loaded.err.as_str()), (("2\n", 0), ""));
    assert_eq!(metrics(multi(&user, &["tables", "clear", "--format=json"])), json!(["multi"]));
    assert_eq!(metrics(user.run(&["tables", "list", "--format=json"])), json!(["single"]));
}
