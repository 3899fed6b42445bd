/** What the page needs to know of a board in order to draw and describe it. */
import { type Board, canProve } from './library';
import { readGoal } from './reading';
import { listed } from './words';

export type Size = Pick<Board, 'rows' | 'columns'>;

export const SIDES = [2, 3, 4, 5, 6, 7, 8, 9, 10];

/** The library's names for goals, and their words on the page. */
export const GOALS = {
  last: 'Gap last',
  first: 'Gap first',
  snail: 'Snail',
  snake: 'Snake',
} as const;

export const WAYS: Record<string, { word: string; arrow: string; x: number; y: number }> = {
  U: { word: 'up', arrow: '↑', x: 0, y: -1 },
  D: { word: 'down', arrow: '↓', x: 0, y: 1 },
  L: { word: 'left', arrow: '←', x: -1, y: 0 },
  R: { word: 'right', arrow: '→', x: 1, y: 0 },
};

export function sizeName({ rows, columns }: Size): string {
  return `${rows}×${columns}`;
}

/** Whether shortest solutions take only moments. */
export function isSmall({ rows, columns }: Size): boolean {
  return canProve(rows, columns);
}

/** Returns the board, or throws where the page has no room for it. */
export function fitting<T extends Size>(board: T): T {
  if (SIDES.includes(board.rows) && SIDES.includes(board.columns)) return board;
  throw new Error(
    `this board is ${sizeName(board)}, and the page shows 2×2 to 10×10. The taquin command takes any size`,
  );
}

export function goalOf({ rows, columns }: Size, text = 'last'): Board {
  return readGoal(text, rows, columns);
}

export function goalName(goal: Board): string | undefined {
  return Object.keys(GOALS).find((name) => isSame(goalOf(goal, name), goal));
}

export function isSame(a: Board, b: Board): boolean {
  return a.columns === b.columns && a.cells.join() === b.cells.join();
}

export function place({ columns }: Size, cell: number): { x: number; y: number } {
  return { x: cell % columns, y: Math.floor(cell / columns) };
}

export function placeName(size: Size, cell: number): string {
  const { x, y } = place(size, cell);
  return `row ${y + 1}, column ${x + 1}`;
}

/** The board with two tiles lifted out and exchanged. */
export function swapped(board: Board, [a, b]: [number, number]): Board {
  return { ...board, cells: board.cells.map((tile) => (tile === a ? b : tile === b ? a : tile)) };
}

/** The list with the items at two indexes exchanged. */
export function exchanged<T>(items: T[], a: number, b: number): T[] {
  return items.with(a, items[b] as T).with(b, items[a] as T);
}

export interface Run {
  /** The letter of the way that it goes. */
  move: string;
  tiles: number[];
}

/** The tiles from a cell to the gap, if the two are in line. */
export function runFrom(board: Board, cell: number): Run | undefined {
  const [from, gap] = [place(board, cell), place(board, board.cells.indexOf(0))];
  const [x, y] = [Math.sign(gap.x - from.x), Math.sign(gap.y - from.y)];
  const move = Object.keys(WAYS).find((letter) => WAYS[letter]?.x === x && WAYS[letter].y === y);
  const length = Math.abs(gap.x - from.x + gap.y - from.y);
  const tiles = Array.from(
    { length },
    (_, n) => board.cells[cell + n * (x + y * board.columns)] ?? 0,
  );
  return move ? { move, tiles } : undefined;
}

/** What moved between two boards that differ by one push, such as "7 and 8 left". */
export function pushName(before: Board, after: Board): string {
  const run = runFrom(before, after.cells.indexOf(0));
  return run ? `${listed(run.tiles)} ${WAYS[run.move]?.word}` : '';
}
