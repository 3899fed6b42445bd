/** Where a cell lies in the order of solving. */
import { place } from '../engine/boards';
import type { Board } from '../engine/library';

/** How many rows and columns lie before a cell, counted from the corner where a player begins. */
export function depthOf(goal: Board, cell: number): { x: number; y: number } {
  const [{ x, y }, gap] = [place(goal, cell), place(goal, goal.cells.indexOf(0))];
  // That corner is the one farthest from the gap's home.
  const depth = (at: number, gapAt: number, last: number): number =>
    2 * gapAt >= last ? at : last - at;
  return { x: depth(x, gap.x, goal.columns - 1), y: depth(y, gap.y, goal.rows - 1) };
}
