/** Asks the browser not to delete what the page has stored. */
import { signal } from '@preact/signals';

/** Whether the browser has agreed. */
export const isPersistent = signal(false);

export async function requestPersistence(): Promise<void> {
  try {
    isPersistent.value = await navigator.storage.persist();
  } catch {
    // Plain HTTP has no way to ask, which is the same as a refusal.
  }
}
