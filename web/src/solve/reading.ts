/** Takes pasted or typed text into the editor. */
import { fitting, SIDES, type Size } from '../engine/boards';
import { type Grid } from '../engine/library';
import { ANY } from '../engine/puzzles';
import { factsOf, NotLoaded, readGrid, readPuzzle } from '../engine/reading';
import type { Entry } from './entry';

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof NotLoaded) throw error;
    return undefined;
  }
}

/** The chosen goal may be unfinished, or left from another puzzle. Its own card reports that. */
function readForChosenGoal(
  entry: Entry,
  text: string,
  { rows, columns }: Size,
): ReturnType<typeof readPuzzle> | undefined {
  return attempt(() => readPuzzle(text, entry.goalText(), rows, columns));
}

/**
 * Fills the editor, and returns the start and whether a goal came with it. Where the text is not
 * a puzzle it throws, but first fills in any cells that it can, since only the goal may be lacking.
 * A flat list takes `size` where that fits.
 */
export function readInto(
  entry: Entry,
  text: string,
  size: Size,
): { start: Grid; hasGoal: boolean } {
  const { rows, columns } = size;
  try {
    const { puzzle, has_own_goal: hasGoal } =
      readForChosenGoal(entry, text, size) ?? readPuzzle(text, 'last', rows, columns);
    const start = fitting(puzzle.start);
    if (hasGoal) entry.fillPuzzle(puzzle);
    else entry.fill(start);
    return { start, hasGoal };
  } catch (error) {
    if (error instanceof NotLoaded) throw error;
    const start = attempt(() => fitting(readGrid(text, rows, columns)));
    if (start && !start.cells.includes(ANY)) entry.fill(start);
    throw error;
  }
}

/** The sizes that the page can show, of those that the text behind an error could have. */
export function sizesOffered(error: unknown): Size[] {
  return (factsOf(error)?.sizes ?? [])
    .filter((sides) => sides.every((side) => SIDES.includes(side)))
    .map(([rows, columns]) => ({ rows, columns }));
}
