//! The cost of searches against the length of their solutions.

use plotters::prelude::*;

use super::totals::{Series, Totals};
use crate::text::rounded;

/// In pixels: the whole picture, and the part of its width that the key takes.
const SIZE: (u32, u32) = (960, 540);
const KEY_WIDTH: u32 = 230;

/// In pixels: where the key begins, and the height of its lines.
const KEY_TOP: i32 = 34;
const KEY_LINE: i32 = 22;

/// Okabe and Ito's colours, which stay apart for colour-blind readers. Later lines are dashed.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

/// A dot for each search that finished, and a line through the mean at each length.
pub fn svg(totals: &Totals) -> Result<String, DrawingAreaErrorKind<std::io::Error>> {
    let dots = || totals.series.iter().flat_map(|one| one.dots.iter().copied().chain(means(one)));
    let shortest = dots().map(|(length, _)| length).min().unwrap_or(1);
    let longest = dots().map(|(length, _)| length).max().unwrap_or(1);
    let most = dots().map(|(_, generated)| generated).fold(10.0, f64::max);

    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        page.fill(&WHITE)?;
        let (area, key) = page.split_horizontally(SIZE.0 - KEY_WIDTH);
        let mut chart = ChartBuilder::on(&area)
            .margin(20)
            .x_label_area_size(50)
            .y_label_area_size(70)
            .build_cartesian_2d(shortest - 1..longest + 1, (1.0..2.0 * most).log_scale())?;
        chart
            .configure_mesh()
            .light_line_style(WHITE)
            .label_style(("sans-serif", 17))
            .y_label_formatter(&|&generated| rounded(generated))
            .x_desc("Length of the shortest solution found for the board, in slides")
            .y_desc("Boards generated")
            .draw()?;
        let mut y = KEY_TOP;
        for (index, series @ &Series { combination, unfinished, .. }) in
            totals.series.iter().enumerate()
        {
            let (colour, is_dashed) = (COLOURS[index % COLOURS.len()], index >= COLOURS.len());
            let (line, means) = (colour.stroke_width(2), means(series));
            let dash_space = if is_dashed { 5 } else { 0 };
            chart.draw_series(
                series.dots.iter().map(|&dot| Circle::new(dot, 3, colour.mix(0.5).filled())),
            )?;
            match is_dashed {
                true => chart.draw_series(DashedLineSeries::new(means, 8, dash_space, line))?,
                false => chart.draw_series(LineSeries::new(means, line))?,
            };
            key.draw(&plotters::element::DashedPathElement::new(
                [(0, y), (24, y)],
                8,
                dash_space,
                line,
            ))?;
            key.draw(&Text::new(combination.name(), (32, y - 6), ("sans-serif", 17)))?;
            y += KEY_LINE;
            if unfinished > 0 {
                let note = format!("{unfinished} unfinished, not shown");
                key.draw(&Text::new(note, (32, y - 10), ("sans-serif", 14)))?;
                y += KEY_LINE;
            }
        }
        page.present()?;
    }
    Ok(svg)
}

fn means(series: &Series) -> impl Iterator<Item = (usize, f64)> + Clone {
    series.generated.iter().filter_map(|(&length, mean)| Some((length, mean.get()?)))
}
