/** One run of a search in the library, with every node that it generated. */
import { trace } from '../engine/library';
import { boardOf, type Cells, fromNumber } from './cells';
import { isDepthFirst, type Settings } from './scene';

/** Every search on 2×3 ends sooner. With more, drawing a step of a tree would lag on a phone. */
export const NODE_LIMIT = 30_000;

/** The lengths of the two kinds of record in `bindings/wasm/src/study.rs`. */
const [TOTALS, FIELDS] = [5, 8];

export interface Node {
  /** Its place in the order of generation. */
  index: number;
  cells: Cells;
  parent?: Node;
  /** The start, or the goal where the search also goes backwards. Each iteration has its own. */
  root: Node;
  g: number;
  h?: number;
  /** What A* and IDA* go by. */
  f: number;
  /** The step from which it is shown. */
  generatedAt: number;
  /** The step that expands it, or infinity. */
  expandedAt: number;
  /** The step that finds a shorter way to its board, or infinity. */
  replacedAt: number;
  /** For the root of an iteration, the limit on depth or on f. */
  threshold?: number;
  isDuplicate: boolean;
  isOnSolution: boolean;
}

export interface Trace {
  settings: Settings;
  isSolvable: boolean;
  /** The slides of the solution, unless the node limit came first. */
  length?: number;
  isShortest: boolean;
  /** One step is one expansion. */
  steps: number;
  generated: number;
  nodes: Node[];
}

export function runSearch(start: Cells, settings: Settings): Trace {
  const [board, weight] = [boardOf(start), Number(settings.weight)];
  const numbers = trace(board, settings.algorithm, settings.heuristic, weight, NODE_LIMIT);
  const record = (from: number, length: number): (number | undefined)[] =>
    Array.from(numbers.subarray(from, from + length), (value) => (value < 0 ? undefined : value));

  const nodes: Node[] = [];
  const newest = new Map<Cells, Node>();
  let expansions = 0;
  for (let at = TOTALS; at < numbers.length; at += FIELDS) {
    const [digits = 0, parentIndex = -1, g = 0, h, expansion, threshold, duplicate, onSolution] =
      record(at, FIELDS);
    const parent = nodes[parentIndex];
    const node = {
      index: nodes.length,
      cells: fromNumber(digits, board.rows),
      parent,
      g,
      h,
      f: g + weight * (h ?? 0),
      generatedAt: parent?.expandedAt ?? 0,
      expandedAt: expansion ?? Infinity,
      replacedAt: Infinity,
      threshold,
      isDuplicate: duplicate === 1,
      isOnSolution: onSolution === 1,
    } as Node;
    node.root = parent?.root ?? node;
    if (isDepthFirst(settings)) {
      // These searches generate a node only when they come back to its parent. A later root waits
      // for its own expansion, so that the iteration before it is seen complete.
      node.generatedAt = parent || node.index === 0 ? expansions : expansions + 1;
      expansions = expansion ?? expansions;
    } else if (settings.algorithm === 'astar' && !node.isDuplicate) {
      const older = newest.get(node.cells);
      if (older) older.replacedAt = node.generatedAt;
      newest.set(node.cells, node);
    }
    nodes.push(node);
  }
  const [solvable, length, shortest, steps = 0, generated = 0] = record(0, TOTALS);
  const [isSolvable, isShortest] = [solvable === 1, shortest === 1];
  return { settings, isSolvable, length, isShortest, steps, generated, nodes };
}
