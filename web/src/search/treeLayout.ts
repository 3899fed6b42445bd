/** Where the nodes of a search tree go. Each has the place that it has in the finished tree. */
import type { Point } from './Plot';
import type { Node, Trace } from './trace';

export interface TreeLayout {
  point: (node: Node) => Point;
  /** The slides from the top of the picture to the bottom. */
  depth: number;
  /** How many leaves share the width below a node. */
  leavesOf: (node: Node) => number;
}

/** Each node gets a share of its parent's width, in proportion to the leaves below it. */
export function layOutTree({ nodes, length, settings }: Trace): TreeLayout {
  const kept = nodes.filter((node) => !node.isDuplicate);
  const leaves = new Map<Node, number>();
  const leavesOf = (node: Node): number => leaves.get(node) ?? 1;
  for (const node of kept.toReversed())
    if (node.parent) leaves.set(node.parent, (leaves.get(node.parent) ?? 0) + leavesOf(node));

  const [middles, nextFree] = [new Map<Node, number>(), new Map<Node | undefined, number>()];
  for (const node of kept) {
    const [left, width] = [nextFree.get(node.parent) ?? 0, leavesOf(node) / leavesOf(node.root)];
    middles.set(node, left + width / 2);
    nextFree.set(node, left);
    if (node.parent) nextFree.set(node.parent, left + width);
  }

  // The tree from the goal grows up from the bottom.
  const goal = settings.algorithm === 'bidirectional' ? nodes[1] : undefined;
  const deepest = kept.reduce((most, node) => Math.max(most, node.g), 0);
  const depth = Math.max(1, goal ? (length ?? 2 * deepest + 1) : deepest);
  return {
    depth,
    leavesOf,
    point: (node) => ({
      x: middles.get(node) ?? 0,
      y: node.root === goal ? 1 - node.g / depth : node.g / depth,
    }),
  };
}
