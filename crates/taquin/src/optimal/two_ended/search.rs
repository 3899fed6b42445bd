//! One end's search, as the IDA* driver sees it.

use std::collections::VecDeque;

use super::bounds::{Bounds, Share};
use super::expand::{BATCH, Expander, NodeIndex};
use super::heuristic::{AHEAD, HeuristicPair};
use super::node::Node;
use super::trail::Trail;
use crate::board::Move;
use crate::optimal::ida::{Kernel, Meter, Outcome, Search, SearchTree};

/// The top of the tree is searched breadth first, until this many nodes wait. Threads share those,
/// a few to a work unit.
const FRONTIER_NODES: usize = if cfg!(test) { 12 } else { 256 };
const UNIT_NODES: usize = 4;

/// A trail is cleared of finished paths once it has grown by this many steps. Tests clear it often.
const SPARE_STEPS: usize = if cfg!(test) { 50 } else { 8_000 };

/// Nodes that wait to be expanded, with the ways to them.
struct OpenNodes<'a> {
    expander: Expander<'a>,
    trail: Trail,
    children: Vec<NodeIndex>,
}

impl<'a> OpenNodes<'a> {
    fn new(pair: &'a HeuristicPair, search: &'a Search, bounds: Bounds) -> Self {
        let expander = Expander::new(pair, search, bounds);
        Self { expander, trail: Trail::new(), children: Vec::new() }
    }

    /// Works as [`Kernel::expand`] does, on some `parents`. Their children that are to be expanded
    /// in turn are left in `self.children`.
    fn expand(&mut self, parents: &[NodeIndex], found: &mut Vec<Vec<Move>>) -> Option<usize> {
        self.children.clear();
        let generated = self.expander.expand(parents, &mut self.children);
        let (nodes, mut has_goal) = (&mut self.expander.nodes[..], false);
        let is_goal = |node: &Node| node.h_values[AHEAD] == 0;
        for &child in &self.children {
            self.trail.extend(&mut nodes[child as usize]);
            has_goal |= is_goal(&nodes[child as usize]);
        }
        if has_goal {
            for goal in self.children.extract_if(.., |&mut child| is_goal(&nodes[child as usize])) {
                found.push(self.trail.path(nodes[goal as usize].label));
                self.expander.free.push(goal);
            }
        }
        (!parents.is_empty()).then_some(generated)
    }
}

impl HeuristicPair<'_> {
    /// Searches a share of an iteration, below a board that is `depth` slides from its end. That is
    /// less than the share's middle.
    pub(crate) fn search(&self, search: &Search, share: Share, depth: usize) -> Outcome {
        let (root, bounds) = (
            self.root(search.homes, search.pruning_state),
            Bounds::new(search, Some(share), depth),
        );
        let estimate = root.h_values[AHEAD];
        search.run(
            Top { pair: self, search, bounds, frontier: vec![(root, Vec::new())] },
            estimate as usize,
        )
    }
}

/// The top of the tree.
struct Top<'a> {
    pair: &'a HeuristicPair<'a>,
    search: &'a Search<'a>,
    bounds: Bounds,
    /// The nodes that it leaves to the work units, with the slides that lead to them.
    frontier: Vec<(Node, Vec<Move>)>,
}

impl SearchTree for Top<'_> {
    const THRESHOLD_STEP: usize = 2;

    fn begin_iteration(&mut self, _: usize, meter: &mut Meter) -> usize {
        let mut open = OpenNodes::new(self.pair, self.search, self.bounds);
        let mut queue = VecDeque::from([open.expander.insert(self.frontier[0].0)]);
        meter.run(|found| {
            let count = if queue.len() < FRONTIER_NODES { queue.len().min(BATCH) } else { 0 };
            let generated = open.expand(&Vec::from_iter(queue.drain(..count)), found);
            queue.extend(&open.children);
            generated
        });
        let nodes = queue.into_iter().map(|index| open.expander.nodes[index as usize]);
        self.frontier = nodes.map(|node| (node, open.trail.path(node.label))).collect();
        self.frontier.len().div_ceil(UNIT_NODES)
    }

    fn kernel(&self, _: usize) -> impl Kernel {
        let open = OpenNodes::new(self.pair, self.search, self.bounds);
        DepthFirst { top: self, open, stack: Vec::new(), max_steps: SPARE_STEPS }
    }
}

/// One thread's search below the nodes of a work unit. Its stack stays sorted by depth, with at
/// most a batch's children at each, so it needs little memory.
struct DepthFirst<'a> {
    top: &'a Top<'a>,
    open: OpenNodes<'a>,
    stack: Vec<NodeIndex>,
    /// How long the trail may grow before it is cleared.
    max_steps: usize,
}

impl Kernel for DepthFirst<'_> {
    fn start(&mut self, unit: usize) {
        for (node, path) in self.top.frontier.iter().skip(unit * UNIT_NODES).take(UNIT_NODES) {
            let mut root = Node { label: 0, ..*node };
            for &slide in path {
                root.direction = slide as u8;
                self.open.trail.extend(&mut root);
            }
            self.stack.push(self.open.expander.insert(root));
        }
    }

    fn expand(&mut self, found: &mut Vec<Vec<Move>>) -> Option<usize> {
        let Self { open, stack, max_steps, .. } = self;
        if open.trail.len() > *max_steps {
            open.trail.collect_garbage(&mut open.expander.nodes, stack);
            *max_steps = open.trail.len() + SPARE_STEPS;
        }
        let rest = stack.len().saturating_sub(BATCH);
        let generated = open.expand(&stack[rest..], found);
        stack.truncate(rest);
        stack.extend(&open.children);
        generated
    }
}
