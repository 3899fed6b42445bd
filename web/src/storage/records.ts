/** Finished games. */
import { signal } from '@preact/signals';
import {
  keepRecordings,
  keptRecordings,
  type Recording,
  removeRecordings,
  supplyRecordings,
} from './recordings';
import { type Fields, isCount, Store, trouble } from './store';

/** Version 2 added `mode`, `pushes` and `hasReplay`. */
const VERSION = 2;

export const PLAY_MODES = { standard: 'Standard', relay: 'Relay', blind: 'Blind' } as const;

export type PlayMode = keyof typeof PLAY_MODES;

export function isPlayMode(value: unknown): value is PlayMode {
  return typeof value === 'string' && Object.hasOwn(PLAY_MODES, value);
}

export interface Result {
  /** A relay has the size of its first board. */
  rows: number;
  columns: number;
  mode: PlayMode;
  slides: number;
  /** Multi-tile moves. Records of version 1 have no such count. */
  pushes?: number;
  milliseconds: number;
  hinted: boolean;
  /** False for a board from a link, or one that was started again. */
  dealt: boolean;
  date: number;
  hasReplay: boolean;
}

/** Throws with the name of the first field that is missing or not sound. */
export function readResult(fields: Fields): Result {
  function field<T>(name: string, isSound: (value: unknown) => value is T, kind: string): T {
    const value = fields[name];
    if (isSound(value)) return value;
    throw new Error(`“${name}” is ${value === undefined ? 'missing' : `not ${kind}`}`);
  }
  const whole = (name: string): number => field(name, isCount, 'a whole number of 0 or more');
  const flag = (name: string): boolean =>
    field(name, (value) => typeof value === 'boolean', 'true or false');
  return {
    rows: whole('rows'),
    columns: whole('columns'),
    mode: field('mode', isPlayMode, 'standard, relay or blind'),
    slides: whole('slides'),
    pushes: fields.pushes === undefined ? undefined : whole('pushes'),
    milliseconds: whole('milliseconds'),
    hinted: flag('hinted'),
    dealt: flag('dealt'),
    date: whole('date'),
    hasReplay: flag('hasReplay'),
  };
}

const store = new Store<Result>(
  'record',
  (fields) =>
    readResult(fields.version === 1 ? { ...fields, mode: 'standard', hasReplay: false } : fields),
  (result) => result,
  VERSION,
);

/** By the id of their game. */
export const results = signal(store.all());
store.watch((id) => refresh([id]));

/** Reads only the given entries again, as a keen player has thousands. */
function refresh(ids: string[]): void {
  const all = new Map(results.peek());
  for (const id of ids) {
    const result = store.get(id);
    if (result) all.set(id, result);
    else all.delete(id);
  }
  results.value = all;
}

function reportBlocked(): void {
  trouble.value = 'blocked';
}

/** A game has one record, even if a second tab finishes it too. */
export function record(id: string, result: Result, recording?: Recording): void {
  if (!store.has(id)) {
    store.set(id, result);
    if (recording) keepRecordings([[id, recording]]).catch(reportBlocked);
  }
  refresh([id]);
}

/** Stores a record's replay again, since closing the page just after a finish can cut its writing short. */
export function secureReplay(id: string, recording: Recording): void {
  const result = store.get(id);
  // A finish after an undo is not the one that was recorded.
  if (result?.hasReplay && result.milliseconds === recording.at(-1)?.times.at(-1))
    keepRecordings([[id, recording]]).catch(reportBlocked);
}

/** Returns a function that brings the record back, with its replay. */
export function removeRecord(id: string, result: Result): () => void {
  const removal = keptRecordings([id]).then(async ([recording]) => {
    if (recording) await removeRecordings([id]);
    return recording;
  });
  store.remove(id);
  refresh([id]);
  const removed = removal.catch(() => undefined);
  return () => void removed.then((recording) => record(id, result, recording));
}

export interface FullRecord {
  id: string;
  result: Result;
  recording?: Recording;
}

/** Whether two records of one id are of the same finish, so that the replay of one fits the other. */
function isSameFinish(a: Result, b: Result): boolean {
  const fields = ['rows', 'columns', 'slides', 'milliseconds'] as const;
  return fields.every((field) => a[field] === b[field]);
}

/**
 * Adds the records that are missing or damaged here, and gives the others any replay that they have lost.
 * Returns how many there were of each. If they do not all fit, it changes nothing and throws.
 */
export async function addRecords(
  records: FullRecord[],
): Promise<{ added: number; replaysRestored: number }> {
  const added = records.filter(({ id }) => !store.has(id));
  const known = records.flatMap(({ id, result, recording }) => {
    const own = store.get(id);
    return recording && own && isSameFinish(own, result) ? [{ id, result: own, recording }] : [];
  });
  const supplied = await supplyRecordings(
    [...added, ...known].flatMap(({ id, recording }) => (recording ? [[id, recording]] : [])),
  ).catch((cause: unknown) => {
    throw new Error('this browser’s storage for replays is blocked or full', { cause });
  });
  const changed = [
    ...added,
    ...known
      .filter(({ result }) => !result.hasReplay)
      .map(({ id, result }) => ({ id, result: { ...result, hasReplay: true } })),
  ];
  if (!store.setAll(changed.map(({ id, result }) => [id, result]))) {
    await removeRecordings(supplied);
    throw new Error('this browser’s storage is blocked or full');
  }
  refresh(changed.map(({ id }) => id));
  const knownIds = new Set(known.map(({ id }) => id));
  return { added: added.length, replaysRestored: supplied.filter((id) => knownIds.has(id)).length };
}

/** The oldest first. Where IndexedDB is blocked they come without replays. */
export async function allRecords(): Promise<FullRecord[]> {
  const all = [...results.peek()].sort(([, a], [, b]) => a.date - b.date);
  const recordings = await keptRecordings(all.map(([id]) => id)).catch(() => []);
  return all.map(([id, result], index) => ({ id, result, recording: recordings[index] }));
}
