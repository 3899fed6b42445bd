import assert from 'node:assert/strict';
import { getEventListeners } from 'node:events';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { slidingPuzzle, solve } from 'taquin/async';
import { EASY, ENDLESS } from './boards.js';

test('a cancelled search gives way to the calls that wait', async () => {
  const [running, waiting] = [new AbortController(), new AbortController()];
  const first = slidingPuzzle(ENDLESS, { signal: running.signal });
  const second = slidingPuzzle(ENDLESS, { signal: waiting.signal });
  const third = slidingPuzzle(EASY);
  // This thread is free to wake up.
  await sleep(100);
  waiting.abort();
  await assert.rejects(second, { name: 'AbortError' });
  running.abort('enough');
  await assert.rejects(first, (reason) => reason === 'enough');
  assert.equal(await third, 3);
});

test('a signal may be aborted already, or serve many calls', async () => {
  await assert.rejects(solve(EASY, { signal: AbortSignal.abort() }), { name: 'AbortError' });
  const { signal } = new AbortController();
  assert.equal((await solve(EASY, { signal })).length, 3);
  assert.deepEqual(getEventListeners(signal, 'abort'), []);
});

test('a call is about the board as it was then', async () => {
  const board = structuredClone(EASY);
  const length = slidingPuzzle(board);
  board[0].reverse();
  assert.equal(await length, 3);
});
