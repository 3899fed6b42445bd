/** A random start that can reach a given goal, whatever its walls and labels. */
import { place } from '../engine/boards';
import type { Grid } from '../engine/library';
import { ANY, GAP, WALL } from '../engine/puzzles';
import { completed, type Draft } from './draft';

/** A random walk mixes a board in about the square of its cells, times a slowly growing factor. */
const SLIDES_PER_SQUARED_CELL = 20;

/** The goal with tiles on its open cells: those that the start has over, or else free numbers. */
function closed(goal: Grid, start: Draft): string[] {
  const spare = [...(completed(start)?.cells ?? goal.cells.map((_, number) => String(number)))];
  for (const label of goal.cells) if (spare.includes(label)) spare.splice(spare.indexOf(label), 1);
  return goal.cells.map((label) => (label === ANY ? (spare.shift() ?? GAP) : label));
}

/** Slides at random from the goal, so the way back always exists. */
export function randomStart(goal: Grid, start: Draft): Grid {
  const cells = closed(goal, start);
  const neighbours = cells.map((_, cell) =>
    [...cells.keys()].filter((other) => {
      const [a, b] = [place(goal, cell), place(goal, other)];
      return Math.abs(a.x - b.x) + Math.abs(a.y - b.y) <= 1 && cells[other] !== WALL;
    }),
  );
  // A cell counts as its own neighbour, or the gap would always end on one colour of a chessboard.
  let gap = cells.indexOf(GAP);
  for (let slide = 0; gap >= 0 && slide < SLIDES_PER_SQUARED_CELL * cells.length ** 2; slide++) {
    const choices = neighbours[gap] ?? [];
    const next = choices[Math.floor(Math.random() * choices.length)] ?? gap;
    [cells[gap], cells[next]] = [cells[next] ?? GAP, GAP];
    gap = next;
  }
  return { rows: goal.rows, columns: goal.columns, cells };
}
