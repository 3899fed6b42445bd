/** From a finished draft to what the solver is asked. */
import type { Size } from '../engine/boards';
import { freshSeed, type Puzzle } from '../engine/library';
import { writeGrid } from '../engine/puzzles';
import { makePuzzle, withReader } from '../engine/reading';
import type { Question } from '../links';
import { keepPieces, type Pieces } from '../storage/pieces';
import { draft, type PhotoDraft } from './draft';
import { straighten } from './images';
import { goalLabelsOf, labelsOf, type Reading } from './reading';

/** The pieces of a draft's reading, on the sheet that `straighten` made. */
export function piecesOf(size: Size, reading: Reading, sheet: string): Pieces {
  return { ...size, sheet, labels: labelsOf(reading), isPicture: reading.order !== undefined };
}

/**
 * Keeps the pieces, and returns what the solver is to be asked. It returns nothing if the user has changed
 * the draft in the meantime.
 */
export async function questionOf(
  from: PhotoDraft,
  reading: Reading,
): Promise<Question | undefined> {
  const { photo, size, corners = [], following } = from;
  const cells = goalLabelsOf(reading);
  const goal = cells ? writeGrid({ ...size, cells }) : from.goal;
  const puzzle = await new Promise<Puzzle>((resolve, reject) => {
    void withReader(() => resolve(makePuzzle({ ...size, cells: labelsOf(reading) }, goal)), reject);
  });
  const sheet = await straighten(photo, corners, size);
  if (draft.peek() !== from) return undefined;
  const id = freshSeed().toString(36);
  keepPieces(id, piecesOf(size, reading, sheet));
  // `following` is cleared, so that a later photo is not taken for one of the same toy.
  draft.value = { ...from, pieces: id, following: undefined };
  return { puzzle, pieces: id, mode: following?.mode };
}

/** Whether the draft is still the one that a question came from, so that it can be corrected. */
export function isDraftOf({ puzzle, pieces }: Question): boolean {
  const { reading, pieces: own } = draft.peek() ?? {};
  return Boolean(
    reading && pieces && own === pieces && labelsOf(reading).join() === puzzle.start.cells.join(),
  );
}
