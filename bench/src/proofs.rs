//! Proofs above 16 cells, one board at a time on all cores.

use anyhow::{Context, Result, ensure};
use taquin::{Metric, Size};

use crate::boards::Set;
use crate::contestants::Taquin;

/// Builds the tables, and proves the boards with these `numbers`, from 1. It begins none after `budget`
/// seconds.
pub fn report(set: &Set, numbers: &[usize], budget: f64, yardstick: Option<f64>) -> Result<()> {
    let (taquin, boards) = (Taquin::compile()?, set.singles().collect::<Vec<_>>());
    let time = |seconds: f64| match yardstick {
        Some(yardstick) => format!("{seconds:.1} s, {:.0} yardsticks", seconds / yardstick),
        None => format!("{seconds:.1} s"),
    };
    let build = taquin.build_tables(Size::new(5, 5)?, Metric::Single)?;
    let (peak, disk) = (build.megabytes, taquin.cache_megabytes()?);
    println!("tables: {}, {peak:.0} MB peak, {disk:.0} MB on disk\n", time(build.seconds));
    println!("| board | slides | nodes | whole process |\n|---|---|---|---|");
    let mut total = 0.0;
    for &number in numbers {
        let one =
            number.checked_sub(1).and_then(|index| boards.get(index)).context("no such board")?;
        let run = taquin.run(one, &["--mode=shortest".into()])?;
        ensure!(run.proven == 1, "board {number} is not proven");
        println!(
            "| {number} | {} | {:.0} M | {} |",
            run.lengths[0],
            run.nodes / 1e6,
            time(run.process.seconds)
        );
        total += run.process.seconds;
        if total > budget {
            break;
        }
    }
    println!("\nin all: {}", time(total));
    Ok(())
}
