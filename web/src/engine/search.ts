/** The page's searches, which wait for a worker in the JavaScript package's queue. */
import { threadOf } from '../../../bindings/js/src/browser/platform';
import { enqueue, type Runner, threadFor } from '../../../bindings/js/src/queue';
import { loadFullModule } from './fullModule';
import { compiled, type Progress } from './library';
import type { Name, Request, Searches } from './protocol';

export interface Control {
  signal: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

const forBoards: Runner = {
  load: () => compiled,
  start: (receive) =>
    threadOf(new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }), receive),
};

const forPuzzles: Runner = {
  load: loadFullModule,
  start: (receive) =>
    threadOf(new Worker(new URL('./fullWorker.ts', import.meta.url), { type: 'module' }), receive),
};

/** The library's answer. Once `signal` is aborted, the promise never settles. */
export function search<N extends Name>(
  name: N,
  inputs: Parameters<Searches[N]>,
  { signal, onProgress }: Control,
): Promise<ReturnType<Searches[N]>> {
  const request: Request<N> = { name, inputs };
  return enqueue({
    runner: name === 'solvePuzzle' ? forPuzzles : forBoards,
    request,
    signal,
    onProgress: (progress) => onProgress?.(progress as Progress),
  }).catch((error: unknown) => {
    if (signal.aborted) return new Promise(() => undefined);
    throw error;
  }) as Promise<ReturnType<Searches[N]>>;
}

/** Starts the worker ahead of the first search. It builds no table. */
export function prepare(): void {
  try {
    threadFor(forBoards);
  } catch {
    // A search will try again, and report it.
  }
}
