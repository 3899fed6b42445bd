//! What a batch of searches adds up to. Its memory does not grow with the batch.

use std::collections::BTreeMap;

use taquin::study::SearchResult;

use super::{Combination, Comparison};

/// A plot has dots for this many boards. More would only cover each other.
const MAX_DOTS: usize = 5_000;

#[derive(Clone, Copy, Default)]
pub struct Mean {
    sum: f64,
    count: usize,
}

/// The means of some results.
#[derive(Default)]
pub struct Means {
    pub count: usize,
    /// Whether any of their solutions may not be shortest.
    pub is_unproven: bool,
    pub length: Mean,
    pub expanded: Mean,
    pub generated: Mean,
    pub frontier: Mean,
    pub branching_factor: Mean,
    pub milliseconds: Mean,
}

/// The results of one combination on the solvable boards.
pub struct Series {
    pub combination: Combination,
    pub finished: Means,
    pub unfinished: usize,
    /// For the first boards: the shortest length that any search found, and the nodes that this one
    /// generated. So a board's dots share a column.
    pub dots: Vec<(usize, f64)>,
    /// The same for all boards, by length.
    pub generated: BTreeMap<usize, Mean>,
}

pub struct Totals {
    pub boards: usize,
    pub solvable: usize,
    pub series: Vec<Series>,
}

impl Mean {
    fn add(&mut self, value: Option<f64>) {
        self.sum += value.unwrap_or_default();
        self.count += usize::from(value.is_some());
    }

    pub fn get(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }
}

impl Means {
    pub fn of(result: &SearchResult) -> Self {
        let mut means = Self::default();
        means.add(result);
        means
    }

    fn add(&mut self, result: &SearchResult) {
        self.count += 1;
        self.is_unproven |= result.moves.is_some() && !result.is_shortest;
        self.length.add(result.length().map(|length| length as f64));
        self.expanded.add(Some(result.expanded as f64));
        self.generated.add(Some(result.generated as f64));
        self.frontier.add(Some(result.frontier as f64));
        self.branching_factor.add(result.branching_factor());
        self.milliseconds.add(Some(result.time.as_secs_f64() * 1e3));
    }
}

impl Totals {
    pub fn new(combinations: &[Combination]) -> Self {
        let series = |&combination: &Combination| {
            let (finished, unfinished, dots, generated) = Default::default();
            Series { combination, finished, unfinished, dots, generated }
        };
        Self { boards: 0, solvable: 0, series: combinations.iter().map(series).collect() }
    }

    pub fn add(&mut self, comparison: &Comparison) {
        self.boards += 1;
        if comparison.iter().any(|(_, result)| !result.solvable) {
            return;
        }
        self.solvable += 1;
        let shortest = comparison.iter().filter_map(|(_, result)| result.length()).min();
        for (series, (_, result)) in self.series.iter_mut().zip(comparison) {
            if result.limit.is_some() {
                series.unfinished += 1;
                continue;
            }
            series.finished.add(result);
            if let Some(length @ 1..) = shortest {
                let generated = result.generated as f64;
                series.generated.entry(length).or_default().add(Some(generated));
                if self.solvable <= MAX_DOTS {
                    series.dots.push((length, generated));
                }
            }
        }
    }
}
