/**
 * Searches in a worker, one at a time, for the package and for the browser game.
 *
 * A worker cannot hear a message while it searches, and shared memory needs headers that plain hosts do
 * not send. So a search is cancelled by ending its worker. That loses the tables, so a search that is no
 * longer wanted first gets a moment to finish.
 */

const GRACE_MILLISECONDS = 250;

/** What a worker is sent. */
export interface Message<Request = unknown> {
  module: WebAssembly.Module;
  request: Request;
}

/** A worker that has `refused` a request is still sound, and one that has `failed` is replaced. */
export type Outcome =
  { event: 'done'; result: unknown } | { event: 'refused' | 'failed'; message: string };

/** A running worker, on any platform. */
export interface Thread {
  post(message: Message): void;
  end(): void;
}

/** A kind of worker. */
export interface Runner {
  /** The module, compiled once for all workers of this kind. */
  load(): Promise<WebAssembly.Module>;
  /** Any reply that is not an `Outcome` is progress. */
  start(receive: (reply: { event: string }) => void): Thread;
}

export interface Job {
  runner: Runner;
  request: unknown;
  signal?: AbortSignal;
  onProgress?: (progress: unknown) => void;
}

interface QueuedJob extends Job {
  resolve: (result: unknown) => void;
  reject: (error: unknown) => void;
}

const queue: QueuedJob[] = [];
let running: QueuedJob | undefined;
let current: { runner: Runner; thread: Thread } | undefined;

/** The worker's result. Once `signal` is aborted, the promise is rejected with its reason. */
export function enqueue(job: Job): Promise<unknown> {
  const { signal } = job;
  let cancel: () => void;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const queued: QueuedJob = { ...job, resolve, reject };
    cancel = (): void => {
      queued.reject(signal?.reason);
      setTimeout(() => running === queued && replaceThread(), GRACE_MILLISECONDS);
    };
    signal?.addEventListener('abort', cancel);
    queue.push(queued);
    void advance();
  }).finally(() => signal?.removeEventListener('abort', cancel));
}

/** Only one worker lives at a time, because each may take the whole budget of memory. */
export function threadFor(runner: Runner): Thread {
  if (current?.runner === runner) return current.thread;
  current?.thread.end();
  current = undefined;
  const thread = runner.start((reply) => current?.thread === thread && receive(reply));
  current = { runner, thread };
  return thread;
}

async function advance(): Promise<void> {
  while (!running && queue.length > 0) {
    const job = queue.shift();
    if (!job || job.signal?.aborted) continue;
    running = job;
    try {
      const module = await job.runner.load();
      // It may have been cancelled while the module was fetched.
      if (running === job) threadFor(job.runner).post({ module, request: job.request });
    } catch (error) {
      if (running !== job) continue;
      job.reject(error);
      replaceThread();
    }
  }
}

function receive(reply: { event: string }): void {
  const outcome = reply as Outcome;
  switch (outcome.event) {
    case 'done':
      running?.resolve(outcome.result);
      return finishJob();
    case 'refused':
      running?.reject(new Error(outcome.message));
      return finishJob();
    case 'failed':
      running?.reject(new Error(outcome.message));
      return replaceThread();
    default:
      if (!running?.signal?.aborted) running?.onProgress?.(reply);
  }
}

function replaceThread(): void {
  current?.thread.end();
  current = undefined;
  finishJob();
}

function finishJob(): void {
  running = undefined;
  void advance();
}
