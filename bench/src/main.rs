//! Times the `taquin` command beside slidy-cli, and checks every answer. See `docs/benchmarks.md`.

mod boards;
mod contestants;
mod method;
mod process;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use boards::Set;
use contestants::{Slidy, Taquin};

/// Times the taquin command beside slidy-cli, and checks every answer
#[derive(Parser)]
struct Args {
    /// 4x4 boards, one a line, each with an optional tab and known length [default: uniform ones]
    boards: Option<PathBuf>,
    /// Hard boards in the same form, to solve one at a time on all cores
    #[arg(long)]
    hard: Option<PathBuf>,
    /// Measure the human method instead
    #[arg(long)]
    method: bool,
    /// The seed of the 500 uniform boards
    #[arg(long, default_value_t = 2026)]
    seed: u64,
    /// The peer's program (slidy-cli 0.5.0). Without it there are no ratios
    #[arg(long, default_value = "slidy")]
    peer: PathBuf,
    /// Each figure is the median of this many runs
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
}

/// The peer, and the cold starts, get only this many of the boards.
const SAMPLE: usize = 100;
const COLD_SAMPLE: usize = 30;

impl Args {
    fn median<const N: usize>(
        &self,
        mut run: impl FnMut() -> Result<[f64; N]>,
    ) -> Result<[f64; N]> {
        let mut runs = (0..self.runs).map(|_| run()).collect::<Result<Vec<_>>>()?;
        Ok(std::array::from_fn(|figure| {
            runs.sort_by(|a, b| a[figure].total_cmp(&b[figure]));
            runs[runs.len() / 2][figure]
        }))
    }
}

fn main() -> Result<()> {
    let args = Args::parse();
    if args.method {
        return method::report(args.seed);
    }
    let mut set = args.boards.as_deref().map_or_else(|| Set::uniform(500, args.seed), Set::read)?;
    let (taquin, peer) = (Taquin::compile()?, Slidy::find(&args.peer));

    let [build, peak] =
        args.median(|| taquin.build_tables().map(|run| [run.seconds, run.megabytes]))?;
    let disk = taquin.cache_megabytes()?;
    set.learn_lengths(&taquin.solve(&set, None)?.lengths);

    let sample = set.first(SAMPLE);
    let yardstick =
        peer.as_ref().map(|peer| args.median(|| Ok([peer.mean_search(&sample)?]))).transpose()?;
    let yardstick = yardstick.map(|[seconds]| seconds);
    let faster =
        |seconds: f64| yardstick.map_or("-".into(), |y| format!("{:.0}× slidy", y / seconds));
    let yardsticks =
        |seconds: f64| yardstick.map_or("-".into(), |y| format!("{:.1} yardsticks", seconds / y));
    let row =
        |what: &str, figure: String, ratio: String| println!("| {what} | {figure} | {ratio} |");
    let ms = |seconds: f64| format!("{:.2} ms", seconds * 1e3);

    println!("| {} boards | measured | ratio |\n|---|---|---|", set.len());
    yardstick.inspect(|&y| {
        row(&format!("yardstick: slidy's mean search, first {}", sample.len()), ms(y), "-".into())
    });
    let batch = |set: &Set, threads| {
        args.median(|| {
            let (run, boards) = (taquin.solve(set, Some(threads))?, set.len() as f64);
            Ok([
                run.search / boards,
                run.process.seconds / boards,
                run.nodes / boards,
                run.process.megabytes,
            ])
        })
    };
    let [search, whole, nodes, memory] = batch(&set, 1)?;
    row("one thread, mean search", format!("{}, {nodes:.0} nodes", ms(search)), faster(search));
    let [search, ..] = batch(&sample, 1)?;
    row("the same on the peer's boards", ms(search), faster(search));
    row("one thread, whole process, a board", ms(whole), faster(whole));
    let [_, two, ..] = batch(&set, 2)?;
    row("two threads, whole process, a board", ms(two), format!("{:.2}× one thread", whole / two));
    let long = set.repeated(10);
    let [_, long_one, _, long_memory] = batch(&long, 1)?;
    let growth = format!("{:.1}× the time", 10.0 * long_one / whole);
    row(
        "ten times as long, one thread",
        format!("{long_memory:.0} MB against {memory:.0} MB"),
        growth,
    );
    let [_, long_two, ..] = batch(&long, 2)?;
    row(
        "ten times as long, two threads",
        ms(long_two),
        format!("{:.2}× one thread", long_one / long_two),
    );

    if let Some(hard) = args.hard.as_deref().map(Set::read).transpose()? {
        let [search, whole] = args.median(|| {
            let runs =
                hard.singles().map(|one| taquin.solve(&one, None)).collect::<Result<Vec<_>>>()?;
            let (search, whole) =
                (runs.iter().map(|r| r.search), runs.iter().map(|r| r.process.seconds));
            Ok([search.sum(), whole.sum()].map(|total: f64| total / hard.len() as f64))
        })?;
        row("hard boards, all cores, mean search", ms(search), yardsticks(search));
        row("hard boards, all cores, whole process", ms(whole), yardsticks(whole));
    }

    let cold = set.first(COLD_SAMPLE);
    let mean = |solve: &dyn Fn(&Set) -> Result<f64>| {
        args.median(|| {
            Ok([cold.singles().map(|one| solve(&one)).sum::<Result<f64>>()? / cold.len() as f64])
        })
    };
    let [ours] =
        mean(&|one| taquin.clear().and_then(|()| Ok(taquin.solve(one, None)?.process.seconds)))?;
    let theirs = peer.map(|peer| mean(&|one| peer.solve(one))).transpose()?;
    let ratio = theirs
        .map_or("-".into(), |[theirs]| format!("{:.1}× slidy ({})", theirs / ours, ms(theirs)));
    row(&format!("a process and an empty cache for each of {}", cold.len()), ms(ours), ratio);
    let figures = format!("{build:.2} s, {peak:.0} MB peak, {disk:.0} MB on disk");
    row("building the tables, all cores", figures, yardsticks(build));
    Ok(())
}
