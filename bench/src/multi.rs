//! Shortest solutions in multi-tile moves, beside the peer's.

use anyhow::Result;
use taquin::{Metric, Size};

use crate::boards::Set;
use crate::contestants::{Slidy, Taquin};

pub fn report(set: Set, hard: Option<Set>, peer: Option<Slidy>) -> Result<()> {
    let taquin = Taquin::compile()?;
    let mut set = set.counted_in(Metric::Multi);
    let build = taquin.build_tables(Size::new(4, 4)?, Metric::Multi)?;
    let ours = taquin.solve(&set, Some(1))?;
    set.learn_lengths(&ours.lengths);
    let each = |total: f64| total / set.len() as f64;
    let (search, whole) = (each(ours.search), each(ours.process.seconds));
    println!(
        "{} boards, {:.2} moves on average",
        set.len(),
        each(ours.lengths.iter().sum::<usize>() as f64)
    );
    println!(
        "one thread: {:.2} ms, {:.0} nodes; whole process {:.2} ms",
        search * 1e3,
        each(ours.nodes),
        whole * 1e3
    );
    let disk = taquin.cache_megabytes()?;
    println!(
        "tables: {:.2} s, {:.0} MB peak, {disk:.0} MB on disk",
        build.seconds, build.megabytes
    );
    if let Some(peer) = peer {
        // Its first start builds and stores its table.
        let (first, theirs) = (peer.start(Metric::Multi)?, peer.mean_search(&set)?);
        println!(
            "slidy: {:.1} ms, {:.0}× ours; its first start {first:.1} s",
            theirs * 1e3,
            theirs / search
        );
    }
    for one in hard.iter().flat_map(Set::singles) {
        let run = taquin.solve(&one.counted_in(Metric::Multi), None)?;
        println!("a hard board, all cores: {} moves, {:.1} s", run.lengths[0], run.search);
    }
    Ok(())
}
