//! Beam search from both ends: breadth-first search that keeps only the most promising nodes of
//! each layer. It ends when neither side has a node that could lead to a shorter solution.

use super::graph::{BATCH, Graph, Open};
use super::heuristic::Heuristic;
use super::maze::{GOAL, Maze, START};
use crate::limits::{Limit, MemoryBudget, SearchBudget};
use crate::variant::room::Room;

/// A node is promising if it is near the other end, and also if it is far from its own, which shows
/// that few of its slides were wasted. These weights gave the shortest solutions on generated mazes.
const NEARNESS_WEIGHT: i32 = 4;
const PROGRESS_WEIGHT: i32 = 1;

/// The weight of the strain in `chains`. The light one gives shorter solutions as a rule, and the
/// heavy one gets through more of the long corridors that have defeated it.
pub(super) const LIGHT_STRAIN: i32 = 6;
pub(super) const HEAVY_STRAIN: i32 = 30;

/// Goes on from the first layer of each side. It gives up once it has expanded `max_nodes`.
pub(super) fn search(
    graph: &mut Graph,
    mut layers: [Vec<Open>; 2],
    (width, max_nodes): (usize, usize),
    strain_weight: i32,
    budget: SearchBudget,
) -> Result<(), Limit> {
    let mut next = Vec::new();
    while layers.iter().any(|layer| !layer.is_empty()) && graph.expanded() < max_nodes {
        for side in [START, GOAL] {
            let layer = &mut layers[side];
            if layer.len() > width {
                // An h-value that is a maximum is blind to most tiles, so the sum counts as well.
                let distance = |open: &Open, end: usize| i32::from(open.h[end] + open.sums[end]);
                let score = |open: &Open| {
                    strain_weight * i32::from(open.strain)
                        + NEARNESS_WEIGHT * distance(open, 1 - side)
                        - PROGRESS_WEIGHT * distance(open, side)
                };
                layer.select_nth_unstable_by_key(width, score);
                layer.truncate(width);
            }
            for batch in layer.chunks(BATCH) {
                budget.check(graph.generated)?;
                graph.reserve(batch.len())?;
                graph.expand(side, batch, |open| next.push(open));
            }
            layer.clear();
            std::mem::swap(layer, &mut next);
        }
    }
    Ok(())
}

/// A narrow beam for one part of a puzzle.
#[derive(Clone, Copy)]
pub(super) struct QuickBeam<'a> {
    pub(super) width: usize,
    /// The most tiles in a pattern.
    pub(super) tiles: usize,
    pub(super) strain_weight: i32,
    pub(super) memory: &'a MemoryBudget,
    pub(super) budget: SearchBudget<'a>,
}

impl<'a> QuickBeam<'a> {
    /// With PDBs of two tiles, which take a few milliseconds.
    pub(super) fn new(width: usize, memory: &'a MemoryBudget, budget: SearchBudget<'a>) -> Self {
        Self { width, tiles: 2, strain_weight: LIGHT_STRAIN, memory, budget }
    }

    /// A path of fewer than `slides`, if it finds one. It adds the nodes that it generates to `nodes`.
    pub(super) fn shorter(
        &self,
        room: &Room,
        gap_ends: &[usize],
        slides: usize,
        nodes: &mut u64,
    ) -> Result<Option<Vec<usize>>, Limit> {
        self.budget.check(*nodes)?;
        let maze = &Maze::new(room, gap_ends);
        let heuristic = |end| Heuristic::new(maze, end, self.tiles, self.budget);
        let heuristics = &[heuristic(START)?, heuristic(GOAL)?];
        let expected = self.width * slides.min(maze.typical_length());
        let (mut graph, layers) = Graph::new(maze, heuristics, slides, expected, self.memory)?;
        let result =
            search(&mut graph, layers, (self.width, 3 * expected), self.strain_weight, self.budget);
        *nodes += graph.generated;
        result.map(|()| graph.path)
    }
}
