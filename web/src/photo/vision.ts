/** The reader of images. It is fetched when it is first needed, and runs in a worker of its own. */
import address from '../../wasm/vision_bg.wasm?url';
import { compile } from '../engine/library';
import { keepOffline } from '../engine/offline';
import type { Calls, Reply, Request } from './visionWorker';

const UNFETCHED = 'reading an image needs the network once, to fetch the reader';

let module: WebAssembly.Module | undefined;
let worker: Worker | undefined;
/** The worker gets one request at a time, so its next message is the reply. */
let lastCall: Promise<unknown> = Promise.resolve();

async function send(name: Request['name'], inputs: unknown[]): Promise<unknown> {
  const isFirst = !module;
  module ??= await compile(address).catch((cause: unknown) => {
    throw new Error(UNFETCHED, { cause });
  });
  if (isFirst) void keepOffline('vision');
  const own = (worker ??= new Worker(new URL('./visionWorker.ts', import.meta.url), {
    type: 'module',
  }));
  const reply = await new Promise<Reply>((resolve) => {
    own.onmessage = ({ data }: MessageEvent<Reply>) => resolve(data);
    own.onerror = () => resolve({ message: UNFETCHED, hasCrashed: true });
    own.postMessage({ module, name, inputs });
  });
  if ('result' in reply) return reply.result;
  if (reply.hasCrashed) {
    own.terminate();
    worker = undefined;
  }
  throw new Error(reply.message);
}

/** Whether the reader ran and found nothing, which it says in these words for numbers and pictures alike. */
export function isNoBoard(error: unknown): boolean {
  return error instanceof Error && error.message.startsWith('no board');
}

/** Calls the reader. After a failure to fetch it, the next call tries again. */
export function vision<N extends keyof Calls>(
  name: N,
  ...inputs: Parameters<Calls[N]>
): Promise<ReturnType<Calls[N]>> {
  const call = lastCall.then(() => send(name, inputs));
  lastCall = call.catch(() => undefined);
  return call as Promise<ReturnType<Calls[N]>>;
}
