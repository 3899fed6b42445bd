use serde_json::json;

use super::*;

#[test]
fn text_shows_the_board_the_proof_the_moves_and_the_tiles() {
    let run = User::new().run(&["solve", "0 1 2/4 5 3"]);
    let expected = "\
┌───────┐
│ . 1 2 │
│ 4 5 3 │
└───────┘
3 slides, proven shortest.
Moves (the way each tile goes):
LLU
Tiles to push:
1 2 3
";
    assert_eq!((run.result(), &*run.err), ((expected, 0), ""));
    let run = User::new().run(&["solve", "0 1 2/4 5 3", "--notation", "gap"]);
    assert!(run.out.contains("the way the gap goes):\nRRD\n"));
}

#[test]
fn json_has_the_promised_fields() {
    let input = "[[0,1,2],[4,5,3]]\n2 1 3/4 5 0\n1 2 3/4 5 5/0 7 8\n";
    let run = User::new().feed(&["solve", "--format", "json"], input);
    let mut lines = run.json();
    assert!(lines[0]["nodes"].take().is_u64() && lines[0]["seconds"].take().is_f64());
    let solved = json!({"board": [[0, 1, 2], [4, 5, 3]], "solvable": true, "length": 3, "moves": "LLU",
        "tiles": [1, 2, 3], "shortest": true, "lower_bound": 3, "nodes": null, "seconds": null});
    assert_eq!(lines[0], solved);
    assert_eq!(lines[1], json!({"board": [[2, 1, 3], [4, 5, 0]], "solvable": false, "length": -1}));
    assert_eq!(
        (&lines[2]["error"], &lines[2]["line"]),
        (&json!("tile 5 appears twice and 6 is missing"), &json!(3))
    );
    assert_eq!(run.status, 2);
}

#[test]
fn all_lists_the_solutions() {
    for (most, count, complete) in [("2", 2, true), ("1", 1, false)] {
        let run = User::new().run(&[
            "solve",
            "0 3/2 1",
            "--all",
            "--max-solutions",
            most,
            "--format",
            "json",
        ]);
        let answer = &run.json()[0];
        assert_eq!(answer["solutions"], json!(["LURDLU", "ULDRUL"][..count]));
        assert_eq!((&answer["complete"], run.status), (&json!(complete), 0));
    }
}

#[test]
fn the_worst_status_counts() {
    let user = User::new();
    let solve = |boards: &[&str]| {
        user.run(&[&["solve", "--format", "length", "--time-limit", "0"], boards].concat())
    };
    assert_eq!(solve(&["1 2/3 0"]).result(), ("0\n", 0));
    assert_eq!(solve(&["2 1/3 0", "1 2/3 0"]).result(), ("-1\n0\n", 1));
    let hurried = solve(&[HARD, "2 1/3 0"]);
    assert!(
        hurried.out.starts_with("<=") && hurried.out.ends_with("\n-1\n") && hurried.status == 3
    );
    assert_eq!(solve(&["2 2/3 0", HARD]).status, 2);
}

#[test]
fn bad_usage_is_named() {
    for (args, cause) in [
        (
            &["solve", "1 2/3 0", "--goal", "1 2 3/4 5 0"][..],
            "the goal is 2x3, but the board is 2x2",
        ),
        (&["solve", "1 2/3 0", "--goal", "snale"], "last, first, snail"),
        (&["solve", "1 2/3 0", "--size", "2x3"], "2x2"),
        (&["solve", "--threads", "0"], "1 or more"),
        (&["solve", "--time-limit", "-1"], "seconds"),
        (&["census", "--size", "4x4"], "up to 12 cells"),
        (&["scramble", "--size", "300x300"], "65,536"),
        (&["scramble", "--size", "3x3", "--distance", "32"], "more than 31"),
        (&["tables", "build", "9x9"], "30 cells"),
    ] {
        let run = User::new().run(args);
        assert!(run.result() == ("", 2) && run.err.contains(cause), "{args:?}: {}", run.err);
    }
}

#[test]
fn check_gives_the_count() {
    let run =
        User::new().run(&["check", "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0", "--format", "json"]);
    let check = &run.json()[0];
    assert_eq!(
        json!([check["solvable"], check["inversions"], check["gap_row"], run.status]),
        json!([false, 1, 1, 1])
    );
    assert!(check["reason"].as_str().unwrap().contains("1 + 1 = 2, even"));
    let run = User::new().run(&["check", "1 2 3/8 0 4/7 6 5", "--goal", "snail"]);
    assert!(run.out.contains("Solvable.") && run.status == 0);
}

#[test]
fn scrambles_feed_the_solver() {
    let user = User::new();
    let boards = user
        .run(&["scramble", "--size", "3x3", "--count", "40", "--distance", "17", "--goal", "first"])
        .out;
    assert_eq!(
        user.feed(&["solve", "--format", "length", "--goal", "first"], boards).result(),
        (&*"17\n".repeat(40), 0)
    );
    let seeded = |seed| user.run(&["scramble", "--seed", seed]).out;
    assert!(seeded("1") == seeded("1") && seeded("1") != seeded("2"));
    assert_ne!(user.run(&["scramble"]).out, user.run(&["scramble"]).out);
}

#[test]
fn census_and_completions_print_plain_lines() {
    let user = User::new();
    assert_eq!(
        user.run(&["census", "--size", "2x2"]).result(),
        ("0\t1\n1\t2\n2\t2\n3\t2\n4\t2\n5\t2\n6\t1\n", 0)
    );
    assert!(user.run(&["completions", "bash"]).out.contains("--time-limit"));
}

#[test]
fn tables_are_built_listed_verified_and_cleared() {
    let user = User::new();
    assert!(user.run(&["tables", "build", "4x4", "--memory", "40M"]).err.contains("stored 3.0 MB"));
    let path = user.run(&["tables", "list", "--format", "json"]).json()[0]["path"]
        .as_str()
        .unwrap()
        .to_owned();
    assert_eq!(user.run(&["tables", "verify"]).status, 0);
    std::fs::write(&path, "something else").unwrap();
    assert_eq!(user.run(&["tables", "verify"]).status, 1);
    let run = user.run(&["solve", TYPICAL, "--format", "length"]);
    assert!(run.result() == ("52\n", 0) && run.err.contains("damaged"));
    assert_eq!(user.run(&["tables", "verify"]).status, 0);
    assert!(user.run(&["tables", "clear"]).out.contains("deleted"));
    assert_eq!(user.run(&["tables", "list"]).result(), ("", 0));
}
