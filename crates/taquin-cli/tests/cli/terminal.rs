//! The full-screen views, through a real pseudo-terminal.

use std::io::Read;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use portable_pty::{CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::*;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

/// Only ends a test that would otherwise hang.
const PATIENCE: Duration = Duration::from_secs(60);

struct Terminal {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn portable_pty::Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    modes: String,
    _user: User,
}

impl Terminal {
    fn open(args: &[&str]) -> Self {
        let (user, size) = (User::new(), PtySize { rows: 24, cols: 80, ..PtySize::default() });
        let pair = native_pty_system().openpty(size).unwrap();
        let modes = format!("{:?}", pair.master.get_termios().unwrap().local_flags);
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_taquin"));
        command.args(args);
        command.env("TAQUIN_CACHE_DIR", user.0.path());
        command.env("TERM", "xterm-256color");
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let (keyboard, parser) =
            (pair.master.take_writer().unwrap(), vt100::Parser::new(24, 80, 0));
        Self { master: pair.master, child, keyboard, output, parser, modes, _user: user }
    }

    /// Types, and waits until the screen has some text.
    fn expect(&mut self, keys: &str, text: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        let start = std::time::Instant::now();
        while !self.parser.screen().contents().contains(text) {
            let bytes =
                self.output.recv_timeout(PATIENCE).ok().filter(|_| start.elapsed() < PATIENCE);
            let bytes = bytes
                .unwrap_or_else(|| panic!("no {text:?} in\n{}", self.parser.screen().contents()));
            self.parser.process(&bytes);
        }
    }

    /// The keys for a click on a tile.
    fn click(&self, tile: &str) -> String {
        let mut rows = self.parser.screen().rows(0, 80).enumerate().skip(1);
        let find =
            |line: &str| line.find(&format!(" {tile} ")).map(|at| line[..at].chars().count() + 1);
        let (row, column) = rows.find_map(|(row, line)| Some((row, find(&line)?))).unwrap();
        format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", column + 1, row + 1)
    }

    /// Waits for the end, checks that the terminal is as it was, and returns the exit status.
    fn close(mut self, keys: &str) -> u32 {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&bytes);
        }
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios().unwrap().local_flags), self.modes);
        self.child.wait().unwrap().exit_code()
    }
}

#[test]
fn a_game_by_keys_with_undo_a_hint_and_the_review() {
    let mut terminal = Terminal::open(&["play", "0 1 2/4 5 3"]);
    terminal.expect("", "Slides: 0   Time: 0:00");
    terminal.expect(&[LEFT, LEFT].concat(), "Slides: 2");
    terminal.expect("u", "Slides: 1");
    terminal.expect(&[UP, "h"].concat(), "Slide 5 down. This is the first of 3 slides");
    terminal.expect(&[DOWN, LEFT, UP].concat(), "with 1 hint. Shortest possible: 3.");
    terminal.expect("", "Solved in 5 slides");
    terminal.expect("v", "You played 5 up, which led away. Better: 2 left.");
    terminal.expect(RIGHT, "You played 5 down, on a shortest way.");
    terminal.expect("n", "Slides: 0");
    assert_eq!(terminal.close("q"), 0);
}

#[test]
fn a_click_pushes_a_whole_run() {
    let mut terminal = Terminal::open(&["play", "0 1 2/4 5 3"]);
    terminal.expect("", "quit");
    terminal.expect("g", "The goal");
    terminal.expect(" ", "Slides: 0");
    terminal.expect("", "restart");
    terminal.expect(&terminal.click("2"), "Slides: 2");
    terminal.expect(&terminal.click("3"), "Solved in 3 slides");
    assert_eq!(terminal.close("\x03"), 130);
}

#[test]
fn the_solver_plays_a_large_board_to_the_end() {
    let mut terminal = Terminal::open(&["play", "--size", "5x5", "--seed", "3"]);
    terminal.expect("", "quit");
    terminal.expect("h", "Press p for the plan");
    terminal.expect("p", "Bring 1 home");
    terminal.expect("+++++w", "Best found by the solver");
    terminal.expect("s", "last three");
    terminal.expect(" ", "Solved in");
    assert_eq!(terminal.close("q"), 0);
}

#[test]
fn the_player_can_move_while_the_solver_thinks_and_a_signal_restores_the_terminal() {
    let mut terminal =
        Terminal::open(&["play", "0 11 9 13/12 15 10 14/3 7 6 2/4 8 5 1", "--memory", "1M"]);
    terminal.expect("", "quit");
    terminal.expect("h", "Thinking");
    terminal.expect(LEFT, "Slides: 1");
    let kill = format!("kill -TERM {}", terminal.child.process_id().unwrap());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_ne!(terminal.close(""), 0);
}

#[test]
fn a_board_larger_than_the_screen_scrolls() {
    let mut terminal = Terminal::open(&["play", "--size", "100x100", "--seed", "1"]);
    terminal.expect("", "columns");
    terminal.expect("", "·");
    assert_eq!(terminal.close("q"), 0);
}

#[test]
fn a_solution_can_be_paused_stepped_and_sped_up() {
    let mut terminal = Terminal::open(&["show", "8 6 7/2 5 4/3 0 1", "--mode", "human"]);
    terminal.expect("", "quit");
    terminal.expect(" \x1b[H", "   0 of");
    terminal.expect("", "Paused");
    terminal.expect(&[RIGHT, RIGHT, RIGHT, LEFT].concat(), "   2 of");
    terminal.expect("", "Bring 1 home");
    terminal.expect("+++++ ", "Solved");
    assert_eq!(terminal.close("q"), 0);
}

#[test]
fn a_census_is_a_histogram() {
    let mut terminal = Terminal::open(&["census", "--size", "2x2"]);
    terminal.expect("", "2 ████");
    assert_eq!(terminal.close(""), 0);
}
