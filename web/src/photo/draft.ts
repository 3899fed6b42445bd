/** The photo that is being turned into a puzzle, and what the user can do to it. */
import { batch, effect, signal } from '@preact/signals';
import type { Hints, ImageReading } from '../../wasm/vision.js';
import { go, route } from '../address';
import type { Size } from '../engine/boards';
import { freshSeed, messageOf, type Mode } from '../engine/library';
import { plainBoards, puzzleGoalName, writeGrid } from '../engine/puzzles';
import { makePuzzle } from '../engine/reading';
import type { Question } from '../links';
import { keepPieces, keptPieces, type Pieces } from '../storage/pieces';
import { recall, remember } from '../storage/tab';
import { assemble, decode, type Photo, pixelsOf, straighten } from './images';
import type { Point } from './perspective';
import { goalLabelsOf, labelsOf, type Reading, readingOf } from './reading';
import { vision } from './vision';

export type Kind = 'numbers' | 'picture';

export interface PhotoDraft {
  photo: Photo;
  kind: Kind;
  /** The finished picture. */
  picture?: Photo;
  /** What the user has said of the size and the corners. */
  hints: Hints;
  size: Size;
  corners?: Point[];
  reading?: Reading;
  /** Why there is no reading. A draft with neither is being read. */
  refusal?: string;
  /** The goal of numbered tiles, as the library reads it. */
  goal: string;
  /** Present if the photo was taken while following a solution. It holds that solution’s mode. */
  following?: { mode?: Mode };
  /** The id of the pieces that were last cut from it. */
  pieces?: string;
}

/** A draft in session storage may outlive the build that wrote it. */
const VERSION = 1;
/** The undo history is limited to this many drafts, since each may hold another photo’s pixels. */
const MOST_UNDONE = 20;

function storedDraft(): PhotoDraft | undefined {
  const stored = recall('photo') as { version?: number; draft?: PhotoDraft } | null;
  return stored?.version === VERSION ? stored.draft : undefined;
}

export const draft = signal(storedDraft());
export const earlier = signal<PhotoDraft[]>([]);
/** A file that is being opened, or why it could not be. The draft stays as it was. */
export const opening = signal<{ fault?: string } | undefined>(undefined);

export function isSettled({ reading, refusal }: PhotoDraft): boolean {
  return reading !== undefined || refusal !== undefined;
}

effect(() => {
  if (draft.value && isSettled(draft.value))
    remember('photo', { version: VERSION, draft: draft.value });
});

function replaceDraft(next: PhotoDraft): void {
  const before = draft.peek();
  batch(() => {
    if (before && isSettled(before))
      earlier.value = [...earlier.peek(), before].slice(-MOST_UNDONE);
    draft.value = next;
    opening.value = undefined;
  });
}

export function undo(): void {
  batch(() => {
    draft.value = earlier.peek().at(-1) ?? draft.peek();
    earlier.value = earlier.peek().slice(0, -1);
  });
}

/** Makes a change that needs no new reading. */
export function amend(change: Partial<PhotoDraft>): void {
  const before = draft.peek();
  if (before) replaceDraft({ ...before, ...change });
}

async function callReader(
  { photo, kind, picture }: PhotoDraft,
  hints: Hints,
): Promise<ImageReading> {
  const image = await pixelsOf(photo);
  if (kind === 'numbers') return vision('readNumbers', image, hints);
  if (picture) return vision('readPicture', image, await pixelsOf(picture), hints);
  return vision('proposePicture', image, hints);
}

