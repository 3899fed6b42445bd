//! Length against size and time limit, in both metrics, beside the human method. A cliff shows as a
//! figure that is out of line with its neighbours. Each board has a process of its own, all cores and
//! an empty cache.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;
use taquin::{Metric, Size};

use crate::boards::Set;
use crate::builds::{Builds, Figure, maximum, mean, summarise};

/// The time limits, in seconds.
const TIMES: [f64; 4] = [0.03, 0.125, 0.5, 2.0];

/// Rows, columns, and how many uniform boards to draw. The search changes after 4×4 and after 10×10.
const SETS: [(usize, usize, usize); 11] = [
    (4, 4, 8),
    (5, 5, 8),
    (6, 6, 8),
    (7, 7, 4),
    (10, 10, 4),
    (11, 11, 2),
    (20, 20, 2),
    (4, 50, 1),
    (40, 40, 1),
    (100, 100, 1),
    (256, 256, 1),
];

/// The sides of the boards in the plot.
const PLOTTED: [usize; 6] = [5, 7, 10, 20, 40, 100];

/// It draws at most `most` boards for each row.
pub fn report(builds: &Builds, seed: u64, most: usize, plot: Option<&Path>) -> Result<()> {
    let mut curves = Vec::new();
    let heads: String = TIMES.iter().map(|time| format!(" {time} s |")).collect();
    for metric in [Metric::Single, Metric::Multi] {
        println!(
            "\n| {metric} | boards | method |{heads} most over a limit |\n|---|---|---|---|---|---|---|---|"
        );
        for (rows, columns, count) in SETS {
            let set =
                Set::uniform(Size::new(rows, columns)?, count.min(most), seed)?.counted_in(metric);
            let manhattan = set.mean_manhattan();
            let ratio = |length: Figure| {
                length.show(|length| {
                    if length.is_nan() {
                        "none".into()
                    } else {
                        format!("{:.2}", length / manhattan)
                    }
                })
            };
            let [by_method, _] = solve(builds, &set, "--mode=human")?;
            let (mut cells, mut ratios, mut overrun) = (String::new(), Vec::new(), 0_f64);
            for time in TIMES {
                let [length, slowest] = solve(builds, &set, &format!("--time-limit={time}"))?;
                cells += &format!(" {} |", ratio(length));
                ratios.push(length.ours / manhattan);
                overrun = overrun.max(slowest.ours - time);
            }
            println!(
                "| {rows}×{columns} | {} | {} |{cells} {overrun:.2} s |",
                set.len(),
                ratio(by_method)
            );
            if metric == Metric::Single && PLOTTED.contains(&rows) {
                curves.push((rows, ratios));
            }
        }
    }
    plot.map_or(Ok(()), |path| draw(path, &curves))
}

/// The mean length, which is NaN if any board got no solution, and the seconds of the slowest process.
fn solve(builds: &Builds, set: &Set, option: &str) -> Result<[Figure; 2]> {
    let boards = builds.measure_each(set.singles(), |taquin, one| {
        taquin.clear()?;
        taquin.best_length(one, option)
    })?;
    let ([length, _], [_, slowest]) = (summarise(&boards, mean), summarise(&boards, maximum));
    Ok([length, slowest])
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
                TIMES.into_iter().zip(ratios.clone()).filter(|(_, ratio)| ratio.is_finite()),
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
