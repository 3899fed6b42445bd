//! Searches, analyses, and the review of a batch.

use serde_json::json;

use super::*;

const NEAR: &str = "1 2 3/0 4 5";

impl User {
    fn save(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn open(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn each_combination_that_makes_sense_has_one_result() {
    let args =
        ["search", NEAR, "--algorithm=bfs,greedy,astar", "--heuristic=misplaced,pdb", "--weight=2"];
    let user = User::new();
    let results = user.run(&[&args[..], &["--format=json"]].concat()).json();
    let summary =
        results.iter().map(|r| json!([r["algorithm"], r["heuristic"], r["weight"], r["shortest"]]));
    let expected = json!([
        ["bfs", null, null, true],
        ["greedy", "misplaced", null, false],
        ["greedy", "pdb", null, false],
        ["astar", "misplaced", 2.0, false],
        ["astar", "pdb", 2.0, false],
    ]);
    assert_eq!(Value::from_iter(summary), expected);
    let csv = user.run(&[&args[..], &["--format=csv", "--notation=gap"]].concat()).out;
    assert!(
        csv.lines().nth(1).unwrap().starts_with("1 2 3/0 4 5,bfs,,,2,RR,true,3,5,2,1.79"),
        "{csv}"
    );
    assert!(csv.lines().all(|line| line.split(',').count() == 13));
}

#[test]
fn searches_that_cannot_succeed_say_so_in_their_status() {
    let user = User::new();
    let run = user.run(&["search", HARD, "--algorithm=bfs", "--memory=32M", "--format=json"]);
    let result = &run.json()[0];
    assert_eq!(
        (run.status, &result["limit"], &result["length"]),
        (3, &json!("memory"), &Value::Null)
    );
    assert!(result["frontier"].as_u64() > Some(10_000));
    assert_eq!(user.run(&["search", "2 1 3/4 5 0", "--format=length"]).result(), ("-1\n", 1));
    for bad in [
        &["--algorithm=bfs", "--weight=2"][..],
        &["--weight=nan"],
        &["--tree=a.png"],
        &[NEAR, "--tree=a.svg"],
    ] {
        assert_eq!(user.run(&[&["search", NEAR], bad].concat()).result(), ("", 2), "{bad:?}");
    }
}

#[test]
fn trees_show_each_node() {
    let user = User::new();
    for name in ["tree.svg", "tree.dot"] {
        assert_eq!(user.run(&["search", NEAR, "--tree", name]).status, 0);
        assert_eq!(user.open(name).matches(" h=").count(), 5, "{name}");
    }
    roxmltree::Document::parse(&user.open("tree.svg")).unwrap();
    assert_eq!(user.open("tree.dot").matches("->").count(), 4);
}

#[test]
fn an_analysis_has_the_fields_of_the_manual() {
    let run = User::new().run(&["analyze", "0 3/2 1", "2 1/3 0", "--format=json"]);
    let heuristics = json!({"misplaced": 3, "manhattan": 6, "linear-conflict": 6, "pdb": 6});
    let [far, impossible] = &run.json()[..] else { panic!("{}", run.out) };
    assert_eq!(
        json!([far["distance"], far["optimal"], far["heuristics"]]),
        json!([6, "UL", heuristics])
    );
    assert_eq!(
        json!([impossible["distance"], impossible["optimal"], run.status]),
        json!([-1, "", 1])
    );
}

#[test]
fn answers_are_read_in_each_of_their_forms() {
    let user = User::new();
    user.save("boards", "1 2 3/0 4 5\n2 1 3/4 5 0\n1 2 3/4 0 5\n1 2 3/4 5 0\n");
    let marks = |answers: &str| {
        let run = user.feed(&["review", "boards", "-", "--format=json"], answers);
        (
            Vec::from_iter(
                run.json().iter().map(|grade| grade["mark"].as_str().unwrap().to_owned()),
            )
            .join(" "),
            run.status,
        )
    };
    for answers in [
        "LL\nimpossible\nL\n\n",
        "\u{feff}# mine\r\n4 5\r\n-1\r\n5\r\n\r\n\r\n",
        "2\n-1\n1\n0",
        "Moves: Left -> Left\nNo solution possible\n1 L\n0.0",
        "1 2 3/4 5 0\n1 2 3/4 0 5\n1 2 3/0 4 5\n1 2 3/4 5 0\n1 2 3/4 0 5\n",
        &user.run(&["search", "boards", "--format=csv"]).out,
        "[\"LL\", null, [\"left\"], 0]",
        "```json\n[\"LL\", null, \"L\", 0]\n```\n",
        "id;length\r\n1;2\r\n2;-1\r\n;\r\n3;1\r\n4;0\r\n",
        "id\tmoves\tlength\n1\tLL\n2\tnone\n3\tL\n4\t\t0\n",
        "id,length\n1,2,\n2,-1,\n  \n3,1,\n4,0,\n",
        "1 2 3 0 4 5 -> 1 2 3 4 0 5 -> 1 2 3 4 5 0\nNone\n[[1,2,3,4,5,0]]\n[]\n",
        "1 2 3\n0 4 5\n\n1 2 3\n4 0 5\n\n1 2 3\n4 5 0\n\n1 2 3\n4 0 5\n\n1 2 3\n4 5 0\n\n1 2 3\n4 5 0\n",
        &user.run(&["solve", "boards", "--format=json"]).out,
    ] {
        assert_eq!(marks(answers), ("right right right right".into(), 0), "{answers}");
    }
    assert_eq!(marks("LRLL\nU\nR\nRL\n"), ("too-long illegal unsolved too-long".into(), 1));
    assert_eq!(marks("2\ntimeout\n1\n0"), ("right unsolved right right".into(), 1));
    for answer in ["2", "{\"moves\": \"LL\"}", "```\n{\"moves\": \"LL\"}\n```"] {
        assert!(user.feed(&["review", NEAR, "-"], answer).out.contains("1 right"), "{answer}");
    }
    let run = user.feed(&["review", "boards", "-"], "LL\nL\n");
    assert!(run.status == 2 && run.err.contains("2 answers for 4 boards"), "{}", run.err);
}

#[test]
fn boards_are_listed_and_drawn_without_repeats() {
    let user = User::new();
    let sorted = |args: &[&str]| {
        let mut lines = Vec::from_iter(user.run(args).out.lines().map(String::from));
        lines.sort();
        lines
    };
    assert_eq!(sorted(&["census", "--size=2x3", "--list"]).len(), 360);
    let draw = ["scramble", "--size=2x3", "--distance=7", "--unique", "--uniform", "--count=13"];
    assert_eq!(sorted(&draw), sorted(&["census", "--size=2x3", "--list", "--distance=7"]));
    assert!(user.run(&draw).err.contains("only 12 such boards exist"));
    assert_eq!(user.run(&["scramble", "--distance=76", "--uniform"]).result(), ("", 2));
}

/// Runs the manual's commands in order. What it shows of their output must be there, except that a
/// line may end in other times.
#[cfg(unix)]
#[test]
fn the_course_in_the_manual_runs_as_written() {
    let (user, manual) = (User::new(), include_str!("../../../../docs/course.md"));
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_taquin")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let blocks = manual.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let commands = Vec::from_iter(blocks.flat_map(|block| block.split("$ ").skip(1)));
    assert!(commands.len() > 6);
    for text in commands {
        let (command, shown) = text.split_once('\n').unwrap();
        let mut shell = user.prepare(Command::new("sh"));
        let run = finish(shell.env("PATH", &path).args(["-c", command]).spawn().unwrap());
        assert!(run.status < 2, "{command}: {}", run.err);
        for line in shown.lines() {
            let printed = format!("{}{}", run.out, run.err);
            assert!(printed.contains(line.trim_end_matches('…').trim_end()), "{line}\n{printed}");
        }
    }
    roxmltree::Document::parse(&user.open("cost.svg")).unwrap();
}
