//! The linear assignment problem. The labels of a board are a permutation, so its cells are read
//! together: one that is hard to make out takes the label that no other wants.

use pathfinding::kuhn_munkres::kuhn_munkres_min;
use pathfinding::matrix::Matrix;

/// The solver takes integers, so costs are rounded to one part in this many.
const STEPS_PER_UNIT: f32 = 65_536.0;

/// The cheapest way to give each cell a label of its own.
pub(crate) struct Assignment {
    /// The label that each cell is given.
    pub labels: Vec<usize>,
    costs: Matrix<i64>,
}

impl Assignment {
    /// There are as many labels as cells. `cost` takes a cell and a label, and must be finite.
    pub fn new(count: usize, cost: impl Fn(usize, usize) -> f32) -> Self {
        let rounded = |(cell, label)| (cost(cell, label) * STEPS_PER_UNIT) as i64;
        let costs = Matrix::from_fn(count, count, rounded);
        Self { labels: kuhn_munkres_min(&costs).1, costs }
    }

    /// What a cell pays for its label.
    pub fn cost_of(&self, cell: usize) -> f32 {
        self.costs[(cell, self.labels[cell])] as f32 / STEPS_PER_UNIT
    }

    pub fn total(&self) -> f32 {
        (0..self.labels.len()).map(|cell| self.cost_of(cell)).sum()
    }

    /// For each cell, how much more the cheapest assignment costs in which it has a label that
    /// `differs` from its own. It is infinite if there is no such label.
    pub fn margins(&self, differs: impl Fn(usize, usize) -> bool) -> Vec<f32> {
        // Any other assignment passes labels round in cycles. An edge from one cell to another costs
        // what the first pays extra for the label of the second, and Floyd-Warshall finds the
        // cheapest way to close each cycle.
        let count = self.labels.len();
        let extra = |(cell, other): (usize, usize)| {
            self.costs[(cell, self.labels[other])] - self.costs[(cell, self.labels[cell])]
        };
        let mut cheapest = Matrix::from_fn(count, count, extra);
        for (via, from, to) in itertools::iproduct!(0..count, 0..count, 0..count) {
            let detour = cheapest[(from, via)] + cheapest[(via, to)];
            cheapest[(from, to)] = cheapest[(from, to)].min(detour);
        }
        let margin = |cell: usize| {
            (0..count)
                .filter(|&other| differs(self.labels[cell], self.labels[other]))
                .map(|other| extra((cell, other)) + cheapest[(other, cell)])
                .min()
                .map_or(f32::INFINITY, |steps| steps as f32 / STEPS_PER_UNIT)
        };
        (0..count).map(margin).collect()
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn totals_and_margins_are_those_of_trying_every_permutation() {
        for seed in 1..40 {
            let count = 2 + seed % 5;
            let cost =
                |cell: usize, label: usize| ((cell * 7 + label * 3 + seed).pow(3) % 23) as f32;
            let total =
                |labels: &[usize]| (0..count).map(|cell| cost(cell, labels[cell])).sum::<f32>();
            let cheapest = |is_allowed: &dyn Fn(&[usize]) -> bool| {
                let allowed = (0..count).permutations(count).filter(|labels| is_allowed(labels));
                allowed.map(|labels| total(&labels)).fold(f32::INFINITY, f32::min)
            };
            let best = Assignment::new(count, cost);
            assert_eq!(best.total(), cheapest(&|_| true));
            let differs = |a: usize, b: usize| a / 2 != b / 2;
            for (cell, margin) in best.margins(differs).into_iter().enumerate() {
                let other = cheapest(&|labels| differs(labels[cell], best.labels[cell]));
                assert_eq!(margin, other - best.total());
            }
        }
    }
}
