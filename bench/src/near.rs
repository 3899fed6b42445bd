//! Near-shortest solutions. Each board has a process of its own, all cores and an empty cache.

use anyhow::Result;
use taquin::Size;

use crate::boards::Set;
use crate::builds::{Builds, Figure, maximum, mean, median, sum, summarise};

/// The slides of a light scramble, and how many such boards of each size.
const LIGHT: (usize, usize) = (50, 40);
const LIGHT_SIDES: [usize; 6] = [5, 6, 7, 10, 20, 100];

struct Outcome {
    /// Ours, board by board.
    lengths: Vec<usize>,
    mean_length: Figure,
    proven: Figure,
    /// By the wall clock.
    median_time: Figure,
    slowest: Figure,
}

fn solve(builds: &Builds, set: &Set, limit: f64) -> Result<Outcome> {
    let boards = builds.measure_each(set.singles(), |taquin, one| {
        taquin.clear()?;
        let run = taquin.run(one, &[format!("--time-limit={limit}")])?;
        Ok([run.lengths[0] as f64, run.proven as f64, run.process.seconds])
    })?;
    let [mean_length, _, _] = summarise(&boards, mean);
    let [_, proven, _] = summarise(&boards, sum);
    let [_, _, median_time] = summarise(&boards, median);
    let [_, _, slowest] = summarise(&boards, maximum);
    let lengths = boards.iter().map(|[length, ..]| length.ours as usize).collect();
    Ok(Outcome { lengths, mean_length, proven, median_time, slowest })
}

/// Sets the lengths beside those in a file, which need not be shortest.
pub fn compare(builds: &Builds, mut set: Set, limit: f64) -> Result<()> {
    let theirs = set.take_lengths()?;
    let Outcome { lengths, mean_length, proven, slowest, .. } = solve(builds, &set, limit)?;
    let reference = theirs.iter().sum::<usize>() as f64 / set.len() as f64;
    let count =
        |order| lengths.iter().zip(&theirs).filter(|(a, b)| a.cmp(b) as i8 == order).count();
    println!(
        "{} boards, {limit} s (slowest {}): mean {} against {reference:.2} ({:+.2}%); \
         {} shorter, {} equal, {} longer; {} proven",
        set.len(),
        slowest.seconds(),
        mean_length.rounded(2),
        100.0 * (mean_length.ours / reference - 1.0),
        count(-1),
        count(0),
        count(1),
        proven.rounded(0),
    );
    Ok(())
}

/// The time to prove light scrambles. It draws at most `most` boards of each size.
pub fn light(builds: &Builds, seed: u64, most: usize) -> Result<()> {
    let (slides, count) = (LIGHT.0, LIGHT.1.min(most));
    println!("| {slides} random slides on | proven | median | slowest |\n|---|---|---|---|");
    for side in LIGHT_SIDES {
        let set = Set::walks(Size::new(side, side)?, (slides, count), seed)?;
        let Outcome { proven, median_time, slowest, .. } = solve(builds, &set, 2.0)?;
        let [median, slowest] = [median_time, slowest].map(Figure::milliseconds);
        println!("| {side}×{side} | {} of {count} | {median} | {slowest} |", proven.rounded(0));
    }
    Ok(())
}
