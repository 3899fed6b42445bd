//! The length of the human method's solutions on uniform boards.

use std::time::Duration;

use anyhow::{Context, Result};
use taquin::{Mode, Options, Size, Solver};

/// Each side, how many boards to draw, and the mean length of the hints of Simon Tatham's Fifteen.
const SETS: [(usize, u32, Option<f64>); 7] = [
    (4, 10_000, Some(107.0)),
    (5, 3_000, Some(236.0)),
    (7, 500, Some(725.0)),
    (10, 100, Some(2_277.0)),
    (20, 100, Some(19_600.0)),
    (128, 1, None),
    (256, 1, None),
];

pub fn report(seed: u64) -> Result<()> {
    let (solver, options) = (Solver::new(), Options::new().mode(Mode::Human));
    println!(
        "| size | boards | mean slides | Tatham's hints | time for a board |\n|---|---|---|---|---|"
    );
    for (side, count, peer) in SETS {
        let mut scrambler = solver.scrambler(Size::new(side, side)?, seed, &options)?;
        let (mut slides, mut time) = (0, Duration::ZERO);
        for _ in 0..count {
            let answer = solver.solve(&scrambler.draw()?, &options)?;
            slides += answer.length().context("no solution")?;
            time += answer.time();
        }
        let mean = slides as f64 / f64::from(count);
        let peer = peer.map_or("-".into(), |peer| {
            format!("{peer} (we are {:.1}% under)", 100.0 * (1.0 - mean / peer))
        });
        println!("| {side}×{side} | {count} | {mean:.1} | {peer} | {:.1?} |", time / count);
    }
    Ok(())
}
