/** `taquin` in a browser. */
import init from '../../wasm/full.js';
import { load } from './module.js';

await init({ module_or_path: await load() });

export * from '../calls.js';
export type * from '../types.js';
