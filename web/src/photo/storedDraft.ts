/** The photo draft in session storage, where it outlasts a reload. */
import { recall, remember } from '../storage/tab';
import type { PhotoDraft } from './draft';

/** A draft in session storage may outlive the build that wrote it. */
const VERSION = 1;

export function storedDraft(): PhotoDraft | undefined {
  const stored = recall('photo') as { version?: number; draft?: PhotoDraft } | null;
  return stored?.version === VERSION ? stored.draft : undefined;
}

export function storeDraft(draft: PhotoDraft): void {
  remember('photo', { version: VERSION, draft });
}
