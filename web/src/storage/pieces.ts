/** The pieces of a toy, cut from a photo of it. */
import type { Size } from '../engine/boards';
import { isCount, Store } from './store';

/** A set takes up to 300 KB, and local storage has about 5 MB for everything. */
const MOST_KEPT = 4;

export interface Pieces extends Size {
  /** The board as it was photographed, straightened, as a data address. */
  sheet: string;
  /** The label of each cell of the sheet, in reading order. */
  labels: string[];
  /** Whether they are parts of a picture, and so bear no numbers of their own. */
  isPicture: boolean;
}

export function isImageAddress(value: unknown): value is string {
  return typeof value === 'string' && /^data:image\/\w+;base64,[\w+/=]+$/.test(value);
}

const store = new Store<Pieces & { date: number }>(
  'pieces',
  ({ sheet, rows, columns, labels, isPicture, date }) =>
    isImageAddress(sheet) &&
    isCount(rows) &&
    isCount(columns) &&
    Array.isArray(labels) &&
    labels.length === rows * columns &&
    typeof isPicture === 'boolean' &&
    isCount(date)
      ? { sheet, rows, columns, labels: labels.map(String), isPicture, date }
      : undefined,
  (pieces) => pieces,
);

export function keptPieces(id: string | undefined): Pieces | undefined {
  return id === undefined ? undefined : store.get(id);
}

/** The oldest sets make room. */
export function keepPieces(id: string, pieces: Pieces): void {
  const others = [...store.all()].filter(([other]) => other !== id);
  others.sort(([, a], [, b]) => b.date - a.date);
  for (const [old] of others.slice(MOST_KEPT - 1)) store.remove(old);
  store.set(id, { ...pieces, date: Date.now() });
}
