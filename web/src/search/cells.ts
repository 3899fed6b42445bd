/** Boards as strings of digits, such as `413205`, which serve as keys. */
import type { Board } from '../engine/library';

export type Cells = string;

/** The view has two trays, 2×3 and 3×3. */
export const COLUMNS = 3;

export const GOALS = { graph: '123450', tree: '123456780' };

export function cellsOf(board: Board): Cells {
  return board.cells.join('');
}

export function boardOf(cells: Cells): Board {
  return { rows: cells.length / COLUMNS, columns: COLUMNS, cells: Array.from(cells, Number) };
}

/** Reads a board as the library sends it, which is a number without its leading zero. */
export function fromNumber(digits: number, rows: number): Cells {
  return String(digits).padStart(rows * COLUMNS, '0');
}

/** `4 1 3/2 0 5`, or the same with another separator. */
export function written(cells: Cells, separator = ' '): string {
  return (cells.match(/.../g) ?? []).map((row) => [...row].join(separator)).join('/');
}

export function exchanged(cells: Cells, a: string, b: string): Cells {
  return Array.from(cells, (tile) => (tile === a ? b : tile === b ? a : tile)).join('');
}

/** The boards that are one slide away. */
export function neighbours(cells: Cells): Cells[] {
  const gap = cells.indexOf('0');
  const beside = [gap - COLUMNS, gap + COLUMNS];
  if (gap % COLUMNS > 0) beside.push(gap - 1);
  if (gap % COLUMNS < COLUMNS - 1) beside.push(gap + 1);
  return beside.flatMap((cell) => cells[cell] ?? []).map((tile) => exchanged(cells, '0', tile));
}
