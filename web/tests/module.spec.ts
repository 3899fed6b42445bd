/** The module by itself: it builds tables with a kernel that no native test reaches. */
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { initSync, Solver } from '../wasm/taquin.js';

test('lengths agree with plain breadth-first search', () => {
  initSync({ module: readFileSync(new URL('../wasm/taquin_bg.wasm', import.meta.url)) });
  const solver = new Solver();
  for (const [rows, columns] of [
    [2, 4],
    [3, 3],
    [4, 4],
  ]) {
    const goal = Array.from({ length: rows * columns }, (_, cell) => (cell + 1) % (rows * columns));
    const seen = new Set([goal.join()]);
    let ring = [goal];
    for (let distance = 0; ring.length > 0 && seen.size < 200_000; distance++) {
      for (const cells of ring.filter((_, index) => index % 97 === 0)) {
        const answer = solver.solve(
          { rows, columns, cells },
          { rows, columns, cells: goal },
          'auto',
        );
        expect([answer.moves?.length, answer.shortest]).toEqual([distance, true]);
      }
      ring = ring.flatMap((cells) => {
        const gap = cells.indexOf(0);
        const beside = [
          gap - columns,
          gap + columns,
          gap % columns ? gap - 1 : -1,
          (gap + 1) % columns ? gap + 1 : -1,
        ];
        const next = beside
          .filter((cell) => cell in cells)
          .map((cell) => cells.with(gap, cells[cell]).with(cell, 0));
        return next.filter((cells) => !seen.has(cells.join()) && seen.add(cells.join()));
      });
    }
  }
});
