/** What the page asks of a search worker. */
import type { Solver } from '../../wasm/full.js';

export type Searches = Pick<Solver, 'solve' | 'solvePuzzle' | 'hint' | 'review'>;
export type Name = keyof Searches;

export interface Request<N extends Name = Name> {
  name: N;
  inputs: Parameters<Searches[N]>;
}
