//! Estimates the size of an iteration by stratified sampling, in milliseconds where the search
//! would take hours.
//!
//! It goes down the tree a level at a time, with a weight for each node that says how many real
//! nodes it stands for. The children of a level fall into *strata* by their b-values. Of each
//! stratum only some are kept, which share the weight of all. So the estimate is unbiased, and the
//! rare nodes with low b-values, which have huge subtrees, are not missed.

use super::bounds::{Bounds, b_value};
use super::expand::{BATCH, Expander, NodeIndex};
use super::heuristic::{AHEAD, HeuristicPair};
use super::node::Node;
use crate::board::Random;
use crate::optimal::ida::Search;
use crate::platform::LANES;

struct Sampled {
    index: NodeIndex,
    weight: f64,
    b_value: i32,
    /// The sum of the h-values ahead in all partitions. A stratum is sorted by it, so that evenly
    /// spaced nodes are a fair choice of the promising ones and the others.
    h_sum: u32,
}

impl Sampled {
    fn new(index: NodeIndex, node: &Node, weight: f64) -> Self {
        let lanes = node.pattern_values.0[..LANES / 2].iter();
        let h_sum = lanes.flat_map(|lane| lane.to_le_bytes()).map(u32::from).sum();
        Self { index, weight, b_value: b_value(node.depth, node.h_values), h_sum }
    }
}

impl HeuristicPair<'_> {
    /// Estimates a one-ended iteration: for each b-value, how many children the nodes with that
    /// value have. It keeps `width` nodes of each stratum, and breaks off if the search's poll says
    /// so.
    pub(crate) fn sample(&self, search: &Search, width: usize) -> Vec<f64> {
        let (threshold, mut random) = (*search.thresholds.start(), Random::new(width as u64));
        let root = self.root(search.homes, search.pruning_state);
        let mut expander = Expander::new(self, search, Bounds::new(search, None, 0));
        let mut generated = vec![0.0; 2 * threshold + 1];
        let mut level = vec![Sampled::new(expander.insert(root), &root, 1.0)];
        level.retain(|_| root.h_values[AHEAD] as usize <= threshold);
        for _ in (0..threshold).take_while(|_| (search.poll)(threshold, 0)) {
            // 1. Count the level's children. Each will inherit its parent's place as its label.
            for (place, parent) in level.iter().enumerate() {
                expander.nodes[parent.index as usize].label = place as u32;
                let slides = expander.slides(&expander.nodes[parent.index as usize]);
                generated[parent.b_value as usize] +=
                    parent.weight * f64::from(slides.count_ones());
            }

            // 2. Generate them, as the next level.
            let mut children = Vec::new();
            for batch in Vec::from_iter(level.iter().map(|parent| parent.index)).chunks(BATCH) {
                expander.expand(batch, &mut children);
            }
            let with_weight = |index: NodeIndex| {
                let node = &expander.nodes[index as usize];
                Sampled::new(index, node, level[node.label as usize].weight)
            };
            level = children.into_iter().map(with_weight).collect();

            // 3. Keep some of each stratum.
            level.sort_unstable_by_key(|node| (node.b_value, node.h_sum));
            for stratum in level.chunk_by_mut(|a, b| a.b_value == b.b_value) {
                resample(stratum, width, &mut random);
            }
            expander
                .free
                .extend(level.extract_if(.., |node| node.weight == 0.0).map(|node| node.index));
        }
        generated
    }
}

/// Systematic resampling: lays the weights end to end, and gives them to the nodes under `width`
/// evenly spaced points. Each node's expected weight stays as it was.
fn resample(nodes: &mut [Sampled], width: usize, random: &mut Random) {
    if nodes.len() > width {
        let spacing = nodes.iter().map(|node| node.weight).sum::<f64>() / width as f64;
        let mut offset = random.below(1 << 20) as f64 / f64::from(1 << 20);
        for node in nodes {
            let end = offset + node.weight / spacing;
            (node.weight, offset) = (end.floor() * spacing, end.fract());
        }
    }
}
