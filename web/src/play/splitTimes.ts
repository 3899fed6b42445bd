/** The time that a recorded game took for each row or board. */
import { place, sizeName } from '../engine/boards';
import { replay } from '../engine/library';
import type { PlayedBoard, Recording } from '../storage/recordings';
import { depthOf } from './depth';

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
