//! Signals, pipes, limits and other processes.

use std::fs::Permissions;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;

use super::*;

fn interrupt(child: &Child) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
}

fn next_line(stream: &mut impl std::io::Read) -> String {
    let mut line = String::new();
    BufReader::with_capacity(1, stream).read_line(&mut line).unwrap();
    line
}

/// Runs the command in a shell that has first run `setup`.
fn run_after(user: &User, setup: &str, args: &[&str]) -> Run {
    let script = format!("{setup}; exec \"$0\" \"$@\"");
    let mut shell = user.prepare(Command::new("sh"));
    finish(shell.args(["-c", &script, env!("CARGO_BIN_EXE_taquin")]).args(args).spawn().unwrap())
}

#[test]
fn a_program_can_hold_a_conversation_and_end_it_with_ctrl_c() {
    let user = User::new();
    let mut child = user.start(&["solve", "--format", "length"]);
    let mut input = child.stdin.take().unwrap();
    for (board, length) in [("0 1 2/4 5 3", "3\n"), ("1 1/2 0", "error\n"), (TYPICAL, "52\n")] {
        writeln!(input, "{board}").unwrap();
        assert_eq!(next_line(child.stdout.as_mut().unwrap()), length);
    }
    interrupt(&child);
    assert_eq!(finish(child).result(), ("", 130));
}

#[test]
fn ctrl_c_prints_the_best_so_far() {
    let user = User::new();
    let mut child = user.start(&["solve", HARD, "--format", "json", "--memory", "1M"]);
    assert!(next_line(child.stderr.as_mut().unwrap()).contains("stored"));
    interrupt(&child);
    let run = finish(child);
    let answer = &run.json()[0];
    assert_eq!((run.status, &answer["shortest"]), (130, &false.into()));
    assert!(answer["length"].as_u64().unwrap() >= 72);
    assert!(answer["lower_bound"].as_u64().unwrap() >= 40);
}

