use taquin::{CensusError, Limit};

use super::*;

#[test]
fn counts_match_the_published_ones() {
    // OEIS A089473.
    let eight_puzzle = [
        1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529,
        10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
    ];
    let census = |text| solver().census(size(text), &Options::new()).unwrap();
    assert_eq!(census("3x3"), eight_puzzle);
    for (size, boards, most) in
        [("2x5", 1_814_400, 55), ("3x4", 239_500_800, 53), ("2x6", 239_500_800, 80)]
    {
        let counts = census(size);
        assert_eq!((counts.iter().sum::<u64>(), counts.len() - 1), (boards, most));
    }
}

#[test]
fn counts_for_any_goal_match_a_plain_search() {
    for size in ["1x6", "5x1", "2x2", "2x3", "4x2", "3x3"].map(size) {
        for goal in (0..size.cells().min(5)).map(|gap| odd_goal(size, gap)) {
            let expected: Vec<u64> = rings(&goal).map(|ring| ring.len() as u64).collect();
            assert_eq!(solver().census(size, &Options::new().goal(goal)), Ok(expected));
        }
    }
}

#[test]
fn refusals() {
    let census = |solver: Solver, text| solver.census(size(text), &Options::new());
    assert_eq!(census(solver(), "2x7"), Err(CensusError::Unsupported(size("2x7"))));
    assert_eq!(census(solver().with_memory(30 << 20), "3x4"), Err(Limit::Memory.into()));
}
