/** A worker's work: it runs one search at a time, and keeps its tables from one to the next. */
import type { Message, Outcome } from '../../../bindings/js/src/queue';
import type { Request, Searches } from './protocol';

/** `start` makes the solver from the module that comes with the first request. */
export function serve(start: (module: WebAssembly.Module) => Promise<Partial<Searches>>): void {
  let solver: Partial<Searches> | undefined;
  async function answer({ module, request: { name, inputs } }: Message<Request>): Promise<Outcome> {
    try {
      solver ??= await start(module);
      const search = solver[name]?.bind(solver) as (...inputs: unknown[]) => unknown;
      return { event: 'done', result: search(...inputs) };
    } catch (error) {
      return { event: 'failed', message: String(error) };
    }
  }
  onmessage = async ({ data }: MessageEvent<Message<Request>>) => postMessage(await answer(data));
}
