/** Finished games, and the figures that are drawn from them. */
import { signal } from '@preact/signals';
import { isCount, Store } from './store';

export interface Result {
  rows: number;
  columns: number;
  slides: number;
  milliseconds: number;
  hinted: boolean;
  /** False for a board from a link, or one that was started again. */
  dealt: boolean;
  date: number;
}

const store = new Store<Result>(
  'record',
  ({ rows, columns, slides, milliseconds, hinted, dealt, date }) =>
    isCount(rows) &&
    isCount(columns) &&
    isCount(slides) &&
    isCount(milliseconds) &&
    isCount(date) &&
    typeof hinted === 'boolean' &&
    typeof dealt === 'boolean'
      ? { rows, columns, slides, milliseconds, hinted, dealt, date }
      : undefined,
  (result) => result,
);

/** By the id of their game. */
export const results = signal(store.all());
store.watch(() => (results.value = store.all()));

/** Only a game's first finish counts: not one after an undo, nor one in a second tab. */
export function record(id: string, result: Result): void {
  if (!store.get(id)) store.set(id, result);
  results.value = store.all();
}

export const GROUPS = ['No hints', 'With hints', 'Linked or replayed'] as const;

export function groupOf({ hinted, dealt }: Result): (typeof GROUPS)[number] {
  return GROUPS[hinted ? 1 : dealt ? 0 : 2];
}

/** The mean of the last `count` figures without their best and worst, as speed solvers reckon it. */
export function average(figures: number[], count: number): number | undefined {
  if (figures.length < count) return undefined;
  const middle = figures
    .slice(-count)
    .sort((a, b) => a - b)
    .slice(1, -1);
  return middle.reduce((sum, figure) => sum + figure) / middle.length;
}
