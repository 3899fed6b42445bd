/** Choices that outlast the page. */
import { type Signal, signal } from '@preact/signals';
import { Store } from './store';

export interface Setting<T> {
  readonly value: T;
  /** Returns whether it will outlast the page. */
  set: (value: T) => boolean;
}

function setting<T>(name: string, initial: T, isSound: (value: unknown) => value is T): Setting<T> {
  const store = new Store<T>(
    'setting',
    ({ value }) => (isSound(value) ? value : undefined),
    (value) => ({ value }),
  );
  const current: Signal<T> = signal(store.get(name) ?? initial);
  store.watch((id) => id === name && (current.value = store.get(name) ?? initial));
  return {
    get value() {
      return current.value;
    },
    set: (value) => store.set(name, (current.value = value)),
  };
}

const isBoolean = (value: unknown): value is boolean => typeof value === 'boolean';

/** Whether hints follow the human method on small boards too. */
export const prefersMethod = setting('method', false, isBoolean);

/** Whether a picture's tiles show their numbers. */
export const showsNumbers = setting('numbers', true, isBoolean);

/** The player's picture as a data address, or an empty string. */
export const picture = setting(
  'picture',
  '',
  (value): value is string =>
    typeof value === 'string' && /^(data:image\/\w+;base64,[\w+/=]+)?$/.test(value),
);
