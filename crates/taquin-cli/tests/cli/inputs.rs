use super::*;

#[test]
fn a_board_may_be_typed_without_quotes() {
    let user = User::new();
    for (line, lengths) in [
        ("0 1 2/4 5 3", "3\n"),
        ("1 2 3 4 5 6 - 7 8", "2\n"),
        ("0 1 2 3 4 5 6 -1 7", "1\n"),
        ("-1,1,2/4,5,3", "3\n"),
        (". 1 2 4 5 3 --size 2x3", "3\n"),
        ("[[0, 1, 2], [4, 5, 3]]", "3\n"),
        ("0,1,2/4,5,3 123456708 [[1,0]]", "3\n1\n0\n"),
        ("012453 --size 2x3 --goal 1,0,2,4,5,3", "1\n"),
    ] {
        let args: Vec<&str> =
            ["solve", "--format", "length"].into_iter().chain(line.split(' ')).collect();
        assert_eq!(user.run(&args).result(), (lengths, 0), "{line}");
    }
}

#[test]
fn files_arguments_and_standard_input_mix() {
    let user = User::new();
    std::fs::write(user.0.path().join("a.txt"), "0 1 2\n4 5 3\n\n1 2 3\n4 4 0\n").unwrap();
    std::fs::write(user.0.path().join("goal"), "1 0 2\n4 5 3\n").unwrap();
    let args = [
        "solve",
        "a.txt",
        "-",
        "b\u{1b}.txt",
        "1 2 0/4 5 3",
        "..",
        "--goal",
        "goal",
        "--format",
        "length",
    ];
    let run = user.feed(&args, "[[1,0,2],[4,5,3]]");
    assert_eq!(run.result(), ("1\nerror\n0\nerror\n1\nerror\n", 2));
    let errors = "\
taquin: a.txt, line 5, column 3: tile 4 appears twice and 5 is missing
    4 4 0
      ^
taquin: b\\u{1b}.txt: there is no such file
taquin: ..: this is a folder, not a file
";
    assert_eq!(run.err, errors);
}

#[test]
fn the_name_of_a_missing_file_is_no_board_of_letters() {
    let user = User::new();
    for name in ["board.png", "photo.jpg", "BOARD.PNG", "my_boards", "input/a.csv", "BOARD.PDF"] {
        let run = user.run(&["read", name]);
        assert!(run.status == 2 && run.err.contains("no such file"), "{name}: {}", run.err);
    }
    for board in ["ABCDE.FGH", "ABCDE_FGH", "ABC/DE./FGH"] {
        assert_eq!(user.run(&["read", board]).result(), ("A B C/D E 0/F G H\n", 0), "{board}");
    }
}

#[test]
fn our_own_json_is_read_back() {
    let user = User::new();
    for command in ["solve", "check"] {
        let json = user.run(&[command, "0 1 2/4 5 3", "2 1/3 0", "--format", "json"]).out;
        assert_eq!(user.feed(&["solve", "--format", "length"], json).result(), ("3\n-1\n", 1));
    }
}

#[test]
fn empty_input_is_an_error() {
    let run = User::new().feed(&["check"], "\n# nothing\n");
    assert!(run.status == 2 && run.err.contains("no board"));
}

#[test]
fn errors_name_the_option_that_would_help() {
    let user = User::new();
    for (args, advice) in [
        (&["solve", "1 2 3 4 0 5"][..], "after each row, or give --size 2x3 or --size 3x2\n"),
        (&["check", "1\n2\n3\n0"], "or give --size 4x1 or --size 2x2\n"),
        (&["show", "0 1 2/4 5 3", "RRD"], "the way the gap goes (--notation gap)\n"),
        (&["show", "0 1 2/4 5 3", "LLU", "--notation=gap"], "each tile goes (--notation tile)\n"),
        (&["show", "0 1 2/4 5 3", "LR L3"], "column 4: move 5 is illegal: no tile can go left\n"),
    ] {
        let run = user.run(args);
        assert!(run.status == 2 && run.err.contains(advice), "{args:?}: {}", run.err);
    }
    let solve = user.run(&["solve", "1 2 3 4 0 5", "--format=json"]).json();
    assert!(solve[0]["error"].as_str().unwrap().ends_with("--size 2x3 or --size 3x2"));
    let review = user.run(&["review", "0 1 2/4 5 3", "RRD", "--format=json"]).json();
    assert!(review[0]["reason"].as_str().unwrap().ends_with("(--notation gap)"));
}
