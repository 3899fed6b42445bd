/** Random boards that are worth timing. */
import { exchanged, goalOf, place, type Size, WAYS } from '../engine/boards';
import { type Board, freshSeed, Game, scramble } from '../engine/library';

/** The clock starts after the first push, so a board this near the goal would set a record by luck. */
const MOST_TRIVIAL_PUSHES = 3;

/** Every board that one push leads to. */
function afterOnePush(board: Board): Board[] {
  const { rows, columns } = board;
  return Object.values(WAYS).flatMap((way) => {
    const boards: Board[] = [];
    let { cells } = board;
    for (;;) {
      const gap = cells.indexOf(0);
      const [x, y] = [place(board, gap).x + way.x, place(board, gap).y + way.y];
      if (x < 0 || y < 0 || x >= columns || y >= rows) return boards;
      cells = exchanged(cells, gap, y * columns + x);
      boards.push({ rows, columns, cells });
    }
  });
}

/** A depth-limited search. One push brings home at most the tiles of one line. */
function isWithin(pushes: number, board: Board, goal: Board): boolean {
  const misplaced = board.cells.filter(
    (tile, cell) => tile > 0 && tile !== goal.cells[cell],
  ).length;
  if (misplaced > pushes * (Math.max(board.rows, board.columns) - 1)) return false;
  return misplaced === 0 || afterOnePush(board).some((next) => isWithin(pushes - 1, next, goal));
}

export function isTrivial(board: Board, goal: Board): boolean {
  return isWithin(MOST_TRIVIAL_PUSHES, board, goal);
}

/** A game on a board drawn uniformly from those that are solvable and not trivial. */
export function deal(size: Size): Game {
  const goal = goalOf(size);
  for (;;) {
    const board = scramble(size.rows, size.columns, freshSeed());
    if (!isTrivial(board, goal)) return new Game(board, goal);
  }
}