#[test]
fn ctrl_c_ends_the_steps_of_a_large_board() {
    let user = User::new();
    let board = user.run(&["scramble", "--size=60x60", "--seed=1"]).out;
    let mut child = user.start(&["solve", board.trim(), "--mode=human", "--format=json"]);
    // The steps fill the pipe, so the command cannot finish before it hears of the signal.
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    interrupt(&child);
    let run = finish(child);
    assert!(run.status == 130 && run.out.contains(r#""limit":"stop""#), "{}", run.err);
}

#[test]
fn what_grows_without_bound_stops_at_the_memory_limit() {
    let user = User::new();
    let run = user.run(&["scramble", "--unique", "--count=100000", "--memory=1M"]);
    assert!(run.status == 3 && run.err.contains("not enough memory"), "{}", run.err);
    let run = user.run(&["search", TYPICAL, "--tree=tree.svg", "--tree-nodes=1000000"]);
    assert!(run.status == 2 && run.err.contains("--tree-nodes 15625"), "{}", run.err);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let user = User::new();
    let mut scramble = user.start(&["scramble", "--size", "2x3", "--count", "1000000000000"]);
    let mut command = user.prepare(Command::new(env!("CARGO_BIN_EXE_taquin")));
    let mut solve = command.arg("solve").stdin(scramble.stdout.take().unwrap()).spawn().unwrap();
    drop(command); // It holds the pipe open.
    assert!(next_line(&mut solve.stdout.take().unwrap()).starts_with('┌'));
    for run in [solve, scramble].map(finish) {
        assert_eq!((run.status, &*run.err), (0, ""));
    }
}

#[test]
fn rival_and_killed_builders_leave_only_sound_tables() {
    let user = User::new();
    let build = ["tables", "build", "4x4", "--memory", "120M"];
    let [mut victim, first, second] = [(); 3].map(|()| user.start(&build));
    while std::fs::read_dir(user.0.path()).unwrap().next().is_none() {
        assert_eq!(victim.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    victim.kill().unwrap();
    victim.wait().unwrap();
    let runs = [first, second].map(finish);
    assert_eq!(runs.each_ref().map(|run| run.status), [0, 0]);
    assert!(runs.iter().filter(|run| run.err.contains("stored")).count() <= 1);
    assert_eq!(user.run(&["tables", "verify"]).status, 0);
    assert_eq!(user.run(&["solve", TYPICAL, "--format", "length"]).result(), ("52\n", 0));
    user.run(&["tables", "clear"]);
    assert_eq!(std::fs::read_dir(user.0.path()).unwrap().count(), 0);
}

#[test]
fn a_full_disk_costs_only_the_storing() {
    let user = User::new();
    let run =
        run_after(&user, "trap '' XFSZ; ulimit -f 8", &["solve", TYPICAL, "--format", "length"]);
    assert!(run.result() == ("52\n", 0) && run.err.contains("could not store"), "{}", run.err);
    assert_eq!(std::fs::read_dir(user.0.path()).unwrap().count(), 0);
}

#[test]
fn a_failed_write_leaves_a_picture_whole() {
    let user = User::new();
    for name in ["old.svg", "old.gif"] {
        std::fs::write(user.0.path().join(name), "precious").unwrap();
        std::fs::write(user.0.path().join(format!("{name}.taquin-Ab12Cd.partial")), "killed")
            .unwrap();
        let run = run_after(
            &user,
            "trap '' XFSZ; ulimit -f 1",
            &["show", "0 1 2/4 5 3", "--output", name],
        );
        assert!(run.status == 2 && run.err.contains("could not write"), "{}", run.err);
        assert_eq!(std::fs::read(user.0.path().join(name)).unwrap(), b"precious");
    }
    assert_eq!(std::fs::read_dir(user.0.path()).unwrap().count(), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_limit_on_the_process_means_smaller_tables() {
    let run =
        run_after(&User::new(), "ulimit -d 300000", &["tables", "build", "4x4", "--threads", "2"]);
    assert!(run.status == 0 && run.out.contains("level7"), "{}{}", run.out, run.err);
}

#[test]
#[cfg(target_os = "linux")]
fn a_limit_on_the_address_space_means_fewer_threads() {
    let user = User::new();
    std::fs::write(
        user.0.path().join("boards"),
        user.run(&["scramble", "--count=200", "--seed=1"]).out,
    )
    .unwrap();
    let run = run_after(
        &user,
        "ulimit -v 1000000",
        &["solve", "boards", "--threads=16", "--format=length"],
    );
    assert_eq!((run.status, run.out.lines().count()), (0, 200), "{}", run.err);
}

#[test]
fn an_inherited_order_to_ignore_ctrl_c_is_kept() {
    let (user, program) = (User::new(), env!("CARGO_BIN_EXE_taquin"));
    let script = "trap '' INT; exec \"$0\" solve --format length";
    let mut child = user.prepare(Command::new("sh")).args(["-c", script, program]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    for _ in 0..2 {
        writeln!(input, "0 1 2/4 5 3").unwrap();
        assert_eq!(next_line(child.stdout.as_mut().unwrap()), "3\n");
        interrupt(&child);
    }
    drop(input);
    assert_eq!(finish(child).status, 0);
}

#[test]
fn a_killed_proof_goes_on_from_its_checkpoint() {
    let (user, read) = (User::new(), |path| std::fs::read_to_string(path).unwrap_or_default());
    let path = user.0.path().join("proof");
    let slow = ["solve", HARD, "--checkpoint", "proof", "--format", "json", "--memory", "1M"];
    let bound =
        |text: &str| text.lines().find_map(|line| line.strip_prefix("bound ")?.parse::<u64>().ok());
    let mut child = user.start(&slow);
    while bound(&read(&path)) < Some(62) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    let second = user.run(&slow);
    assert!(second.status == 2 && second.err.contains("another run"), "{}", second.err);
    child.kill().unwrap();
    child.wait().unwrap();
    let leftovers =
        ["proof.taquin-Ab12Cd.partial", "proof.taquin-lock"].map(|name| user.0.path().join(name));
    std::fs::write(&leftovers[0], "half a save").unwrap();
    std::fs::set_permissions(&path, Permissions::from_mode(0o600)).unwrap();

    let saved = read(&path);
    for (args, cause) in [
        (&["solve", TYPICAL, "--checkpoint", "proof"][..], "another board"),
        (&["solve", HARD, TYPICAL, "--checkpoint", "proof"], "one board"),
        (&["solve", HARD, "--checkpoint", "proof", "--mode", "human"], "--mode human"),
    ] {
        let run = user.run(args);
        assert!(run.result() == ("", 2) && run.err.contains(cause), "{}", run.err);
        assert_eq!(read(&path), saved);
    }
    let run = user.run(&[&slow[..], &["--time-limit", "0"]].concat());
    assert_eq!((run.status, run.json()[0]["lower_bound"].as_u64()), (3, bound(&saved)));
    let run = user.run(&["solve", HARD, "--checkpoint", "proof", "--format", "length"]);
    assert_eq!(run.result(), ("72\n", 0));
    assert_eq!(leftovers.map(|path| path.exists()), [false; 2]);
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