async function read(from: PhotoDraft): Promise<void> {
  const unread = { ...from, reading: undefined, refusal: undefined };
  const { hints, corners } = unread;
  replaceDraft(unread);
  let outcome: Partial<PhotoDraft>;
  try {
    const found = await callReader(unread, hints).catch((error: unknown) => {
      // Where no board of the chosen size is found, the outline on show is divided into that size.
      if (hints.rows && !hints.corners && corners) return callReader(unread, { ...hints, corners });
      throw error;
    });
    const size = { rows: found.rows, columns: found.columns };
    outcome = { size, corners: found.corners, reading: readingOf(found) };
  } catch (error) {
    outcome = { corners: hints.corners, refusal: messageOf(error) };
  }
  if (draft.peek() === unread) draft.value = { ...unread, ...outcome };
}

/** Makes a change, and reads the photo again. */
export function reread(change: Partial<PhotoDraft>): void {
  const before = draft.peek();
  if (before) void read({ ...before, ...change });
}

export function chooseSize(size: Size): void {
  reread({ size, hints: { ...draft.peek()?.hints, ...size } });
}

export function chooseCorners(corners: Point[]): void {
  reread({ corners, hints: { ...draft.peek()?.size, corners } });
}

/** Decodes a file on the photo screen, and gives it to `use` unless a later file has come. */
async function openFile(file: Blob, use: (photo: Photo) => unknown): Promise<void> {
  const own = (opening.value = {});
  if (route.peek().screen !== 'photo') go('photo');
  try {
    const photo = await decode(file, await vision('maxPixels'));
    if (opening.peek() === own) await use(photo);
  } catch (error) {
    if (opening.peek() === own) opening.value = { fault: messageOf(error) };
  }
}

/** Starts afresh on a photo, for the named goal. */
export function openPhoto(file: Blob, goal: string): Promise<void> {
  const size = { rows: 4, columns: 4 };
  return openFile(file, (photo) => read({ photo, kind: 'numbers', hints: {}, size, goal }));
}

/** Takes another photo. One of a toy that is being followed is still of that toy. */
export function replacePhoto(file: Blob, goal: string): Promise<void> {
  const before = draft.peek();
  if (!before?.following) return openPhoto(file, goal);
  const { rows, columns } = before.hints;
  return openFile(file, (photo) => reread({ photo, corners: undefined, hints: { rows, columns } }));
}

export function openPicture(file: Blob): Promise<void> {
  return openFile(file, (picture) => reread({ kind: 'picture', picture }));
}

/** The reader knows numbers and pictures, and no letters or walls. */
export function canRetake({ puzzle, pieces }: Question): boolean {
  return Boolean(plainBoards(puzzle) ?? keptPieces(pieces)?.isPicture);
}

/** Reads a new photo of a toy that is being followed, whose size and goal are known. */
export function retakePhoto(file: Blob, { puzzle, pieces: id, mode }: Question): Promise<void> {
  const pieces = keptPieces(id);
  const size = { rows: puzzle.start.rows, columns: puzzle.start.columns };
  return openFile(file, async (photo) => {
    const picture = pieces?.isPicture ? await assemble(pieces, puzzle.goal) : undefined;
    const goal = picture ? 'last' : (puzzleGoalName(puzzle) ?? writeGrid(puzzle.goal));
    const kind = picture ? 'picture' : 'numbers';
    await read({ photo, kind, picture, hints: size, size, goal, following: { mode } });
  });
}

/** The pieces of a draft's reading, on the sheet that `straighten` made. */
export function piecesOf(size: Size, reading: Reading, sheet: string): Pieces {
  return { ...size, sheet, labels: labelsOf(reading), isPicture: reading.order !== undefined };
}

/** Keeps the pieces, and returns what the solver is to be asked. */
export async function questionOf(from: PhotoDraft, reading: Reading): Promise<Question> {
  const { photo, size, corners = [], following } = from;
  const cells = goalLabelsOf(reading);
  const goal = cells ? writeGrid({ ...size, cells }) : from.goal;
  const puzzle = makePuzzle({ ...size, cells: labelsOf(reading) }, goal);
  const id = freshSeed().toString(36);
  keepPieces(id, piecesOf(size, reading, await straighten(photo, corners, size)));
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
