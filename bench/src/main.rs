//! Times the `taquin` command beside slidy-cli or another build of itself, and checks the answers. See
//! `docs/benchmarks.md`.

mod boards;
mod builds;
mod contestants;
mod method;
mod multi;
mod near;
mod process;
mod proofs;
mod shortest;
mod survey;
mod textbook;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Parser, Subcommand};
use taquin::Size;

use boards::Set;
use builds::Builds;
use contestants::{SAMPLE, Slidy, Taquin};

/// Times the taquin command beside slidy-cli or another build of itself, and checks the answers
#[derive(Parser)]
struct Args {
    /// 4x4 boards, one a line, each with an optional tab and known length [default: uniform ones]
    boards: Option<PathBuf>,
    /// Hard boards in the same form, to solve one at a time on all cores
    #[arg(long, global = true)]
    hard: Option<PathBuf>,
    #[command(subcommand)]
    other: Option<Other>,
    /// The seed of generated boards
    #[arg(long, global = true, default_value_t = 2026)]
    seed: u64,
    /// The peer's program (slidy-cli 0.5.0). Without it there are no ratios to it
    #[arg(long, global = true, default_value = "slidy")]
    peer: PathBuf,
    /// The taquin command to measure [default: a release build of this checkout]
    #[arg(long, global = true, value_name = "PATH")]
    taquin: Option<PathBuf>,
    /// Another taquin command, to run by turns with the first. Its figures follow in brackets, each with
    /// the first's divided by it
    #[arg(long, global = true, value_name = "PATH")]
    baseline: Option<PathBuf>,
    /// Each figure is the median of this many runs [default: 3, or 1 for near, light, survey and prove]
    #[arg(long, global = true)]
    runs: Option<NonZeroUsize>,
    /// Use only this many boards of each set, for a quick look
    #[arg(long, global = true)]
    count: Option<NonZeroUsize>,
}

/// What to measure instead of shortest 4x4 solutions
#[derive(Subcommand)]
enum Other {
    /// Shortest solutions of 100 uniform boards in multi-tile moves
    Multi,
    /// The textbook IDA* on a file's 4x4 boards, beside a loop that is written for that one job
    Textbook { file: PathBuf },
    /// The human method
    Method,
    /// Near-shortest solutions of a file's boards, beside its lengths
    Near {
        file: PathBuf,
        /// The time limit
        seconds: f64,
    },
    /// Proofs of lightly scrambled large boards
    Light,
    /// Near-shortest solutions of generated boards, by metric, size and time
    Survey {
        /// An SVG file to draw them in
        plot: Option<PathBuf>,
    },
    /// Proofs of a file's boards, of any sizes
    Prove {
        file: PathBuf,
        /// Their numbers, from 1 [default: all]
        numbers: Vec<usize>,
        /// Begin no board after this many seconds
        #[arg(long, default_value_t = 3600.0)]
        budget: f64,
    },
}

fn main() -> Result<()> {
    let args = Args::parse();
    if let Some(Other::Textbook { file }) = &args.other {
        return textbook::report(file);
    }
    let runs = |default| args.runs.map_or(default, NonZeroUsize::get);
    let is_slow = matches!(
        args.other,
        Some(Other::Near { .. } | Other::Light | Other::Survey { .. } | Other::Prove { .. })
    );
    let builds = &Builds::new(
        args.taquin.map_or_else(Taquin::compile, Taquin::at)?,
        args.baseline.map(Taquin::at).transpose()?,
        runs(if is_slow { 1 } else { 3 }),
    );
    let peer = || Slidy::find(&args.peer, runs(3));

    let most = args.count.map_or(usize::MAX, NonZeroUsize::get);
    let read = |path: &Path| Set::read(path).map(|set| set.first(most));
    let uniform = |count: usize| Set::uniform(Size::new(4, 4)?, count.min(most), args.seed);
    let boards = || args.boards.as_deref().map_or_else(|| uniform(500), read);
    let hard = args.hard.as_deref().map(read).transpose()?;

    match args.other {
        None => shortest::report(builds, boards()?, hard, peer()),
        Some(Other::Multi) => multi::report(builds, uniform(SAMPLE)?, hard, peer()),
        Some(Other::Textbook { .. }) => unreachable!("it needs no command"),
        Some(Other::Method) => method::report(builds, args.seed, most),
        Some(Other::Near { file, seconds }) => near::compare(builds, read(&file)?, seconds),
        Some(Other::Light) => near::light(builds, args.seed, most),
        Some(Other::Survey { plot }) => survey::report(builds, args.seed, most, plot.as_deref()),
        Some(Other::Prove { file, mut numbers, budget }) => {
            let set = Set::read(&file)?;
            if numbers.is_empty() {
                numbers.extend(1..=set.len());
            }
            numbers.truncate(most);
            let yardstick = peer().map(|peer| peer.yardstick(&boards()?)).transpose()?;
            yardstick.inspect(|seconds| println!("yardstick: {:.1} ms", seconds * 1e3));
            proofs::report(builds, &set, &numbers, budget, yardstick)
        }
    }
}
