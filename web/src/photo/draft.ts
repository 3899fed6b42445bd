/** The photo that is being turned into a puzzle. */
import { effect, signal } from '@preact/signals';
import type { Hints } from '../../wasm/vision.js';
import type { Size } from '../engine/boards';
import type { Mode } from '../engine/library';
import type { Photo } from './images';
import type { Point } from './perspective';
import { hasHighestNumber, type Reading } from './reading';
import { storedDraft, storeDraft } from './storedDraft';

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

export const draft = signal(storedDraft());
/** A file that is being opened, or why it could not be. The draft stays as it was. */
export const opening = signal<{ fault?: string } | undefined>(undefined);

export function isSettled({ reading, refusal }: PhotoDraft): boolean {
  return reading !== undefined || refusal !== undefined;
}

/** A board that turns out to have its highest number lacks another, and the gap belongs in place of that. */
export function withReading(from: PhotoDraft, reading: Reading): PhotoDraft {
  const isNews = hasHighestNumber(reading) && !(from.reading && hasHighestNumber(from.reading));
  return { ...from, reading, goal: isNews && from.goal === 'last' ? 'own' : from.goal };
}

effect(() => {
  if (draft.value && isSettled(draft.value)) storeDraft(draft.value);
});
