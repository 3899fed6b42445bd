/** Changes to the photo draft, and their undo. */
import { batch, signal } from '@preact/signals';
import { draft, isSettled, opening, type PhotoDraft } from './draft';

/** The undo history is limited to this many drafts, since each may hold another photo’s pixels. */
const MOST_UNDONE = 20;

export const earlier = signal<PhotoDraft[]>([]);

export function replaceDraft(next: PhotoDraft): void {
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
