/** The library's table of distances from the goal. */
import { boardsAt } from '../engine/library';
import { type Cells, COLUMNS, fromNumber } from './cells';

/** The boards at each distance, up to `last` or until there are no more. */
export function distanceLayers(rows: number, last = Infinity): Cells[][] {
  const layers: Cells[][] = [];
  while (layers.length <= last) {
    const boards = boardsAt(rows, COLUMNS, layers.length);
    if (boards.length === 0) break;
    layers.push(Array.from(boards, (digits) => fromNumber(digits, rows)));
  }
  return layers;
}
