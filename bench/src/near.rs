//! Near-shortest solutions. Each board has a process of its own, all cores and an empty cache.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;
use taquin::Size;

use crate::boards::Set;
use crate::contestants::Taquin;

/// The time limits of the plot, in seconds.
const TIMES: [f64; 4] = [0.03, 0.125, 0.5, 2.0];

/// Each side, and how many boards to draw.
const SETS: [(usize, usize); 6] = [(5, 12), (6, 10), (7, 10), (10, 8), (20, 5), (100, 3)];

/// The slides of a light scramble, and how many such boards of each size.
const LIGHT: (usize, usize) = (50, 40);

struct Outcome {
    mean: f64,
    lengths: Vec<usize>,
    proven: usize,
    /// By the wall clock, in rising order.
    seconds: Vec<f64>,
}

fn solve(taquin: &Taquin, set: &Set, limit: f64) -> Result<Outcome> {
    let (mut lengths, mut proven, mut seconds) = (Vec::new(), 0, Vec::new());
    for one in set.singles() {
        taquin.clear()?;
        let run = taquin.run(&one, &[format!("--time-limit={limit}")])?;
        lengths.extend(run.lengths);
        proven += run.proven;
        seconds.push(run.process.seconds);
    }
    seconds.sort_by(f64::total_cmp);
    let mean = lengths.iter().sum::<usize>() as f64 / set.len() as f64;
    Ok(Outcome { mean, lengths, proven, seconds })
}

/// Sets the lengths beside those in a file, which need not be shortest.
pub fn compare(mut set: Set, limit: f64) -> Result<()> {
    let theirs = set.take_lengths()?;
    let Outcome { mean, lengths, proven, seconds } = solve(&Taquin::compile()?, &set, limit)?;
    let reference = theirs.iter().sum::<usize>() as f64 / set.len() as f64;
    let count =
        |order| lengths.iter().zip(&theirs).filter(|(a, b)| a.cmp(b) as i8 == order).count();
    println!(
        "{} boards, {limit} s (slowest {:.2} s): mean {mean:.2} against {reference:.2} ({:+.2}%); \
         {} shorter, {} equal, {} longer; {proven} proven",
        set.len(),
        seconds[seconds.len() - 1],
        100.0 * (mean / reference - 1.0),
        count(-1),
        count(0),
        count(1),
    );
    Ok(())
}

/// Length against time on uniform boards, and the time to prove light scrambles.
pub fn survey(seed: u64, plot: Option<&Path>) -> Result<()> {
    let (taquin, mut curves) = (Taquin::compile()?, Vec::new());
    let heads: String = TIMES.iter().map(|time| format!(" {time} s |")).collect();
    println!("| size | boards |{heads} slowest at 2 s |\n|---|---|---|---|---|---|---|");
    for (side, count) in SETS {
        let set = Set::uniform(Size::new(side, side)?, count, seed)?;
        let outcomes =
            TIMES.iter().map(|&time| solve(&taquin, &set, time)).collect::<Result<Vec<_>>>()?;
        let ratios: Vec<f64> = outcomes.iter().map(|run| run.mean / set.mean_manhattan()).collect();
        let cell = |(run, ratio): (&Outcome, &f64)| format!(" {:.0} ({ratio:.2}) |", run.mean);
        let cells: String = outcomes.iter().zip(&ratios).map(cell).collect();
        println!(
            "| {side}×{side} | {count} |{cells} {:.2} s |",
            outcomes[TIMES.len() - 1].seconds[count - 1]
        );
        curves.push((side, ratios));
    }
    plot.map(|path| draw(path, &curves)).transpose()?;

    println!("\n| {} random slides on | proven | median | slowest |\n|---|---|---|---|", LIGHT.0);
    for (side, _) in SETS {
        let set = Set::walks(Size::new(side, side)?, LIGHT, seed)?;
        let Outcome { proven, seconds, .. } = solve(&taquin, &set, 2.0)?;
        let [median, slowest] = [LIGHT.1 / 2, LIGHT.1 - 1].map(|rank| 1e3 * seconds[rank]);
        println!("| {side}×{side} | {proven} of {} | {median:.0} ms | {slowest:.0} ms |", LIGHT.1);
    }
    Ok(())
}

/// The small boards lie too close together to share a scale with the large ones.
fn draw(path: &Path, curves: &[(usize, Vec<f64>)]) -> Result<()> {
    const INKS: [RGBColor; 3] =
        [RGBColor(0, 114, 178), RGBColor(213, 94, 0), RGBColor(0, 140, 100)];
    let page = SVGBackend::new(path, (820, 340)).into_drawing_area();
    page.fill(&WHITE)?;
    for (panel, curves) in page.split_evenly((1, 2)).iter().zip(curves.chunks(3)) {
        let ratios = || curves.iter().flat_map(|(_, ratios)| ratios).copied();
        let (low, high) = (ratios().fold(f64::MAX, f64::min), ratios().fold(0.0, f64::max));
        let margin = (high - low) / 10.0;
        let mut chart = ChartBuilder::on(panel)
            .margin(14)
            .x_label_area_size(44)
            .y_label_area_size(62)
            .build_cartesian_2d((0.02..3.0).log_scale(), low - margin..high + margin)?;
        let mut mesh = chart.configure_mesh();
        mesh.x_desc("time limit, seconds").y_desc("length ÷ Manhattan distance").y_labels(6);
        mesh.label_style(("sans-serif", 16)).light_line_style(TRANSPARENT).draw()?;
        for ((side, ratios), ink) in curves.iter().zip(INKS) {
            let line = LineSeries::new(
                TIMES.into_iter().zip(ratios.clone()),
                ink.filled().stroke_width(2),
            );
            let key = move |(x, y)| PathElement::new([(x, y), (x + 18, y)], ink.stroke_width(2));
            chart.draw_series(line.point_size(3))?.label(format!("{side}×{side}")).legend(key);
        }
        let mut legend = chart.configure_series_labels();
        legend.position(SeriesLabelPosition::UpperRight).label_font(("sans-serif", 16));
        legend.draw()?;
    }
    Ok(page.present()?)
}
