/** Having the reader read the draft's photo, with what the user has said of the board. */
import type { Hints, ImageReading } from '../../wasm/vision.js';
import type { Size } from '../engine/boards';
import { messageOf } from '../engine/library';
import { draft, type PhotoDraft, withReading } from './draft';
import { replaceDraft } from './history';
import { pixelsOf } from './images';
import type { Point } from './perspective';
import { readingOf } from './reading';
import { isNoBoard, vision } from './vision';

async function callReader(
  { photo, kind, picture }: PhotoDraft,
  hints: Hints,
): Promise<ImageReading> {
  const image = await pixelsOf(photo);
  if (kind === 'numbers') return vision('readNumbers', image, hints);
  if (picture) return vision('readPicture', image, await pixelsOf(picture), hints);
  return vision('proposePicture', image, hints);
}

/** Shows the draft, and then its reading unless another draft has taken its place. */
export async function read(from: PhotoDraft): Promise<void> {
  const unread = { ...from, reading: undefined, refusal: undefined };
  const { hints, corners } = unread;
  replaceDraft(unread);
  let outcome: PhotoDraft;
  try {
    const found = await callReader(unread, hints).catch((error: unknown) => {
      // Where no board of the chosen size is found, the outline on show is divided into that size.
      if (isNoBoard(error) && hints.rows && !hints.corners && corners)
        return callReader(unread, { ...hints, corners });
      throw error;
    });
    const size = { rows: found.rows, columns: found.columns };
    outcome = withReading({ ...unread, size, corners: found.corners }, readingOf(found));
  } catch (error) {
    outcome = { ...unread, corners: hints.corners, refusal: messageOf(error) };
  }
  if (draft.peek() === unread) draft.value = outcome;
}

/** Makes a change, and reads the photo again. */
export function reread(change: Partial<PhotoDraft>): void {
  const before = draft.peek();
  if (before) void read({ ...before, ...change });
}

export function chooseSize(size: Size): void {
  reread({ size, hints: { ...draft.peek()?.hints, ...size } });
}

/**
 * A size stays if it was chosen, or read from the whole photo. Any other is a default, or a guess from an
 * outline that the user is still moving, so the reader is left to find it.
 */
export function chooseCorners(corners: Point[]): void {
  const { hints, reading, size } = draft.peek() ?? {};
  const found = reading && !hints?.corners ? size : undefined;
  reread({ corners, hints: { ...hints, ...found, corners } });
}
