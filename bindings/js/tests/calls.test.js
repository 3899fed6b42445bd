import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describe, test } from 'node:test';
import * as direct from 'taquin';
import * as inWorker from 'taquin/async';
import { EASY, ENDLESS, IMPOSSIBLE, RING } from './boards.js';

function assertHas(result, fields) {
  assert.deepEqual(result, { ...result, ...fields });
}

for (const [entry, calls] of Object.entries({ taquin: direct, 'taquin/async': inWorker })) {
  const { check, hint, review, scramble, slidingPuzzle, solve } = calls;

  describe(entry, () => {
    test('has just the six calls', () => {
      const names = ['check', 'hint', 'review', 'scramble', 'slidingPuzzle', 'solve'];
      assert.deepEqual(Object.keys(calls), names);
      assert.deepEqual(Object.keys(createRequire(import.meta.url)(entry)), names);
    });

    test('gives exact lengths', async () => {
      const typed = EASY.map((row) => Uint8Array.from(row));
      const boards = [EASY, typed, IMPOSSIBLE, '8 6 7/2 5 4/3 0 1', [[1, 0, 2]], [[1], [0]]];
      const lengths = await Promise.all(boards.map((board) => slidingPuzzle(board)));
      assert.deepEqual(lengths, [3, 3, -1, 31, 1, 0]);
    });

    test("answers with the command's fields", async () => {
      const { nodes, seconds, ...answer } = await solve(EASY);
      assert.ok(nodes > 0 && seconds >= 0);
      assert.equal(
        JSON.stringify(answer),
        '{"board":[[0,1,2],[4,5,3]],"solvable":true,"length":3,"moves":"LLU","tiles":[1,2,3],"shortest":true,"lower_bound":3}',
      );
      assert.equal(
        JSON.stringify(await solve(IMPOSSIBLE)),
        '{"board":[[2,1,3],[4,5,0]],"solvable":false,"length":-1}',
      );
    });

    test('takes goals, metrics, notations, modes and puzzles', async () => {
      assertHas(await solve('1 0 2/3 4 5', { goal: 'first' }), { moves: 'R' });
      assertHas(await solve('1 0 2/4 5 3', { goal: EASY }), { moves: 'R' });
      assertHas(await solve('start: 1 0 2/4 5 3\ngoal: 0 1 2/4 5 3'), { goal: EASY, moves: 'R' });
      assertHas(await solve(EASY, { metric: 'multi' }), { length: 2, metric: 'multi' });
      assertHas(await solve(EASY, { notation: 'gap', timeLimit: Infinity }), { moves: 'RRD' });
      assertHas(await solve(RING), { board: RING, tiles: ['A', 'B', 'C', 'E'] });
      const { steps, moves } = await solve(ENDLESS, { mode: 'human' });
      assert.equal(steps.map((step) => step.moves).join(''), moves);
      assertHas(await review(ENDLESS, moves, { timeLimit: 0.05 }), { solved: true, wasted: null });
    });

    test('gives the best so far at a limit', async () => {
      for (const [limit, options] of [
        ['time', { timeLimit: 0.05 }],
        ['nodes', { nodeLimit: 10_000 }],
      ]) {
        const answer = await solve(ENDLESS, { mode: 'shortest', ...options });
        assertHas(answer, { limit, shortest: false });
        assert.ok(answer.lower_bound < answer.length);
      }
    });

    test('checks, hints and reviews', async () => {
      assertHas(await check(IMPOSSIBLE), { solvable: false, inversions: 1, swap: [1, 2] });
      assertHas(await check(IMPOSSIBLE, { goal: '2 1 3/4 0 5' }), { solvable: true });
      assert.deepEqual(Object.keys(await check(RING)), ['board', 'solvable', 'reason']);
      assertHas(await hint(EASY), { move: 'L', tile: 1, remaining: 3 });
      assertHas(await hint(RING), { move: 'L', tile: 'A' });
      assertHas(await hint(IMPOSSIBLE), { solvable: false, move: null, tile: null });
      assertHas(await review(EASY, 'LUDLU'), { solved: true, wasted: [2], better: ['L'] });
      assertHas(await review(EASY, 'LD'), { legal: false, length: 1, illegal_move: 2 });
      assertHas(await review(EASY, [...'RRD'], { notation: 'gap' }), { solved: true });
      assertHas(await review(EASY, ''), { legal: true, solved: false, length: 0 });
      for (const board of [EASY, RING])
        for (const metric of ['single', 'multi']) {
          const { tiles, length } = await solve(board, { metric });
          assertHas(await review(board, tiles, { metric }), { solved: true, length });
        }
    });

    test("deals the command's board for a seed", async () => {
      const lines = readFileSync('scrambles.tsv', 'utf8').trim().split('\n');
      const pinned = lines.filter((line) => !line.startsWith('#')).map((line) => line.split('\t'));
      const quick = pinned.filter(([size, , , distance]) => distance === '-' || size === '2x3');
      assert.ok(quick.length > 20);
      for (const [size, goal, seed, distance, first] of quick) {
        const options = { goal, seed: BigInt(seed), distance: Number(distance) || undefined };
        const rows = await scramble(size, options);
        assert.deepEqual(rows, (await check(first)).board, `${size} ${goal} ${seed}`);
      }
      assert.deepEqual(await scramble('4x4', { seed: 7 }), await scramble('4x4', { seed: 7n }));
      assert.notDeepEqual(await scramble('6x6'), await scramble('6x6'));
    });

    test('names the cause and place of bad input, and goes on working', async () => {
      // prettier-ignore
      for (const [call, message] of [
        [() => solve(), /board must be an array of rows, or text, not undefined/],
        [() => solve([1, 2, 3, 0]), /board: row 1 must be an array of cells, not 1/],
        [() => solve([]), /^board: /],
        [() => solve([[1, 2], [0]]), /row 2/],
        [() => solve([[1, 2], [NaN, 0]]), /row 2, column 1 must be a whole number/],
        [() => solve([[1, -2], [3, 0]]), /row 1, column 2: "-2"/],
        [() => solve('1 2 3/4 5 5/7 8 0'), /5 appears twice/],
        [() => slidingPuzzle([[1, 1], [3, 0]]), /1 appears twice/],
        [() => slidingPuzzle(RING), /row 1, column 2: "A"/],
        [() => slidingPuzzle(EASY, { goal: 'first' }), /no option "goal"/],
        [() => slidingPuzzle(EASY, { signal: true }), /AbortSignal|taquin\/async/],
        [() => solve([[1n, 0n]]), /row 1, column 1 must be .*, not the bigint 1/],
        [() => solve(EASY, { goal: 'spiral' }), /neither a goal's name nor a board.*spiral/],
        [() => solve(EASY, { goal: '1 2/3 0' }), /the goal is 2x2/],
        [() => solve(EASY, { time_limit: 1 }), /no option "time_limit"/],
        [() => solve(EASY, { timeLimit: NaN }), /timeLimit must be/],
        [() => solve(EASY, { nodeLimit: -1 }), /nodeLimit must be/],
        [() => solve(EASY, { mode: 'fast' }), /mode must be 'auto' or/],
        [() => solve(EASY, { signal: true }), /signal/],
        [() => solve(EASY, 'first'), /options must be an object/],
        [() => review(EASY, 'L?'), /^moves: /],
        [() => review(EASY, [1, '', 2]), /item 2 must be one tile, not ""/],
        [() => review(EASY, ['1 2']), /item 1 must be one tile/],
        [() => review(EASY, new DataView(new ArrayBuffer(1))), /moves must be/],
        [() => scramble(4), /size must be text/],
        [() => scramble('999x999'), /^size: /],
        [() => scramble('3x3', { seed: 2 ** 53 }), /seed must be/],
        [() => scramble('2x2', { distance: 7 }), /\b6\b/],
      ])
        await assert.rejects(async () => call(), { message }, String(call));
      assert.equal(await slidingPuzzle(EASY), 3);
    });
  });
}

test('slidingPuzzle can be given to map', () => {
  assert.deepEqual([EASY, IMPOSSIBLE].map(direct.slidingPuzzle), [3, -1]);
});
