/**
 * The full module, which adds the lenient reader and the search for puzzles. A first visit has no
 * room for it, so it is fetched when it is first needed, and then kept for use offline.
 */
import { signal } from '@preact/signals';
import address from '../../wasm/full_bg.wasm?url';
import { compile } from './library';
import { keepOffline } from './offline';

type FullLibrary = typeof import('../../wasm/full.js');

/** Its calls for the page's own thread, once it has come. */
export const fullLibrary = signal<FullLibrary | undefined>(undefined);

export const isFetching = signal(false);

let loading: Promise<WebAssembly.Module> | undefined;

async function load(): Promise<WebAssembly.Module> {
  // A component may have asked for it while being drawn, which is no time to change a signal.
  await Promise.resolve();
  isFetching.value = true;
  try {
    const module = await compile(address);
    // A browser remembers a failed import, so this waits until the network has proved to work.
    const library = await import('../../wasm/full.js');
    await library.default({ module_or_path: module });
    fullLibrary.value = library;
    void keepOffline('full');
    return module;
  } catch (cause) {
    loading = undefined;
    throw new Error('Such a puzzle needs the network once, to fetch its solver.', { cause });
  } finally {
    isFetching.value = false;
  }
}

/** After a failure, the next call tries again. */
export function loadFullModule(): Promise<WebAssembly.Module> {
  return (loading ??= load());
}
