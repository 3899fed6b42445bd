//! Times the `taquin` command beside slidy-cli, and checks every answer. See `docs/benchmarks.md`.

mod boards;
mod contestants;
mod method;
mod multi;
mod near;
mod process;
mod proofs;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, Subcommand};
use taquin::{Metric, Size};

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
    #[command(subcommand)]
    other: Option<Other>,
    /// The seed of generated boards
    #[arg(long, default_value_t = 2026)]
    seed: u64,
    /// The peer's program (slidy-cli 0.5.0). Without it there are no ratios
    #[arg(long, default_value = "slidy")]
    peer: PathBuf,
    /// Each figure is the median of this many runs
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
}

/// What to measure instead of shortest 4x4 solutions
#[derive(Subcommand)]
enum Other {
    /// Shortest solutions of 100 uniform boards in multi-tile moves
    Multi,
    /// The human method
    Method,
    /// Near-shortest solutions of a file's boards, beside its lengths
    Near {
        file: PathBuf,
        /// The time limit
        seconds: f64,
    },
    /// Near-shortest solutions of generated boards, by size and time
    Survey {
        /// An SVG file to draw them in
        plot: Option<PathBuf>,
    },
    /// Proofs of a file's 5x5 boards
    Prove {
        file: PathBuf,
        /// Their numbers, from 1
        #[arg(required = true)]
        numbers: Vec<usize>,
        /// Begin no board after this many seconds
        #[arg(long, default_value_t = 3600.0)]
        budget: f64,
    },
}

/// The peer, and the cold starts, get only this many of the boards.
const SAMPLE: usize = 100;
const COLD_SAMPLE: usize = 30;

impl Args {
    fn yardstick(&self, peer: Option<&Slidy>, set: &Set) -> Result<Option<f64>> {
        let measure =
            |peer: &Slidy| Ok(self.median(|| Ok([peer.mean_search(&set.first(SAMPLE))?]))?[0]);
        peer.map(measure).transpose()
    }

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
    let small = || match &args.boards {
        Some(path) => Set::read(path),
        None => Set::uniform(Size::new(4, 4)?, 500, args.seed),
    };
    match &args.other {
        None => shortest(&args, small()?),
        Some(Other::Multi) => {
            let hard = args.hard.as_deref().map(Set::read).transpose()?;
            multi::report(
                Set::uniform(Size::new(4, 4)?, SAMPLE, args.seed)?,
                hard,
                Slidy::find(&args.peer),
            )
        }
        Some(Other::Method) => method::report(args.seed),
        Some(Other::Near { file, seconds }) => near::compare(Set::read(file)?, *seconds),
        Some(Other::Survey { plot }) => near::survey(args.seed, plot.as_deref()),
        Some(Other::Prove { file, numbers, budget }) => {
            let yardstick = args.yardstick(Slidy::find(&args.peer).as_ref(), &small()?)?;
            yardstick.inspect(|seconds| println!("yardstick: {:.1} ms", seconds * 1e3));
            proofs::report(&Set::read(file)?, numbers, *budget, yardstick)
        }
    }
}

fn shortest(args: &Args, mut set: Set) -> Result<()> {
    let (taquin, peer) = (Taquin::compile()?, Slidy::find(&args.peer));

    let [build, peak] = args.median(|| {
        taquin
            .build_tables(Size::new(4, 4)?, Metric::Single)
            .map(|run| [run.seconds, run.megabytes])
    })?;
    let disk = taquin.cache_megabytes()?;
    set.learn_lengths(&taquin.solve(&set, None)?.lengths);

    let sample = set.first(SAMPLE);
    let yardstick = args.yardstick(peer.as_ref(), &set)?;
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
