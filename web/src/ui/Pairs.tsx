/** The pairs that are out of order, drawn over a tray. */
import type { JSX } from 'preact';
import { place } from '../engine/boards';
import type { Board } from '../engine/library';

export type Pair = [number, number];

/** By tile: how many of the pairs it begins. Together they are the count. */
export function badgesOf(pairs: Pair[]): Map<number, number> {
  const badges = new Map<number, number>();
  for (const [tile] of pairs) badges.set(tile, (badges.get(tile) ?? 0) + 1);
  return badges;
}

export function Pairs({ board, pairs }: { board: Board; pairs: Pair[] }): JSX.Element {
  const arc = (pair: Pair): string => {
    const [a, b] = [
      place(board, board.cells.indexOf(pair[0])),
      place(board, board.cells.indexOf(pair[1])),
    ];
    // Below the numbers, and bowed so that arcs along one line stay apart.
    const bend = `${(a.x + b.x) / 2 + (b.y - a.y) / 4} ${(a.y + b.y) / 2 + Math.min(0.3, Math.abs(b.x - a.x) / 6)}`;
    return `M${a.x} ${a.y}v.001Q${bend} ${b.x} ${b.y}`;
  };
  return (
    <svg class="pairs" viewBox={`-0.5 -0.78 ${board.columns} ${board.rows}`} aria-hidden="true">
      <marker id="dot" viewBox="-1 -1 2 2" markerWidth="3" markerHeight="3">
        <circle r="1" />
      </marker>
      {pairs.map((pair) => (
        <path key={pair.join()} d={arc(pair)} marker-start="url(#dot)" marker-end="url(#dot)" />
      ))}
    </svg>
  );
}
