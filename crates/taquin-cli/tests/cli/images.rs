//! Screenshots and photos as input.

use serde_json::json;

use super::User;

const BOARD: &[u8] = include_bytes!("../files/board.png");
const BOARD_AS_TEXT: &str = "4 1 3/7 2 5/0 8 6\n";

fn user() -> User {
    let user = User::new();
    for (name, bytes) in [
        ("board.png", BOARD),
        ("no extension", BOARD),
        ("cut.png", &BOARD[..200]),
        ("phone.HEIC", b"\0\0\0\x18ftypheic"),
        // It has an 8 in place of the 6.
        ("doubled.png", include_bytes!("../files/doubled.png")),
        ("pieces.jpg", include_bytes!("../files/pieces.jpg")),
        ("picture.jpg", include_bytes!("../files/picture.jpg")),
    ] {
        std::fs::write(user.0.path().join(name), bytes).unwrap();
    }
    user
}

#[test]
fn an_image_serves_wherever_a_board_does() {
    let user = user();
    assert_eq!(user.run(&["read", "no extension"]).result(), (BOARD_AS_TEXT, 0));
    assert_eq!(user.feed(&["read"], BOARD).result(), (BOARD_AS_TEXT, 0));
    let expected = json!({"board": [[4, 1, 3], [7, 2, 5], [0, 8, 6]], "uncertain": []});
    assert_eq!(user.run(&["read", "board.png", "--format=json"]).json(), [expected]);
    assert_eq!(
        user.run(&["solve", "1 2/0 3", "board.png", "--format=length"]).result(),
        ("1\n6\n", 0)
    );
    assert_eq!(
        user.run(&["solve", "4 1 3/7 2 5/8 0 6", "--goal=board.png", "--format=length"]).result(),
        ("1\n", 0)
    );
    assert_eq!(user.run(&["review", "board.png", "DDLULU"]).status, 0);
    assert_eq!(user.run(&["show", "board.png", "-o", "film.svg"]).status, 0);
}

#[test]
fn read_prints_an_uncertain_board_and_the_other_commands_refuse_it() {
    let user = user();
    let read = user.run(&["read", "doubled.png", "--format=json"]);
    assert_eq!((&read.json()[0]["uncertain"], read.status), (&json!([[3, 2], [3, 3]]), 2));
    let printed = user.run(&["read", "doubled.png"]).out;
    assert!(printed.starts_with("4 1 3/7 2 5/0 "), "{printed}");
    for command in [
        &["solve", "doubled.png"][..],
        &["check", "doubled.png"],
        &["hint", "doubled.png"],
        &["analyze", "doubled.png"],
        &["search", "doubled.png", "--algorithm=bfs"],
        &["review", "doubled.png", "D"],
        &["show", "doubled.png"],
        &["play", "doubled.png"],
        &["solve", "board.png", "--goal=doubled.png"],
    ] {
        let run = user.run(command);
        assert_eq!(run.result(), ("", 2), "{command:?}");
        assert!(run.err.contains(&format!("\"{}\"", printed.trim())), "{}", run.err);
        assert_eq!(
            run.err.matches("? ").count() + run.err.matches("?\n").count(),
            2,
            "{}",
            run.err
        );
    }
    let refusal = &user.run(&["solve", "doubled.png", "--format=json"]).json()[0];
    assert_eq!(
        (&refusal["board"], &refusal["uncertain"]),
        (&read.json()[0]["board"], &read.json()[0]["uncertain"])
    );
}

#[test]
fn a_picture_puzzle_is_matched_against_its_picture() {
    let user = user();
    assert_eq!(
        user.run(&["read", "pieces.jpg", "--picture=picture.jpg"]).result(),
        (BOARD_AS_TEXT, 0)
    );
    let answer =
        &user.run(&["solve", "pieces.jpg", "--picture=picture.jpg", "--format=json"]).json()[0];
    assert_eq!(
        (&answer["length"], &answer["goal"]),
        (&json!(6), &json!([[1, 2, 3], [4, 5, 6], [7, 8, 0]]))
    );
    assert_eq!(user.run(&["read", "pieces.jpg", "--fit-edges"]).out, BOARD_AS_TEXT);
}

#[test]
fn what_gives_no_reading_says_why() {
    let user = user();
    for (arguments, cause) in [
        (&["picture.jpg"][..], "picture.jpg: no board with numbers"),
        (&["board.png", "--size=4x4"], "at --size 4x4"),
        (&["board.png", "--size=11x2"], "2 to 10 rows"),
        (&["board.png", "--goal=next"], "no goal follows"),
        (&["cut.png"], "cut.png: this image cannot be decoded"),
        (&["phone.HEIC"], "save it as PNG"),
        (&["pieces.jpg", "--picture=cut.png"], "cut.png: this image cannot be decoded"),
        (&["pieces.jpg", "--picture=absent.png"], "absent.png: there is no such file"),
        (&["1 2/0 3", "--picture=picture.jpg"], "are for images"),
    ] {
        let run = user.run(&[&["solve"], arguments].concat());
        assert_eq!(run.result(), ("", 2));
        assert!(run.err.contains(cause), "{}", run.err);
    }
}
