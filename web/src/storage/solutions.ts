/**
 * Solutions that have been shown, and the place in each. A search with a time limit finds another
 * solution each time, so someone who follows one on a toy depends on its being kept.
 */
import { signal } from '@preact/signals';
import { isCount, Store } from './store';

/** Enough for the modes and slips of several toys, and still a small part of local storage. */
const MOST_KEPT = 40;

export interface KeptSolution {
  /** The query of the address that showed it last. */
  query: string;
  moves: string;
  /** How many of its slides have been made. */
  place: number;
  /** No solution has fewer slides. */
  bound: number;
  /** A solution with just `bound` slides, which was found when this one was already under way. */
  shorter?: string;
  /** When it was last shown, in milliseconds since 1970. */
  date: number;
}

const isMoves = (value: unknown): value is string =>
  typeof value === 'string' && /^[UDLR]*$/.test(value);

const store = new Store<KeptSolution>(
  'solution',
  ({ query, moves, place, bound, shorter, date }) =>
    typeof query === 'string' &&
    isMoves(moves) &&
    isCount(place) &&
    place <= moves.length &&
    isCount(bound) &&
    (shorter === undefined || isMoves(shorter)) &&
    isCount(date)
      ? { query, moves, place, bound, shorter, date }
      : undefined,
  (solution) => solution,
);

/** Reading it has a component drawn again when this tab changes a solution. */
const changes = signal(0);

export function keptSolution(id: string): KeptSolution | undefined {
  void changes.value;
  return store.get(id);
}

function isUnderWay({ place, moves }: KeptSolution): boolean {
  return place > 0 && place < moves.length;
}

function latestFirst(): [string, KeptSolution][] {
  return [...store.all()].sort(([, a], [, b]) => b.date - a.date);
}

export function keepSolution(id: string, solution: Omit<KeptSolution, 'date'>): void {
  if (!store.get(id)) makeRoom();
  store.set(id, { ...solution, date: Date.now() });
  changes.value = changes.peek() + 1;
}

/** The oldest go first, and those that are under way go last. */
function makeRoom(): void {
  const all = latestFirst().sort(([, a], [, b]) => Number(isUnderWay(b)) - Number(isUnderWay(a)));
  for (const [id] of all.slice(MOST_KEPT - 1)) store.remove(id);
}

/** The solution that was followed last, unless that reached its end. */
export function unfinishedSolution(): KeptSolution | undefined {
  const last = latestFirst().find(([, { place }]) => place > 0)?.[1];
  return last && isUnderWay(last) ? last : undefined;
}
