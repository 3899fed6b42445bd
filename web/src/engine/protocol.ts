/** What passes between the page and a search worker. */
import type { Progress, Solver } from '../../wasm/full.js';

export type Searches = Pick<Solver, 'solve' | 'solvePuzzle' | 'hint' | 'review'>;
export type Name = keyof Searches;

export interface Request<N extends Name = Name> {
  module: WebAssembly.Module;
  name: N;
  inputs: Parameters<Searches[N]>;
}

export type Reply =
  Progress | { event: 'done'; result: unknown } | { event: 'failed'; message: string };
