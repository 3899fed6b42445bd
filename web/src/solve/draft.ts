/** A start or a goal that is being entered, and so may have empty cells. */
import { SIDES, type Size } from '../engine/boards';
import type { Grid } from '../engine/library';
import { ANY, GAP, isTile, WALL } from '../engine/puzzles';

export interface Draft extends Size {
  cells: (string | undefined)[];
}

export function blank({ rows, columns }: Size): Draft {
  return { rows, columns, cells: Array.from({ length: rows * columns }, () => undefined) };
}

/** The draft in stored data, if it is one. The library checks its labels when it is solved. */
export function storedDraft(stored: unknown): Draft | undefined {
  const { rows = 0, columns = 0, cells } = (stored ?? {}) as Partial<Draft>;
  if (!SIDES.includes(rows) || !SIDES.includes(columns) || cells?.length !== rows * columns)
    return undefined;
  // Earlier versions stored numbers.
  const label = (cell: unknown): string | undefined =>
    typeof cell === 'string' || Number.isInteger(cell) ? String(cell) : undefined;
  return { rows, columns, cells: Array.from(cells, label) };
}

export function isSameSize(a: Size, b: Size): boolean {
  return a.rows === b.rows && a.columns === b.columns;
}

export function copiesOf({ cells }: Draft, label: string): number {
  return cells.filter((cell) => cell === label).length;
}

export function hasOnlyNumbers({ cells }: Draft): boolean {
  return cells.every((cell) => !isTile(cell) || /^\d+$/.test(cell));
}

/** A start's cells, once none is in doubt. The last empty one is the gap, or the lowest free number. */
export function completed(draft: Draft): Grid | undefined {
  const { cells } = draft;
  const candidates = hasOnlyNumbers(draft) ? [...cells.keys()].map(String) : [GAP];
  const last = candidates.find((label) => !cells.includes(label));
  const empty = cells.filter((cell) => cell === undefined).length;
  if (empty > (last === undefined ? 0 : 1)) return undefined;
  return { ...draft, cells: cells.map((cell) => cell ?? last ?? GAP) };
}

/** A goal's cells. Any tile may end on an empty one. */
export function leftOpen(goal: Draft): Grid {
  return { ...goal, cells: goal.cells.map((cell) => cell ?? ANY) };
}

/** A goal with the walls of its start, and no others. */
export function withWallsOf(start: Draft, goal: Draft): Draft {
  const cells = goal.cells.map((cell, index) =>
    start.cells[index] === WALL ? WALL : cell === WALL ? undefined : cell,
  );
  return { ...goal, cells };
}

/** A start with the draft's walls and numbered tiles, on which a named goal can be shown. */
export function numberedLike(draft: Draft): Grid {
  let next = 0;
  return { ...draft, cells: draft.cells.map((cell) => (cell === WALL ? WALL : String(next++))) };
}

/** Sets a cell. What was there goes to the cell `from`, if the label has come from one. */
export function withCell(draft: Draft, cell: number, label?: string, from?: number): Draft {
  const cells = draft.cells.map((other, index) => (index === from ? draft.cells[cell] : other));
  cells[cell] = label;
  return { ...draft, cells };
}
