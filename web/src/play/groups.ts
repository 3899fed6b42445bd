/** Which records are compared with each other: those of one kind and one group. */
import { sizeName } from '../engine/boards';
import type { Result } from '../storage/records';

export type Kind = Pick<Result, 'rows' | 'columns' | 'mode'>;

/** `4×4`, or `4×4 relay` */
export function kindName(kind: Kind): string {
  return kind.mode === 'standard' ? sizeName(kind) : `${sizeName(kind)} ${kind.mode}`;
}

/** The names of the kinds that occur, the smallest first. */
export function kindNames(kinds: Kind[]): string[] {
  const names = [...new Set(kinds.map(kindName))];
  return names.sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}

export const GROUPS = ['No hints', 'With hints', 'Linked or replayed'] as const;

export function groupOf({ hinted, dealt }: Result): (typeof GROUPS)[number] {
  return GROUPS[hinted ? 1 : dealt ? 0 : 2];
}
