/** Which lessons the learner has done. */
import { signal } from '@preact/signals';
import { Store } from './store';

const store = new Store<true>(
  'lesson',
  ({ done }) => (done === true ? true : undefined),
  (done) => ({ done }),
);

const read = (): Set<string> => new Set(store.all().keys());

/** Their names. */
export const doneLessons = signal(read());
store.watch(() => (doneLessons.value = read()));

export function finishLesson(name: string): void {
  store.set(name, true);
  doneLessons.value = read();
}
