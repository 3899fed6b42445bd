/** `taquin/async` in Node.js. */
import { Worker } from 'node:worker_threads';
import { runOn } from '../asyncCalls.js';
import type { Outcome, Thread } from '../queue.js';
import { load } from './module.js';

/** The worker keeps the process alive only while it has a question. */
function start(receive: (reply: Outcome) => void): Thread {
  // The caller's flags are not for the worker, and some, such as `--input-type`, would stop it.
  const worker = new Worker(new URL('./worker.js', import.meta.url), { execArgv: [] });
  worker.on('message', (reply: Outcome) => {
    worker.unref();
    receive(reply);
  });
  worker.on('error', ({ message }) => receive({ event: 'failed', message }));
  return {
    post(message): void {
      worker.ref();
      worker.postMessage(message);
    },
    end: () => void worker.terminate(),
  };
}

runOn({ load: () => Promise.resolve(load()), start });

export { check, hint, review, scramble, slidingPuzzle, solve } from '../asyncCalls.js';
export type * from '../types.js';
