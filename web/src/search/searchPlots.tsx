/** A search at one step, drawn on the graph of all boards or as a tree of its own. */
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Cells, GOALS } from './cells';
import { graph } from './graph';
import { type Layer, Plot, type Point } from './Plot';
import { isDepthFirst } from './scene';
import type { Snapshot } from './snapshot';
import type { Node, Trace } from './trace';
import { layOutTree } from './treeLayout';

interface Props {
  trace: Trace;
  now: Snapshot;
}

function layersOf(trace: Trace, now: Snapshot, point: (node: Node) => Point): Layer[] {
  const lines = (nodes: Node[]): [Point, Point][] =>
    nodes.flatMap((node) => (node.parent ? [[point(node.parent), point(node)]] : []));
  const expanded = now.tree.filter((node) => node.expandedAt <= now.expanded);
  const waiting = isDepthFirst(trace.settings)
    ? now.tree.filter((node) => node.expandedAt > now.expanded)
    : now.held;
  const isSolved = now.isOver && trace.length !== undefined;
  const route = lines(now.path);
  // In a tree, the board where two sides meet has a place on each of them.
  const [first, second] = now.path.filter(
    (node) => isSolved && node.cells === now.path.at(-1)?.cells,
  );
  if (first && second) route.push([point(first), point(second)]);
  return [
    { kind: 'frontier', dots: waiting.map(point), lines: lines(waiting) },
    { kind: 'expanded', dots: expanded.map(point), lines: lines(expanded) },
    { kind: isSolved ? 'solution' : 'path', dots: now.path.map(point), lines: route },
    { kind: 'current', dots: now.current && !isSolved ? [point(now.current)] : [] },
  ];
}

export function GraphPlot(
  props: Props & { start: Cells; onPick: (start: Cells) => void },
): JSX.Element {
  const { trace, now, start, onPick } = props;
  return (
    <Plot
      {...graph.frame}
      description="The 360 boards, in rows by their distance from the goal"
      layers={[graph.backdrop, ...layersOf(trace, now, (node) => graph.point(node.cells))]}
      labels={[
        ['goal', graph.point(GOALS.graph)],
        ['start', start === GOALS.graph ? undefined : graph.points.get(start)],
      ]}
      boards={graph.points}
      onPick={onPick}
    />
  );
}

export function TreePlot({ trace, now }: Props): JSX.Element {
  const { point, depth, leavesOf } = useMemo(() => layOutTree(trace), [trace]);
  const root = now.tree[0];
  const goal = now.tree.find((node) => node.cells === GOALS.tree && node !== root);
  return (
    <Plot
      description="The search tree, in rows by the slides from the start"
      lastRow={depth}
      across={root ? leavesOf(root) : 1}
      layers={layersOf(trace, now, point)}
      labels={[
        ['start', root && point(root)],
        ['goal', goal && point(goal)],
      ]}
    />
  );
}
