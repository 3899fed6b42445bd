/** The state of a search after some of its steps, read from its trace. */
import { isDepthFirst } from './scene';
import type { Node, Trace } from './trace';

export interface Snapshot {
  expanded: number;
  generated: number;
  isOver: boolean;
  /** The node that the step expanded. */
  current?: Node;
  /** The limit of the iteration, for a depth-first search. */
  threshold?: number;
  /** The tree so far, without duplicates. A depth-first search has only that of its iteration. */
  tree: Node[];
  /** The frontier, next node first. For a depth-first search it is the path, deepest node first. */
  held: Node[];
  /** The nodes from the root to the current one, or at the end those of the solution. */
  path: Node[];
}

function ancestry(node: Node | undefined): Node[] {
  const path = [];
  for (; node; node = node.parent) path.push(node);
  return path;
}

/** Sorts the waiting nodes as the library's queue would give them out. */
function inTurn(waiting: Node[], { settings, nodes }: Trace, step: number): Node[] {
  const byEstimate = (a: Node, b: Node): number => (a.h ?? 0) - (b.h ?? 0) || b.index - a.index;
  if (settings.algorithm === 'greedy') return waiting.sort(byEstimate);
  if (settings.algorithm === 'astar') return waiting.sort((a, b) => a.f - b.f || byEstimate(a, b));
  const side = nodes.find((node) => node.expandedAt === step + 1)?.root;
  return waiting.sort((a, b) => Number(b.root === side) - Number(a.root === side));
}

export function snapshot(trace: Trace, wantedStep: number): Snapshot {
  const step = Math.min(wantedStep, trace.steps);
  const isOver = step === trace.steps;
  const known = trace.nodes.filter((node) => node.generatedAt <= step);
  const roots = known.filter((node) => !node.parent);
  const current = known.find((node) => node.expandedAt === step);
  const isSolved = isOver && trace.length !== undefined;
  const path = isSolved ? known.filter((node) => node.isOnSolution) : ancestry(current).reverse();
  const common = { expanded: step, generated: known.length - roots.length, isOver, current, path };

  if (isDepthFirst(trace.settings)) {
    const root = roots.at(-1);
    const tree = known.filter((node) => node.root === root);
    const held = path.length > 0 ? path.toReversed() : roots;
    return { ...common, threshold: root?.threshold, tree, held };
  }
  const tree = known.filter((node) => !node.isDuplicate);
  const waiting = tree.filter((node) => node.expandedAt > step && node.replacedAt > step);
  // The breadth-first searches stop on generating the last board, and never queue it.
  const isQueued = (node: Node): boolean =>
    !isSolved || node.h !== undefined || node !== known.at(-1);
  return { ...common, tree, held: inTurn(waiting.filter(isQueued), trace, step) };
}
