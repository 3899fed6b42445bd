//! Reading goals, walls and labels. Plain boards are in `reading`, and each form has examples of
//! its own in the library.

use taquin::{Cell, Entry, Goal, Grid, Puzzles, ReadError, Reader, Target};

use super::*;

const A: &str = "1 2 3/4 0 5";
const PAIR: &str = "1 2 3/4 0 5 > 0 1 2/3 4 5";
const START: &str = "1 2 3\n4 0 5";
const GOAL: &str = "0 1 2\n3 4 5";

fn puzzles<'a>(text: &'a str, goal: &str) -> Puzzles<&'a [u8]> {
    let reader = Reader::new(text.as_bytes());
    if goal == "next" { reader.pairs() } else { reader.puzzles(goal.parse().unwrap()) }
}

/// Each start, with its goal if the input gave one, or else the error.
fn read(text: &str, goal: &str) -> Vec<String> {
    let describe = |item: Result<Entry, ReadError>| match item {
        Ok(entry) if entry.has_own_goal => format!("{} > {}", entry.puzzle, entry.puzzle.goal()),
        Ok(entry) => entry.puzzle.to_string(),
        Err(error) => format!("!{error}"),
    };
    puzzles(text, goal).map(describe).collect()
}

/// A wanted item that starts with `!` is part of an error.
fn check(goal: &str, cases: &[(&str, &[&str])]) {
    let fits = |(got, wanted): (&String, &&str)| match wanted.strip_prefix('!') {
        Some(part) => got.starts_with('!') && got.contains(part) && !got.contains("--"),
        None => got == wanted,
    };
    let fault = |&(text, wanted): &(&str, &[&str])| {
        let got = read(text, goal);
        let is_right = got.len() == wanted.len() && got.iter().zip(wanted).all(fits);
        (!is_right).then(|| format!("{text:?} gave {got:?}"))
    };
    let faults: Vec<String> = cases.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn an_empty_line_inside_a_grid_of_letters_loses_no_row() {
    let whole = &["A B C/D E F/G 0 H"][..];
    check(
        "last",
        &[
            ("A B C\n\nD E F\nG _ H", whole),
            ("A B C\nD E F\n\nG _ H", whole),
            ("A B C\n\nD E F\n\nG _ H\n", whole),
            ("A,B,C\n,,\nD,E,F\nG,_,H", whole),
            ("A,B,C\n,,\nD,E,F\nG,H,", &["A B C/D E F/G H 0"]),
            ("A B =\n\nC D =\nE _ F", &["A B =/C D =/E 0 F"]),
            ("A B _\nD E C\n\nG H F", &["A B 0/D E C/G H F"]),
            ("A B C\n\nA B C\nD _ E", &["A B C/D 0 E"]),
            ("A B\nC _\n\nD E\n_ F", &["A B/C 0", "D E/0 F"]),
        ],
    );
}

#[test]
fn titled_pairs_are_one_puzzle() {
    let titles = [
        ("Start", "Goal"),
        ("Initial state", "Final state"),
        ("INPUT", "TARGET"),
        ("Puzzle", "Solved"),
        ("From", "To"),
        ("Scrambled", "End"),
        ("Start Configuration", "Goal Configuration"),
        ("**Start**", "**Goal**"),
        ("initial_state", "goalState"),
    ];
    let [start, goal] = [START, GOAL].map(|grid| grid.replace('\n', "/"));
    for (a, b) in titles {
        let texts = [
            format!("{a}:\n{START}\n\n{b}:\n{GOAL}\n"),
            format!("My homework\n{a}\n\n{START}\n{b} (0 is the gap)\n{GOAL}"),
            format!("{b}:\n{GOAL}\n\n{a}:\n{START}"),
            format!("{a},,\n1,2,3\n4,,5\n,,\n{b},,\n,1,2\n3,4,5"),
            format!("{a}: {start}\n{b}: {goal}"),
            format!("{a} = {start}, {b} = {goal}"),
            format!("{a} = [[1,2,3],[4,0,5]]\n{b} = [\n [0,1,2],\n [3,4,5]\n]"),
            format!("{{\"{a}\": [[1,2,3],[4,0,5]], \"{b}\": [[0,1,2],[3,4,5]]}}"),
            format!("{{\"{b}\": \"{goal}\", \"name\": \"x\", \"{a}\": \"{start}\"}}"),
            format!("2 3\n{a}:\n1 2 3 4 0 5\n{b}:\n0 1 2 3 4 5").replace("2 3\n", "2x3\n"),
        ];
        for (text, goal) in texts.iter().flat_map(|text| [(text, "snail"), (text, "next")]) {
            check(goal, &[(text, &[PAIR]), (&format!("{text}\n\n{text}"), &[PAIR, PAIR])]);
        }
    }
}

#[test]
fn goals_in_the_input() {
    let square = "1 2 3\n4 0 5\n6 7 8";
    let to = |goal| format!("1 2 3/4 0 5/6 7 8 > {goal}");
    let [last, fourth] = ["1 2 3/4 5 6/7 8 0", "1 2 3/0 4 5/6 7 8"].map(to);
    check(
        "last",
        &[
            (&format!("{START}\nGoal:\n{GOAL}"), &[PAIR]),
            (&format!("Goal:\n{GOAL}\n\n{START}\n\n{START}"), &[PAIR, PAIR]),
            (&format!("# start\n{START}\n# goal\n{GOAL}"), &[PAIR]),
            ("Start: 1 2 3\n       4 0 5\nGoal:  0 1 2\n       3 4 5", &[PAIR]),
            ("start 1 2 3/4 0 5\ngoal\t0 1 2/3 4 5", &[PAIR]),
            ("Input: start = [[1,2,3],[4,0,5]], goal = [[0,1,2],[3,4,5]]", &[PAIR]),
            (
                "final int[][] a0 = {{1,2,3},{4,0,5}};\nfinal int[][] goal = {{0,1,2},{3,4,5}};",
                &[PAIR],
            ),
            ("int start[2][3] = {1,2,3,4,0,5};\nint goal[2][3] = {0,1,2,3,4,5};", &[PAIR]),
            (&format!("Start:\n{START}\nGoal: first"), &[PAIR]),
            (r#"{"board":[[1,2,3],[4,0,5]],"goal":"first","solved":true}"#, &[PAIR]),
            (r#"{"board":[[1,2,3],[4,0,5]],"goal":null}"#, &[A]),
            (
                r#"{"board":[["red","="],[0,"red"]],"goal":[["?","="],["?",0]],"tiles":["red"]}"#,
                &["red =/0 red > ? =/? 0"],
            ),
            ("Start\n1 1\n2 0\n1 2\nGoal\n0 1\n1 1\n2 2", &["1 1/2 0/1 2 > 0 1/1 1/2 2"]),
            // Found by fuzzing: a tile that is called "gap".
            ("Start:\n0 is/the gap\nGoal:\ngap is/the 0", &["0 is/the gap > gap is/the 0"]),
            ("Start: R G/R 0\nGoal: R R/G 0", &["R G/R 0 > R R/G 0"]),
            ("start = 812043765\ngoal = 012345678", &["8 1 2/0 4 3/7 6 5 > 0 1 2/3 4 5/6 7 8"]),
            // The number of tiles, and the gap's cell in the goal.
            (
                &format!("8\n-1\n{square}\n8\n3\n{square}\n8\n3\n{square}"),
                &[&last, &fourth, &fourth],
            ),
            (&format!("8\n\n3\n\n{square}"), &[&fourth]),
            ("3\n2\n1 2\n3 0\n2\n1 2\n3 0\n2\n1 2\n3 0", &["1 2/3 0"; 3]),
            (
                "3 2\nStarting positions for each\u{a0}tile:\n4\n0\n1\n2\n3\n5\ngoal positions:\n0\n1\n2\n3\n4\n5",
                &[PAIR],
            ),
            // Titles that pair nothing.
            (&format!("Goal:\n{START}"), &[A]),
            (&format!("Goal: bring the gap home\n{START}\n\n{START}"), &[A, A]),
            (&format!("Puzzle 1\n{START}\nPuzzle 2\n{START}"), &[A, A]),
            (&format!("{START}\n\nSolved\n{START}"), &[A, A]),
            (&format!("{A}\n{A}\nGoal: 1 2 3/4 5 0"), &[A, A, "1 2 3/4 5 0"]),
            // Faults.
            (&format!("{A}\n{A}\nGoal: 0 1 2/3 4 5"), &[A, A, "!line 3, column 7: this goal"]),
            (&format!("Start: 1 2/3\nGoal: {A}\n{A}"), &["!line 1", A]),
            (&format!("Start: {A}\nGoal: 1 2/3 0"), &["!line 2"]),
            (
                "2 2\nstarting positions for each tile:\n0\n1\n1\n3",
                &["!line 5, column 1: two tiles"],
            ),
        ],
    );
    check(
        "next",
        &[
            (&format!("{START}\n\n{GOAL}\n\n{START}\n{GOAL}"), &[PAIR, PAIR]),
            (&format!("2\n{A}\n0 1 2 3 4 5\n{A}\n0 1 2 3 4 5"), &[PAIR, PAIR]),
            (&format!("{A}\n0 1 2/3 4 5\n{A}"), &[PAIR, "!line 3, column 1: no goal follows"]),
            (&format!("1 2/3\n{A}\n{A}\n0 1 2/3 4 5"), &["!line 1", PAIR]),
            ("1 1 2/3 0 2\n1 1 2/2 3 0", &["1 1 2/3 0 2 > 1 1 2/2 3 0"]),
            ("3 3\n3 0\n2 2\n\n3 2\n2 3\n3 0", &["3 3/3 0/2 2 > 3 2/2 3/3 0"]),
            ("R G\nR 0\nG R\nR 0\n", &["R G/R 0 > G R/R 0"]),
            ("red red\nblue 0\n\nred blue\n0 red", &["red red/blue 0 > red blue/0 red"]),
            ("1 2 3\n4 0 5\n\n? ? ?\n1 2 3", &["1 2 3/4 0 5 > ? ? ?/1 2 3"]),
            ("112\n203\n\n113\n220", &["1 1 2/2 0 3 > 1 1 3/2 2 0"]),
        ],
    );
}

#[test]
fn walls_labels_and_titles() {
    const WALLED: &str = "1 = 2/3 0 4";
    const LETTERS: &str = "A B C/X 0 D";
    check(
        "last",
        &[
            (
                "1 = 2/3 0 4\n1=2/304\n[[1,'=',2],[3,0,4]]\n[[1,=,2],[3,0,4]]\n3,2,1=2304",
                &[WALLED; 5],
            ),
            ("1,=,2\n3,,4\n\n1 = 2\n3 x 4\n| 1 | = | 2 |\n| 3 |   | 4 |\n\n1=2\n3_4", &[WALLED; 4]),
            ("= = =\n1 2 0\n3 4 5\n= = =", &["= = =/1 2 0/3 4 5/= = ="]),
            ("1 2 3\n= _ =", &["1 2 3/= 0 ="]),
            ("= 1 2/3 4 5/6 7 0\n= 1 2 3 4 5 6 7 0", &["= 1 2/3 4 5/6 7 0"; 2]),
            ("Title\n===\n123\n405\n\n1 2 3\n4 0 5\n= = =\n1 2 3\n4 0 5", &[A; 3]),
            ("A B C/X _ D\nABC/X.D\nABC X0D\n[['A','B','C'],['X','','D']]", &[LETTERS; 4]),
            ("My letter puzzle\nA B C\nX . D\nThe next one\nABC\nX_D", &[LETTERS; 2]),
            ("2 3\nA B C\nX 0 D\n\nA,B,C\nX,,D\n\nA B C\nX   D", &[LETTERS; 3]),
            ("0 A\nB C\nA B\nC 0", &["0 A/B C", "A B/C 0"]),
            ("1 2 3 4\n5 6 7 8\nA B C D\nE F 9 0", &["1 2 3 4/5 6 7 8/A B C D/E F 9 0"]),
            ("RATE\nYOUM\nINDS\nPLB_", &["R A T E/Y O U M/I N D S/P L B 0"]),
            ("red blue/green gap\nred blue\n_ none", &["red blue/green 0", "red blue/0 none"]),
            ("9 8 7 6\n2\n3,2,1=2304\n3,2,1=2304", &[WALLED; 2]),
            // Words that are no tiles.
            ("A B C\n1 2 3\n4 0 5\nTest case 0\n1 2 3\n4 6 5", &[A, A]),
            ("Test 0\nBy me\n\n1 2 3\n4 0 5", &[A]),
            ("left;middle;right\n---;---;---\n1;2;3\n4;0;5", &[A]),
            ("\"Puzzle of\n2024\",,\n1,2,3\n4,,5", &[A]),
            ("１，２，３／４，０，５\n１　２　３\n４　＿　５", &[A, A]),
            ("2\n1\n2\n3\n0\n2\n1\n2\n3\n0", &["1 2/3 0"; 2]),
            ("123 b45\n123 e45\n1 - 2 - 3\n4 - 0 - 5", &["1 2 3/0 4 5", "1 2 3/0 4 5", A]),
            ("  1\n2 3", &["0 1/2 3"]),
            // Faults.
            (
                "1 2 3\n4 0 5\n# 6 7",
                &["!line 3, column 1: # starts a comment: walls are written as ="],
            ),
            ("1 2 3\n4 # 5\n6 7 0", &["!line 2, column 3: # starts"]),
            ("1 2 3/4 0 5/# 6 7", &["!column 13: # starts"]),
            ("# 2 3\n1 2 3\n4 0 5 # 7\n# # #", &[A]),
            ("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15", &["!the gap is missing"]),
            ("1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15", &["!the gap is missing"]),
            ("A B C\nD E F\nG H X", &["!the gap is missing"]),
            ("A B/A 0", &["!column 5: tile A appears more than once"]),
            ("A B C\nD 0\nE F G", &["!row 2 has 2 cells"]),
            ("1 2 3/4 five 0", &["!column 9: \"five\" is neither"]),
            ("1 2 3/4 ? 0", &["!? stands only in a goal"]),
            ("1 x 3/4 5 0", &["!two gaps"]),
            ("3,3,1=23045", &["!has 9 cells, not 7"]),
        ],
    );
    check("own", &[("6 1 2/3 0 5\n6 1 2\n3 0 5", &["6 1 2/3 0 5"; 2]), ("1 2/0 7", &["!no cell"])]);
    check("1 1 2/2 1 0", &[("1 2 1\n1 0 2\n1 1 1\n2 2 0", &["1 2 1/1 0 2", "1 1 1/2 2 0"])]);
    check("1 x/2 0", &[("x 1/2 0", &["x 1/2 0"])]);
}

#[test]
fn boards_alone_refuse_what_they_cannot_hold() {
    let boards = |text: &str| Vec::from_iter(Reader::new(text.as_bytes()));
    let [Err(error)] = &boards(&format!("Start:\n{START}\nGoal:\n{GOAL}"))[..] else { panic!() };
    assert_eq!((error.found_goal(), error.line()), (true, 5));
    assert_eq!(boards(&format!("Start: {A}\nGoal: 1 2 3/4 5 0")), [Ok(board(A))]);
    for text in ["1 =/2 0", "A B/C 0", "3,2,A=2304"] {
        assert!(text.parse::<Board>().unwrap_err().message().contains("not a plain board"));
    }
}

#[test]
fn a_pair_without_titles_is_noticed() {
    let looks = |text: &str, goal| {
        let mut puzzles = puzzles(text, goal);
        puzzles.by_ref().for_each(drop);
        puzzles.looks_like_a_pair()
    };
    let other = "1 2 3\n0 4 5";
    assert!(looks(&format!("{START}\n\n{other}"), "last"));
    assert!(looks(&format!("{A}\n0 1 2/3 4 5"), "last"));
    assert!(looks(&format!("{START}\n\n# goal\n{other}"), "last"));
    assert!(!looks(&format!("{A}\n1 2 3/0 4 5"), "last"));
    assert!(!looks(&format!("{START}\n\n{other}"), A));
    assert!(!looks(&format!("2\n{START}\n\n{other}"), "last"));
    assert!(!looks(&format!("{START}\n\n{other}\n\n{GOAL}"), "last"));
    assert!(!looks(&format!("{START}\n\n1 2\n3 0"), "last"));
    assert!(!looks(&format!("Puzzle 1\n{START}\nPuzzle 2\n{other}"), "last"));
}

#[test]
fn x_in_an_open_goal_is_a_tile_if_the_start_has_one() {
    const OPEN: &str = "? ? X/? ? ?";
    assert_eq!(Reader::new(OPEN.as_bytes()).target().unwrap().to_string(), OPEN);
    check(
        "last",
        &[
            ("Start:\nA B C\nX _ D\nGoal:\n? ? X\n? ? ?", &["A B C/X 0 D > ? ? X/? ? ?"]),
            (&format!("Start: {A}\nGoal: {OPEN}"), &["1 2 3/4 0 5 > ? ? 0/? ? ?"]),
        ],
    );
}

#[test]
fn objects_lose_neither_start_nor_goal() {
    check(
        "last",
        &[
            (r#"{"tiles":[[1,0],[2,3]],"goal":[[0,1],[2,3]]}"#, &["!has a goal, but no"]),
            (r#"{"goal":[[0,1],[2,3]],"puzzles":[[[1,0],[2,3]],[[2,1],[0,3]]]}"#, &["!has a goal"]),
            (
                "{\n\"goal\": [[0,1],[2,3]],\n\"matrix\": [[1,0],[2,3]]\n}\n1 2/3 0",
                &["!has a goal", "1 2/3 0"],
            ),
            ("{\n\"goal\": [[0,1,2],[3,4,5]],\n\"start\": [[1,2,3],[4,0,5]]\n}", &[PAIR]),
            (r#"{"start":[[1,2],[0,3]],"goal":"spiral"}"#, &["!\"spiral\" is not a goal"]),
        ],
    );
}

#[test]
fn goals_below_starts() {
    let object = format!(r#"{{"start":"{A}"}}"#);
    let pair = format!(r#"{{"start":"{A}","goal":"first"}}"#);
    check(
        "last",
        &[
            (
                &format!("Start 1:\n{A}\nStart 2:\n{A}\nGoal:\n{GOAL}"),
                &[A, "!line 6, column 1: this goal follows several"],
            ),
            (&format!("{object}\n{pair}"), &[A, PAIR]),
            (&format!("Start:\n{START}\nSolution:\n{GOAL}"), &[PAIR]),
            (&format!("Start:\n{START}\nSolution:\n{START}\n\n{START}"), &[A; 3]),
        ],
    );
}

#[test]
fn rows_that_are_easily_mistaken() {
    check(
        "last",
        &[
            ("123\n405\n#67", &["!line 3, column 1: # starts"]),
            ("1 2 3\n4 0 5\n#6 7", &["!line 3, column 1: # starts"]),
            ("#12\n123\n405", &[A]),
            ("1 2 3\n4 5 6\n7 O 8", &["!line 3, column 3: \"O\" is neither"]),
            (
                "Start\nX O X\nO _ O\nX O X\nGoal\nX X X\nX _ O\nO O O",
                &["X O X/O 0 O/X O X > X X X/X 0 O/O O O"],
            ),
            ("red,blue\n,white\npink,tan", &["red blue/0 white/pink tan"]),
            ("123\n4 5\n678", &["1 2 3/4 0 5/6 7 8"]),
            ("ABC\nD E\nFGH", &["A B C/D 0 E/F G H"]),
            (
                "3x3\nStart\nA B C\n1 2 3\n4 0 5\nGoal\nA B C\n1 2 3\n4 5 0",
                &["A B C/1 2 3/4 0 5 > A B C/1 2 3/4 5 0"],
            ),
        ],
    );
    check("A B C/1 2 3/4 5 0", &[("A B C\n1 2 3\n4 0 5", &["A B C/1 2 3/4 0 5"])]);
}

#[test]
fn targets() {
    assert_eq!("Fringe".parse(), Ok(Target::Fringe));
    assert_eq!("1 2 3/4 6 5".parse(), Ok(Target::Goal(Goal::Board(board(A)))));
    for text in ["1 2 3/? ? ?", "Goal:\n1,2,3\n?,?,?", "[[1,2,3],['?','?','?']]", "123\n???"] {
        assert_eq!(text.parse::<Target>().unwrap().to_string(), "1 2 3/? ? ?", "{text:?}");
    }
    assert!(
        ["", "nonsense", "1 2/3 0\n1 2/3 0"].iter().all(|text| text.parse::<Target>().is_err())
    );
    assert!(puzzles(&format!("{A}\n{A}"), "last").only().is_err());
    let _: &dyn Send = &puzzles(A, "last");
}

#[test]
fn grids_are_read_back() {
    let labels = "1 2 3 7 12 = = ? A b e x X red goal start none gap nan é 1e5 0x".split(' ');
    let labels = Vec::from_iter(labels.filter_map(Cell::new));
    let mut state = 1_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    for _ in 0..5_000 {
        let size = Size::new(1 + below(4), 1 + below(4)).unwrap();
        let mut cells =
            Vec::from_iter((0..size.cells()).map(|_| labels[below(labels.len())].clone()));
        cells[below(size.cells())] = Cell::Gap;
        let grid = Grid::new(size, cells).unwrap();
        assert_eq!(grid.to_string().parse(), Ok(grid.clone()), "{grid}");
    }
}
