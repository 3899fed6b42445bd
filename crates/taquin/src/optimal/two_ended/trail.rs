//! Remembers the way to each open node, so that a node can be freed as soon as it is expanded.

use super::expand::NodeIndex;
use super::node::Node;
use crate::board::Move;

/// The slides that led to the nodes of a search. Each step is 4 × the index of the step before it +
/// its direction. Step 0 stands for the root, and a node's label is the index of its last step.
pub(super) struct Trail(Vec<u32>);

impl Trail {
    pub(super) fn new() -> Self {
        Self(vec![0])
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Adds the last step of a node that has its parent's label.
    #[inline]
    pub(super) fn extend(&mut self, node: &mut Node) {
        self.0.push(4 * node.label + u32::from(node.direction));
        node.label = self.0.len() as u32 - 1;
    }

    pub(super) fn path(&self, label: u32) -> Vec<Move> {
        let labels = std::iter::successors(Some(label), |&label| Some(self.0[label as usize] / 4));
        let steps = labels.take_while(|&label| label != 0).map(|label| self.0[label as usize]);
        let mut path = Vec::from_iter(steps.map(|step| Move::ALL[step as usize % 4]));
        path.reverse();
        path
    }

    /// Drops the steps that lead to none of the `open` nodes, and labels those anew.
    pub(super) fn collect_garbage(&mut self, nodes: &mut [Node], open: &[NodeIndex]) {
        let old = std::mem::replace(self, Self::new()).0;
        let (mut new_labels, mut unmoved) = (vec![0; old.len()], Vec::new());
        for &index in open {
            let node = &mut nodes[index as usize];
            let mut label = node.label as usize;
            while label != 0 && new_labels[label] == 0 {
                unmoved.push(label);
                label = old[label] as usize / 4;
            }
            while let Some(label) = unmoved.pop() {
                new_labels[label] = self.0.len() as u32;
                self.0.push(4 * new_labels[old[label] as usize / 4] + old[label] % 4);
            }
            node.label = new_labels[node.label as usize];
        }
    }
}
