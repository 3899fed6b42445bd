/** Opening an image file as the draft's photo, or as its finished picture. */
import { go, route } from '../address';
import { messageOf } from '../engine/library';
import { draft, opening } from './draft';
import { decode, type Photo } from './images';
import { read, reread } from './recognition';
import { vision } from './vision';

/** On show until a size is read or chosen. It is that of the commonest toy. */
const DEFAULT_SIZE = { rows: 4, columns: 4 };

/** Makes something of a file on the photo screen, and gives it to `use` unless a later file has come. */
export async function openFile<T>(
  file: Blob,
  prepare: (photo: Photo) => T | Promise<T>,
  use: (prepared: T) => unknown,
): Promise<void> {
  const own = (opening.value = {});
  if (route.peek().screen !== 'photo') go('photo');
  try {
    const prepared = await prepare(await decode(file, await vision('maxPixels')));
    if (opening.peek() === own) await use(prepared);
  } catch (error) {
    if (opening.peek() === own) opening.value = { fault: messageOf(error) };
  }
}

/** Starts afresh on a photo, for the named goal. */
export function openPhoto(file: Blob, goal: string): Promise<void> {
  return openFile(
    file,
    (photo) => ({ photo, kind: 'numbers' as const, hints: {}, size: DEFAULT_SIZE, goal }),
    read,
  );
}

/** Takes another photo. One of a toy that is being followed is still of that toy. */
export function replacePhoto(file: Blob, goal: string): Promise<void> {
  if (!draft.peek()?.following) return openPhoto(file, goal);
  return openFile(
    file,
    (photo) => ({
      photo,
      corners: undefined,
      hints: { ...draft.peek()?.hints, corners: undefined },
    }),
    reread,
  );
}

export function openPicture(file: Blob): Promise<void> {
  return openFile(file, (picture) => ({ kind: 'picture' as const, picture }), reread);
}
