/** `taquin/async` in a browser. */
import { runOn } from '../asyncCalls.js';
import { load } from './module.js';
import { threadOf } from './platform.js';

runOn({
  load,
  // Bundlers find a worker only where it is written in just this form.
  start: (receive) =>
    threadOf(new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }), receive),
});

export { check, hint, review, scramble, slidingPuzzle, solve } from '../asyncCalls.js';
export type * from '../types.js';
