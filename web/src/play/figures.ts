/** The figures that speed solvers go by. */
import { place, sizeName } from '../engine/boards';
import { type Board, replay } from '../engine/library';
import type { PlayedBoard, Recording } from '../storage/recordings';

/** An average leaves out this share of the games at each end, rounded up, as speed solvers reckon it. */
const TRIMMED_SHARE = 1 / 20;

/** Multi-tile moves: slides in one direction that follow each other count as one. */
export function countPushes(moves: string): number {
  return moves.match(/U+|D+|L+|R+/g)?.length ?? 0;
}

export function tilesPerSecond(slides: number, milliseconds: number): number | undefined {
  return milliseconds > 0 ? (1000 * slides) / milliseconds : undefined;
}

export function writeRate(rate: number | undefined): string {
  return rate?.toFixed(1) ?? '–';
}

/** The trimmed mean of the last `count` figures, if there are that many and all are known. */
export function average(figures: (number | undefined)[], count: number): number | undefined {
  const latest = figures.slice(-count).filter((figure) => figure !== undefined);
  if (latest.length < count) return undefined;
  const trimmed = Math.ceil(count * TRIMMED_SHARE);
  const middle = latest.sort((a, b) => a - b).slice(trimmed, -trimmed);
  return middle.reduce((sum, figure) => sum + figure) / middle.length;
}

/** How many rows and columns lie before a cell, counted from the corner where a player begins. */
export function depthOf(goal: Board, cell: number): { x: number; y: number } {
  const [{ x, y }, gap] = [place(goal, cell), place(goal, goal.cells.indexOf(0))];
  // That corner is the one farthest from the gap's home.
  const depth = (at: number, gapAt: number, last: number): number =>
    2 * gapAt >= last ? at : last - at;
  return { x: depth(x, gap.x, goal.columns - 1), y: depth(y, gap.y, goal.rows - 1) };
}

export interface TimeSplit {
  name: string;
  moves: string;
  milliseconds: number;
}

/** A part of a board, and how many slides had been made when it was first complete. */
type Milestone = { name: string; end: number };

/** The last two rows are solved together, and so make one split. */
function rowMilestones({ start, goal, moves }: PlayedBoard): Milestone[] {
  const milestones: Milestone[] = [];
  const depths = goal.cells.map((_, cell) => depthOf(goal, cell).y);
  let [board, end] = [start, 0];
  for (let depth = 0; depth < goal.rows - 2; depth++) {
    const isPending = (tile: number, cell: number): boolean =>
      (depths[cell] ?? 0) <= depth && tile !== goal.cells[cell];
    while (end < moves.length && board.cells.some(isPending))
      board = replay(board, moves.charAt(end++)).board;
    milestones.push({ name: `Row ${place(goal, depths.indexOf(depth)).y + 1}`, end });
  }
  return [...milestones, { name: goal.rows > 2 ? 'Last two' : 'Both rows', end: moves.length }];
}

/** By row, or for a relay by board. */
export function splitsOf(recording: Recording): TimeSplit[] {
  let before = 0;
  return recording.flatMap((board) => {
    const { start, moves, times } = board;
    const milestones =
      recording.length > 1 ? [{ name: sizeName(start), end: moves.length }] : rowMilestones(board);
    return milestones.map(({ name, end }, index) => {
      const milliseconds = (times[end - 1] ?? before) - before;
      before += milliseconds;
      return { name, moves: moves.slice(milestones[index - 1]?.end ?? 0, end), milliseconds };
    });
  });
}
