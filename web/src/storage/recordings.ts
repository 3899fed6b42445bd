/**
 * The slides of finished games, and the time of each. They are in IndexedDB, since a few thousand would
 * fill local storage.
 */
import { createStore, delMany, getMany, setMany, type UseStore } from 'idb-keyval';
import { isSame, SIDES } from '../engine/boards';
import { type Board, replay } from '../engine/library';
import { type Fields, isCount, isLaterThan } from './store';

const VERSION = 1;

export interface PlayedBoard {
  start: Board;
  goal: Board;
  moves: string;
  /** The game's clock at each slide, in milliseconds. */
  times: number[];
}

/** The boards of a game, in order. Only a relay has more than one. */
export type Recording = PlayedBoard[];

export function isSide(value: unknown): value is number {
  return SIDES.includes(value as number);
}

export function isTimes(value: unknown, slides: number): value is number[] {
  return (
    Array.isArray(value) &&
    value.length === slides &&
    value.every((time, index) => isCount(time) && time >= (value[index - 1] ?? 0))
  );
}

function readBoard(value: unknown): Board {
  const { rows, columns, cells } = (value ?? {}) as Fields;
  if (isSide(rows) && isSide(columns) && Array.isArray(cells) && cells.every(isCount))
    return { rows, columns, cells };
  throw new Error('a board is missing or damaged');
}

/** Throws, with the cause, unless the slides solve each board and the clock never goes back. */
export function readRecording(value: unknown): Recording {
  if (!Array.isArray(value)) throw new Error('it is not a list of boards');
  const boards = value.map((fields: Fields | null) => {
    const { moves, times } = fields ?? {};
    const [start, goal] = [readBoard(fields?.start), readBoard(fields?.goal)];
    if (typeof moves !== 'string' || !/^[UDLR]+$/.test(moves))
      throw new Error('its moves are not the letters U, D, L and R');
    if (!isSame(replay(start, moves).board, goal))
      throw new Error('its moves do not solve the board');
    if (!isTimes(times, moves.length)) throw new Error('its times do not fit its moves');
    return { start, goal, moves, times };
  });
  const times = boards.flatMap((board) => board.times);
  if (!isTimes(times, times.length)) throw new Error('its times go back between boards');
  return boards;
}

let opened: UseStore | undefined;

function database(): UseStore {
  return (opened ??= createStore('taquin', 'recordings'));
}

/** Like each call below, it leaves IndexedDB unopened when it has nothing to do, as that may be blocked. */
async function entriesOf(ids: string[]): Promise<(Fields | undefined)[]> {
  return ids.length > 0 ? getMany<Fields | undefined>(ids, database()) : [];
}

function decoded(entry: Fields | undefined): Recording | undefined {
  try {
    return entry?.version === VERSION ? readRecording(entry.boards) : undefined;
  } catch {
    return undefined;
  }
}

/** An entry that is missing, damaged or from a later release gives nothing. */
export async function keptRecordings(ids: string[]): Promise<(Recording | undefined)[]> {
  return (await entriesOf(ids)).map(decoded);
}

/** Stores those whose entry is missing or damaged, and returns their ids. */
export async function supplyRecordings(offered: [id: string, Recording][]): Promise<string[]> {
  const entries = await entriesOf(offered.map(([id]) => id));
  const needed = offered.filter(
    (_, index) => !decoded(entries[index]) && !isLaterThan(VERSION, entries[index]),
  );
  await keepRecordings(needed);
  return needed.map(([id]) => id);
}

/** Stores all of them or, if it fails, none. */
export async function keepRecordings(entries: [id: string, Recording][]): Promise<void> {
  if (entries.length === 0) return;
  await setMany(
    entries.map(([id, boards]) => [id, { version: VERSION, boards }]),
    database(),
  );
}

export async function removeRecordings(ids: string[]): Promise<void> {
  if (ids.length > 0) await delMany(ids, database());
}
