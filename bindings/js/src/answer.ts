/** A worker's work. Its solver keeps the tables from one question to the next. */
import { ask, initSync, type Question } from '../wasm/full.js';
import type { Message, Outcome } from './queue.js';

export function answer({ module, request }: Message<Question>): Outcome {
  try {
    // Only the first call does anything.
    initSync({ module });
    return { event: 'done', result: ask(request) };
  } catch (error) {
    // Bad input is a plain `Error`. After any other, such as a trap, the module is not to be trusted.
    const { name, message } = error as Error;
    return { event: name === 'Error' ? 'refused' : 'failed', message };
  }
}
