//! `taquin census`

use clap::Args;
use indicatif::HumanCount;
use serde_json::json;
use taquin::{CensusError, Limit, Metric, Options, Size, Solver};

use crate::args::{Counting, Effort, Format, Output};
use crate::console::Console;
use crate::json::write_about;
use crate::status::{Failure, Outcome, Status};
use crate::text::{length, unit};

#[derive(Args)]
pub struct Census {
    /// The size, rows first: up to 12 cells
    #[arg(long, value_name = "RxC")]
    size: Size,
    /// Print the boards themselves, nearest first
    #[arg(long)]
    list: bool,
    /// With --list, only the boards that need exactly this many slides
    #[arg(long, value_name = "D", requires = "list")]
    distance: Option<usize>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    counting: Counting,
    #[command(flatten)]
    output: Output,
}

impl Census {
    pub fn run(&self, solver: &Solver, console: &Console) -> Outcome {
        let options = self.effort.plain_options(self.size, console)?.metric(self.counting.metric());
        if self.list {
            return self.list(&options, solver, console);
        }
        let counts = solver.census(self.size, &options)?;
        let rows = counts.iter().enumerate();
        let lines: Vec<String> = match self.output.format {
            Format::Text if console.is_terminal() => {
                let columns = crossterm::terminal::size().map_or(80, |(columns, _)| columns);
                histogram(self.size, self.counting.metric(), &counts, columns.clamp(30, 100) - 20)
            }
            Format::Json => {
                rows.map(|(d, n)| json!({ "distance": d, "count": n }).to_string()).collect()
            }
            _ => rows.map(|(distance, count)| format!("{distance}\t{count}")).collect(),
        };
        console.print(lines.join("\n"))?;
        Ok(Status::Done)
    }

    fn list(&self, options: &Options, solver: &Solver, console: &Console) -> Outcome {
        if self.counting.metric() != Metric::Single {
            return Err(Failure::invalid("--list counts slides, and not multi-tile moves"));
        }
        let distances = self.distance.map_or(0..=usize::MAX, |only| only..=only);
        for distance in distances.take_while(|_| !console.stop().is_stopped()) {
            let boards = solver.boards_at(self.size, distance, options)?;
            if boards.len() == 0 {
                break;
            }
            let mut boards = boards.take_while(|_| !console.stop().is_stopped());
            console.stream(|out| {
                boards.try_for_each(|board| match self.output.format {
                    Format::Json => write_about(&board, json!({ "distance": distance }), out),
                    Format::Text | Format::Length => writeln!(out, "{board}"),
                })
            })?;
        }
        Ok(Status::Done)
    }
}

impl From<CensusError> for Failure {
    fn from(error: CensusError) -> Self {
        match error {
            CensusError::Limit(Limit::Memory) => {
                Self::limit(format_args!("{error} (12 cells need --memory 300M)"))
            }
            CensusError::Limit(_) => Self::limit(error),
            _ => Self::invalid(error),
        }
    }
}

fn histogram(size: Size, metric: Metric, counts: &[u64], width: u16) -> Vec<String> {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let (total, most) = (counts.iter().sum::<u64>(), counts.iter().copied().max().unwrap_or(1));
    let mut lines = vec![format!("{:>5}s {:>11}", unit(metric), "boards")];
    for (distance, &count) in counts.iter().enumerate() {
        let eighths = (count * 8 * u64::from(width)).div_ceil(most) as usize;
        let bar = "█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
        lines.push(format!("{distance:6} {:>11} {bar}", HumanCount(count).to_string()));
    }
    let mean =
        counts.iter().zip(0..).map(|(count, d)| count * d).sum::<u64>() as f64 / total as f64;
    let most = length(counts.len() - 1, metric);
    lines.push(format!(
        "\nSolvable {size} boards: {}. At most {most}, and {mean:.1} on average.",
        HumanCount(total)
    ));
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn bars_are_to_scale() {
        let lines = super::histogram(
            "2x2".parse().unwrap(),
            Default::default(),
            &[1, 2, 2, 2, 2, 2, 1],
            56,
        );
        assert_eq!(lines[1], format!("     0           1 {}", "█".repeat(28)));
        assert_eq!(lines[2], format!("     1           2 {}", "█".repeat(56)));
        assert_eq!(lines[8], "\nSolvable 2x2 boards: 12. At most 6 slides, and 3.0 on average.");
    }
}
