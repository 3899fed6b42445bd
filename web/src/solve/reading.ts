/** Takes pasted or typed text into the editor. */
import { fitting } from '../engine/boards';
import { type Grid, readGrid, readPuzzle } from '../engine/library';
import { ANY } from '../engine/puzzles';
import type { Entry } from './entry';

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/**
 * Fills the editor, and returns the start and whether a goal came with it. Where the text is not
 * a puzzle it throws, but first fills in any cells that it can, since only the goal may be lacking.
 */
export function readInto(entry: Entry, text: string): { start: Grid; hasGoal: boolean } {
  const { rows, columns } = entry.start.peek();
  try {
    // The chosen goal may be unfinished, or left from another puzzle. Its own card reports that.
    const { puzzle, has_own_goal: hasGoal } =
      attempt(() => readPuzzle(text, entry.goalText(), rows, columns)) ??
      readPuzzle(text, 'last', rows, columns);
    const start = fitting(puzzle.start);
    if (hasGoal) entry.fillPuzzle(puzzle);
    else entry.fill(start);
    return { start, hasGoal };
  } catch (error) {
    const start = attempt(() => fitting(readGrid(text, rows, columns)));
    if (start && !start.cells.includes(ANY)) entry.fill(start);
    throw error;
  }
}
