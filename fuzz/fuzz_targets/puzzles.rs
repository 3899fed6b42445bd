//! Any bytes give puzzles and goals that read back, or errors that are safe to print. The first byte
//! picks the goal.
#![no_main]

use taquin::{Grid, ReadError, Reader, Target};

const GOALS: [&str; 6] = ["next", "last", "own", "fringe", "1 1/2 0", "A ? =/? ? ?"];

fn check(error: &ReadError) {
    assert!(error.line() >= 1 && error.column() >= 1);
    assert!(!error.message().contains(char::is_control));
    assert!(!error.excerpt().replacen('\n', "", 1).contains(char::is_control));
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_first() else { return };
    let mut puzzles = match GOALS[usize::from(choice) % GOALS.len()] {
        "next" => Reader::new(bytes).pairs(),
        goal => Reader::new(bytes).puzzles(goal.parse().unwrap()),
    };
    let mut items = 0;
    for item in &mut puzzles {
        items += 1;
        assert!(items <= bytes.len() + 1);
        let Ok(entry) = item.inspect_err(check) else { continue };
        let (start, goal) = (entry.puzzle.start(), entry.puzzle.goal());
        assert_eq!(start.to_string().parse::<Grid>(), Ok(start.clone()));
        // A goal with no 0 leaves it to the reader whether a tile called `x` is the gap.
        if goal.cells().contains(&0.into()) {
            assert_eq!(goal.to_string().parse(), Ok(Target::from(goal.clone())));
            let pair = format!("Start:\n{start}\nGoal:\n{goal}");
            let again = Reader::new(pair.as_bytes()).puzzles(Target::default()).only();
            assert_eq!(again.map(|again| again.puzzle), Ok(entry.puzzle), "{pair}");
        }
    }
    assert!(items > 0);
    puzzles.looks_like_a_pair();
    _ = Reader::new(bytes).target().inspect_err(check);
});
