/** Runs one search at a time, and keeps its tables from one to the next. */
import init, { Solver } from '../../wasm/taquin.js';
import type { Reply, Request } from './protocol';

let solver: Solver | undefined;

async function answer({ module, name, inputs }: Request): Promise<Reply> {
  try {
    await init({ module_or_path: module });
    solver ??= new Solver();
    const search = solver[name].bind(solver) as (...inputs: unknown[]) => unknown;
    return { event: 'done', result: search(...inputs) };
  } catch (error) {
    return { event: 'failed', message: String(error) };
  }
}

onmessage = async ({ data }: MessageEvent<Request>) => postMessage(await answer(data));
