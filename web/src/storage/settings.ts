/** Choices that outlast the page. */
import { type Signal, signal } from '@preact/signals';
import { type Fields, Store } from './store';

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

/** Whether pushes and tiles per second stand beside slides and time. */
export const showsRates = setting('rates', false, isBoolean);

/** Whether the gap follows the mouse. */
export const usesHover = setting('hover', false, isBoolean);

export const COLOURINGS = { none: 'Plain', rows: 'By row', fringe: 'By fringe' } as const;

export const colouring = setting(
  'colours',
  'none',
  (value): value is keyof typeof COLOURINGS =>
    typeof value === 'string' && Object.hasOwn(COLOURINGS, value),
);

/** What a key can do. A slide goes by the letter of the way that the tile goes. */
export const KEY_ACTIONS = {
  U: 'Tile up',
  D: 'Tile down',
  L: 'Tile left',
  R: 'Tile right',
  hint: 'Hint',
  undo: 'Undo',
  redo: 'Redo',
  new: 'New game',
} as const;

export type KeyAction = keyof typeof KEY_ACTIONS;

export const USUAL_KEYS: Record<KeyAction, string> = {
  U: 'ArrowUp',
  D: 'ArrowDown',
  L: 'ArrowLeft',
  R: 'ArrowRight',
  hint: 'h',
  undo: 'z',
  redo: 'y',
  new: 'n',
};

/** The key for each action, as `KeyboardEvent.key` names it, with letters in lower case. */
export const keyBindings = setting('keys', USUAL_KEYS, (value): value is typeof USUAL_KEYS =>
  Object.keys(KEY_ACTIONS).every(
    (action) => typeof (value as Fields | null)?.[action] === 'string',
  ),
);

/**
 * The physical key, as `KeyboardEvent.code` names it, on which each key of `keyBindings` was chosen. Shift
 * changes what a digit or a punctuation key writes, in a way that depends on the layout.
 */
export const keyCodes = setting<Fields>(
  'codes',
  {},
  (value): value is Fields => typeof value === 'object' && value !== null,
);
