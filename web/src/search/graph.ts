/** The 360 boards of the 2×3 tray that can reach the goal, with a row for each distance. */
import { distanceLayers } from './layers';
import { type Cells, exchanged, neighbours } from './cells';
import type { Layer, Point } from './Plot';

/** More passes than this no longer make the edges visibly shorter. */
const SWEEPS = 12;

/** A row's width grows as this power of its count, so that the short rows spread out too. */
const SPREAD = 0.7;

export interface Graph {
  /** By distance. */
  layers: Cells[][];
  points: Map<Cells, Point>;
  distances: Map<Cells, number>;
  point: (cells: Cells) => Point;
  /** Every board and slide, to go behind the rest. */
  backdrop: Layer;
  /** How a plot is to number its rows and size its dots. */
  frame: { lastRow: number; across: number; isUpward: true };
  /** Each leads from a board to one that is nearer to the goal. */
  edges: [Cells, Cells][];
}

/** Exchanging two tiles turns the graph into that of the other 360 boards, edge for edge. */
export function twinOf(cells: Cells): Cells {
  return exchanged(cells, '4', '5');
}

/** Orders each row by the mean place of its neighbours, which is the barycentre heuristic. */
function layOut(layers: Cells[][], widest: number): Map<Cells, Point> {
  const points = new Map<Cells, Point>();
  function place(layer: Cells[], distance: number): void {
    const width = (layer.length / widest) ** SPREAD;
    const y = 1 - distance / (layers.length - 1);
    for (const [index, cells] of layer.entries())
      points.set(cells, { x: 0.5 + width * ((index + 0.5) / layer.length - 0.5), y });
  }
  function barycentre(cells: Cells): number {
    const places = neighbours(cells).flatMap((other) => points.get(other)?.x ?? []);
    return places.reduce((sum, x) => sum + x, 0) / places.length;
  }
  for (let sweep = 0; sweep < SWEEPS; sweep++)
    layers.forEach((layer, distance) =>
      place(
        layer.sort((a, b) => barycentre(a) - barycentre(b)),
        distance,
      ),
    );
  return points;
}

function build(): Graph {
  const layers = distanceLayers(2);
  const distances = new Map(
    layers.flatMap((layer, distance) => layer.map((cells) => [cells, distance] as const)),
  );
  const edges = [...distances].flatMap(([cells, distance]) =>
    neighbours(cells)
      .filter((other) => distances.get(other) === distance - 1)
      .map((other): [Cells, Cells] => [cells, other]),
  );
  const across = Math.max(...layers.map((layer) => layer.length));
  const points = layOut(layers, across);
  const point = (cells: Cells): Point => points.get(cells) ?? { x: 0, y: 0 };
  const lines = edges.map(([from, to]): [Point, Point] => [point(from), point(to)]);
  const backdrop = { kind: 'unreached', dots: [...points.values()], lines };
  const frame = { lastRow: layers.length - 1, across, isUpward: true } as const;
  return { layers, points, distances, point, backdrop, frame, edges };
}

export const graph = build();
