/**
 * Searches, in a worker, one at a time.
 *
 * A worker cannot hear a message while it searches, and shared memory needs headers that plain hosts do
 * not send. So a search is cancelled by ending its worker. That loses the tables, so a search that is no
 * longer wanted first gets a moment to finish.
 */
import { compiled, messageOf, type Progress } from './library';
import type { Name, Reply, Request, Searches } from './protocol';
import { loadFullModule } from './fullModule';

const GRACE_MILLISECONDS = 250;

export interface Control {
  signal: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

interface Job extends Control {
  request: Omit<Request, 'module'>;
  resolve: (result: unknown) => void;
  reject: (error: Error) => void;
}

const queue: Job[] = [];
let running: Job | undefined;
let worker: Worker | undefined;
let servesPuzzles = false;

/** The library's answer. Once `signal` is aborted, the promise never settles. */
export function search<N extends Name>(
  name: N,
  inputs: Parameters<Searches[N]>,
  control: Control,
): Promise<ReturnType<Searches[N]>> {
  return new Promise<unknown>((resolve, reject) => {
    const job = { ...control, request: { name, inputs }, resolve, reject };
    control.signal.addEventListener('abort', () => {
      setTimeout(() => running === job && replaceWorker(), GRACE_MILLISECONDS);
    });
    queue.push(job);
    void advance();
  }) as Promise<ReturnType<Searches[N]>>;
}

/** Starts the worker ahead of the first search. It builds no table. */
export function prepare(): void {
  try {
    workerFor(false);
  } catch {
    // A search will try again, and report it.
  }
}

async function advance(): Promise<void> {
  while (!running && queue.length > 0) {
    const job = queue.shift();
    if (!job || job.signal.aborted) continue;
    running = job;
    try {
      const isPuzzle = job.request.name === 'solvePuzzle';
      const module = await (isPuzzle ? loadFullModule() : compiled);
      // It may have been cancelled while the module was fetched.
      if (running === job) workerFor(isPuzzle).postMessage({ ...job.request, module });
    } catch (error) {
      if (running === job) receive({ event: 'failed', message: messageOf(error) });
    }
  }
}

/** Only one worker lives at a time, because each may take the whole budget of memory. */
function workerFor(isPuzzle: boolean): Worker {
  if (worker && servesPuzzles === isPuzzle) return worker;
  worker?.terminate();
  worker = undefined;
  const started = isPuzzle
    ? new Worker(new URL('./fullWorker.ts', import.meta.url), { type: 'module' })
    : new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  started.onmessage = ({ data }: MessageEvent<Reply>) => worker === started && receive(data);
  started.onerror = () =>
    worker === started && receive({ event: 'failed', message: 'the solver could not start' });
  [worker, servesPuzzles] = [started, isPuzzle];
  return started;
}

function receive(reply: Reply): void {
  const job = running?.signal.aborted ? undefined : running;
  if (reply.event === 'done') {
    job?.resolve(reply.result);
    running = undefined;
    void advance();
  } else if (reply.event === 'failed') {
    job?.reject(new Error(reply.message));
    replaceWorker();
  } else {
    job?.onProgress?.(reply);
  }
}

function replaceWorker(): void {
  worker?.terminate();
  worker = running = undefined;
  void advance();
}
