/** The Rust library, for the calls that need no search. */
import { compile } from '../../../bindings/js/src/browser/platform';
import init from '../../wasm/taquin.js';
import address from '../../wasm/taquin_bg.wasm?url';

export {
  boardsAt,
  canProve,
  check,
  drill,
  finishedCells,
  Game,
  readLabel,
  readMode,
  replay,
  replayPuzzle,
  scramble,
  trace,
  whyImpossible,
} from '../../wasm/taquin.js';
export type * from '../../wasm/taquin.js';
export { compile };

/** Compiled once, for the page and its workers. */
export const compiled = compile(address);

/** Must come before any other call. */
export async function load(): Promise<void> {
  await init({ module_or_path: await compiled });
}

export function freshSeed(): bigint {
  return crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
