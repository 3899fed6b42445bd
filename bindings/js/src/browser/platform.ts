/** Modules and workers in a browser, for the package and for the browser game. */
import type { Outcome, Thread } from '../queue.js';

export async function compile(address: string | URL): Promise<WebAssembly.Module> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${String(address)}: ${response.status}`);
  if (response.headers.get('Content-Type') === 'application/wasm')
    return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
}

export function threadOf(worker: Worker, receive: (reply: Outcome) => void): Thread {
  worker.onmessage = ({ data }: MessageEvent<Outcome>) => receive(data);
  worker.onerror = () => receive({ event: 'failed', message: 'the solver could not start' });
  return { post: (message) => worker.postMessage(message), end: () => worker.terminate() };
}
