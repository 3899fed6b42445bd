//! Puzzles with walls, labels, identical tiles and goals of their own.

use serde_json::json;

use super::*;

const RING: &str = "0 A B/D = C/F G E";

#[test]
fn json_has_labels_for_cells_that_are_not_numbers() {
    let answer = &User::new().run(&["solve", RING, "--format=json"]).json()[0];
    assert_eq!(answer["board"], json!([[0, "A", "B"], ["D", "=", "C"], ["F", "G", "E"]]));
    assert_eq!(
        json!([answer["moves"], answer["tiles"], answer["shortest"]]),
        json!(["LLUU", ["A", "B", "C", "E"], true])
    );
}

#[test]
fn each_subcommand_takes_them() {
    let user = User::new();
    for (args, words, status) in [
        (&["solve", RING, "--metric=multi"][..], "2 multi-tile moves, proven shortest", 0),
        (&["solve", "red blue/0 red", "--goal", "red red/? ?"], "proven shortest", 0),
        (&["solve", "B C/A 0", "--mode=human"], "Only A, B and C are left", 0),
        (&["check", "2 1 3/4 = 5/6 7 0"], "ring", 1),
        (&["hint", RING], "Slide A left", 0),
        (&["review", RING, "UDLLUU"], "U (D up)", 0),
        (&["review", RING, "LU"], "a wall is in the way", 1),
        (&["review", RING, "A B C E", "--notation=numbers"], "Solved in 4", 0),
        (&["show", RING], "4 of 4 slides: E up", 0),
        (&["scramble", "--goal", "A = B/C D 0", "--seed=1"], " = ", 0),
        (&["read", "4,3,512=968BA730"], "5 1 2 =/9 6 8 B/A 7 3 0\n", 0),
    ] {
        let run = user.run(args);
        assert!(
            run.out.replace('\n', " ").contains(words.trim_end()) && run.status == status,
            "{args:?}: {}{}",
            run.out,
            run.err
        );
    }
    for args in [&["solve", RING, "--mode=human"][..], &["search", RING], &["solve", RING, "--all"]]
    {
        let run = user.run(args);
        assert!(run.status == 2 && run.err.contains("is for plain boards"), "{}", run.err);
    }
    for name in ["ring.svg", "ring.gif"] {
        assert_eq!(user.run(&["show", RING, "--output", name]).status, 0);
    }
    let svg = std::fs::read_to_string(user.0.path().join("ring.svg")).unwrap();
    assert!(svg.contains(">G</text>") && !svg.contains(">=</text>"));
}

#[test]
fn a_start_and_its_goal_are_one_puzzle() {
    let (user, bare) = (User::new(), "2 8 3\n1 6 4\n7 0 5\n\n1 2 3\n8 0 4\n7 6 5\n");
    let titled = format!("Start:\n{}", bare.replace("\n\n", "\nGoal:\n"));
    assert_eq!(user.feed(&["solve", "--format=length"], &titled).result(), ("5\n", 0));
    assert_eq!(user.feed(&["solve", "--format=length", "--goal=next"], bare).result(), ("5\n", 0));
    assert!(user.feed(&["solve", "--format=length"], bare).err.contains("--goal next"));
    let understood = user.feed(&["read"], &titled).out;
    assert_eq!(
        user.feed(&["read", "--format=json"], understood).json()[0]["goal"],
        json!([[1, 2, 3], [8, 0, 4], [7, 6, 5]])
    );
}
