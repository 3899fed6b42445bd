/** What the page needs to know of a puzzle, which may have labels, walls and an open goal. */
import { goalName, GOALS } from './boards';
import type { Board, Grid, Puzzle } from './library';
import { makePuzzle } from './reading';

export const [GAP, WALL, ANY] = ['0', '=', '?'];

/** The goals that the Solve view offers. A game has only the first few. */
export const PUZZLE_GOALS = {
  ...GOALS,
  own: 'Tile n on cell n',
  'first-row': 'Top row only',
  fringe: 'Top row and left column',
} as const;

export function isTile(cell: string | undefined): cell is string {
  return cell !== undefined && ![GAP, WALL, ANY].includes(cell);
}

/** A cell in words. */
export function cellName(cell: string): string {
  return cell === GAP ? 'gap' : cell === WALL ? 'wall' : cell === ANY ? 'any' : cell;
}

export function gridOf({ rows, columns, cells }: Board): Grid {
  return { rows, columns, cells: cells.map(String) };
}

/** Slash rows. */
export function writeGrid({ rows, columns, cells }: Grid): string {
  const row = (_: unknown, y: number): string =>
    cells.slice(y * columns, (y + 1) * columns).join(' ');
  return Array.from({ length: rows }, row).join('/');
}

export function puzzleOf(board: Board, goal: Board): Puzzle {
  const labels = board.cells.map((_, tile) => String(tile));
  return { start: gridOf(board), goal: gridOf(goal), board, labels, plain_goal: goal };
}

/** The two boards, if the puzzle is the usual one with tiles numbered from 1. */
export function plainBoards(puzzle: Puzzle): { board: Board; goal: Board } | undefined {
  const { board, plain_goal: goal, labels } = puzzle;
  return goal && labels.every((label, tile) => label === String(tile))
    ? { board, goal }
    : undefined;
}

/** The name of the puzzle's goal, if it has one. */
export function puzzleGoalName(puzzle: Puzzle): string | undefined {
  const [{ start, goal }, plain] = [puzzle, plainBoards(puzzle)];
  if (plain) return goalName(plain.goal);
  return Object.keys(PUZZLE_GOALS).find((name) => {
    try {
      return writeGrid(makePuzzle(start, name).goal) === writeGrid(goal);
    } catch {
      return false;
    }
  });
}

/** The puzzle's goal in a few words, for the middle of a sentence. */
export function goalWords(puzzle: Puzzle): string {
  return namedGoalWords(puzzleGoalName(puzzle));
}

export function namedGoalWords(name = ''): string {
  const words: Partial<Record<string, string>> = PUZZLE_GOALS;
  return words[name]?.toLowerCase() ?? 'your own';
}

/** The cells of one of the puzzle's boards, by their labels. */
export function labelledGrid({ labels }: Puzzle, board: Board): Grid {
  return { ...gridOf(board), cells: board.cells.map((tile) => labels[tile] ?? GAP) };
}

/** The same tiles and goal, from another start. */
export function withStart({ goal }: Puzzle, start: Grid): Puzzle {
  return makePuzzle(start, writeGrid(goal));
}
