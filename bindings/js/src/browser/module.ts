/** The package's module, from the address at which a host or a bundler has put it. */
import { compile } from './platform.js';

let loading: Promise<WebAssembly.Module> | undefined;

/** After a failure, the next call tries again. */
export function load(): Promise<WebAssembly.Module> {
  loading ??= compile(new URL('../../wasm/full_bg.wasm', import.meta.url)).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
