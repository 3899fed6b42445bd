//! `taquin moves`

use super::*;

const TRAY: &str = "0 1 2/4 5 3";

#[test]
fn each_operation_prints_one_line() {
    let user = User::new();
    for (args, line) in [
        (&["invert", "LLU"][..], "DRR"),
        (&["invert", "l2", "up", "--counts"], "DR2"),
        (&["invert", ""], ""),
        (&["invert", "['L', # one\n'U']"], "DR"),
        (&["simplify", "LUDRRD3U"], "RDD"),
        (&["apply", TRAY, "L2U"], "1 2 3/4 5 0"),
        (&["apply", TRAY, "RR", "--notation=gap"], "1 2 0/4 5 3"),
        (&["apply", TRAY, "2", "--metric=multi"], "1 2 0/4 5 3"),
        (&["apply", "B = A/C 0 D", "L"], "B = A/C D 0"),
        (&["shorten", "1 2/3 0", "DRUL DRUL DRU"], "R"),
        (&["shorten", "1 2/3 0", "DRUL DRUL DRU", "--notation=numbers"], "3"),
        (&["rebuild", "L2U", "--size=2x3"], TRAY),
        (&["rebuild", "L", "--goal=1 2/3 0"], "1 2/0 3"),
    ] {
        let run = user.run(&[&["moves"], args].concat());
        assert_eq!(run.result(), (&*format!("{line}\n"), 0), "{args:?}: {}", run.err);
    }
    assert_eq!(user.feed(&["moves", "invert"], "L\r\nU\r\n").result(), ("DR\n", 0));
    assert!(user.run(&["solve", TRAY, "--counts"]).out.contains("\nL2U\n"));
}

#[test]
fn an_error_names_its_cause() {
    let user = User::new();
    for (args, cause) in [
        (&["invert", "LXU"][..], "column 2"),
        (&["invert", "R U' L"], "column 4: a ' does not reverse"),
        (&["simplify", "1 2 3"], "without a board"),
        (&["apply", TRAY, "LLL"], "move 3 is illegal"),
        (&["rebuild", "L3U", "--size=2x3"], "slide 1 would not fit"),
        (&["rebuild", "RRD", "--size=2x3"], "--notation gap"),
    ] {
        let run = user.run(&[&["moves"], args].concat());
        assert!(run.result() == ("", 2) && run.err.contains(cause), "{args:?}: {}", run.err);
    }
}
