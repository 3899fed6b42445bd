/** `taquin` in Node.js. Nothing is awaited, so that `require` can load it too. */
import { initSync } from '../../wasm/full.js';
import { load } from './module.js';

initSync({ module: load() });

export * from '../calls.js';
export type * from '../types.js';
