/**
 * The library's calls that read text.
 *
 * The first module reads only plain rows of cells. For other text these calls throw `NotLoaded`, and
 * start to fetch the full module. A component that made the call is drawn again when that has come,
 * and an action waits for it by way of `withReader`.
 */
import * as first from '../../wasm/taquin.js';
import { fullLibrary, loadFullModule } from './fullModule';
import { messageOf, type ReadFacts } from './library';

type Calls = Pick<
  typeof first,
  'makePuzzle' | 'readBoard' | 'readGoal' | 'readGrid' | 'readPuzzle'
>;

export class NotLoaded extends Error {}

/** Whether the error, or its cause, is only that the full module has not come. */
export function isNotLoaded(error: unknown): boolean {
  return error instanceof NotLoaded || (error instanceof Error && error.cause instanceof NotLoaded);
}

export function factsOf(error: unknown): ReadFacts | undefined {
  return error instanceof Error ? (error.cause as ReadFacts | undefined) : undefined;
}

function read<T>(call: (library: Calls) => T): T {
  try {
    return call(fullLibrary.peek() ?? first);
  } catch (error) {
    // Reading the signal is what has a component drawn again.
    if (!factsOf(error)?.needs_full_module || fullLibrary.value) throw error;
    // An action that needs the module reports a failure to fetch it.
    loadFullModule().catch(() => undefined);
    throw new NotLoaded(messageOf(error));
  }
}

export const makePuzzle: Calls['makePuzzle'] = (...inputs) =>
  read((calls) => calls.makePuzzle(...inputs));
export const readBoard: Calls['readBoard'] = (...inputs) =>
  read((calls) => calls.readBoard(...inputs));
export const readGoal: Calls['readGoal'] = (...inputs) =>
  read((calls) => calls.readGoal(...inputs));
export const readGrid: Calls['readGrid'] = (...inputs) =>
  read((calls) => calls.readGrid(...inputs));
export const readPuzzle: Calls['readPuzzle'] = (...inputs) =>
  read((calls) => calls.readPuzzle(...inputs));

/** Runs an action at once, and again when the full module has come if it needed that. */
export async function withReader(
  action: () => void,
  onError: (error: unknown) => void,
): Promise<void> {
  try {
    action();
  } catch (error) {
    if (isNotLoaded(error) && (await loadFullModule().catch(() => undefined)))
      await withReader(action, onError);
    else onError(error);
  }
}
