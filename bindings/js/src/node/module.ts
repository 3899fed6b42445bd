/** The package's module, from its file. */
import { readFileSync } from 'node:fs';

let module: WebAssembly.Module | undefined;

export function load(): WebAssembly.Module {
  const file = new URL('../../wasm/full_bg.wasm', import.meta.url);
  return (module ??= new WebAssembly.Module(readFileSync(file)));
}
