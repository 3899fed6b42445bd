/** The loose tiles under a board that is being entered. */
import { ANY, GAP, isTile, WALL } from '../engine/puzzles';
import { copiesOf, type Draft, hasOnlyNumbers } from './draft';

export const TILE_SETS = { numbers: 'Numbers', letters: 'Letters', own: 'Own labels' } as const;
export type TileSet = keyof typeof TILE_SETS;

const ALPHABET = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

export interface Key {
  label: string;
  /** How many there are. Once all are on the board, the key moves one of them. */
  supply: number;
}

function labelsOf({ cells }: Draft): string[] {
  return [...new Set(cells.filter(isTile))].sort(
    new Intl.Collator('en', { numeric: true }).compare,
  );
}

/** The set that a draft's tiles are from. */
export function tileSetOf(draft: Draft): TileSet {
  const labels = labelsOf(draft);
  const isUsual = (label: string): boolean =>
    copiesOf(draft, label) === 1 && Number(label) <= draft.cells.length;
  if (hasOnlyNumbers(draft) && labels.every(isUsual)) return 'numbers';
  return labels.every((label) => ALPHABET.includes(label)) ? 'letters' : 'own';
}

/** There is one tile of each number up to `highest`, and any amount of each letter and label. */
export function startKeys(start: Draft, set: TileSet, highest: number): Key[] {
  const numbers = Array.from({ length: highest }, (_, index) => String(index + 1));
  const labels = { numbers, letters: ALPHABET, own: labelsOf(start) }[set];
  return [
    ...labels.map((label) => ({ label, supply: set === 'numbers' ? 1 : Infinity })),
    { label: GAP, supply: 1 },
    { label: WALL, supply: Infinity },
  ];
}

/** A goal is made of the tiles of its start. */
export function goalKeys(start: Draft): Key[] {
  return [
    ...labelsOf(start).map((label) => ({ label, supply: copiesOf(start, label) })),
    { label: GAP, supply: 1 },
    { label: ANY, supply: Infinity },
  ];
}
