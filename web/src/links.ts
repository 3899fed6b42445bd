/** Games and solutions as addresses. `docs/web.md` gives their form, which is kept for ever. */
import { fitting, goalName, goalOf } from './engine/boards';
import {
  type Board,
  messageOf,
  type Mode,
  readBoard,
  readMode,
  replay,
  writeBoard,
} from './engine/library';

/** More would make the page crawl. The method needs about 2,000 on the largest board. */
const MOST_SLIDES = 20_000;

export interface Link {
  board: Board;
  goal: Board;
  moves?: string;
  mode?: Mode;
}

type PartReader = <T>(name: string, read: (text: string) => T) => T | undefined;

/** Gives a reader for the parts of a query. Its errors name the part at fault. */
export function linkParts(query: string): PartReader {
  const parts = new URLSearchParams(query);
  return (name, read) => {
    const [text, second] = parts.getAll(name);
    try {
      if (second !== undefined) throw new Error('it is given twice');
      return text === undefined ? undefined : read(text);
    } catch (error) {
      throw new Error(`In its ${name}: ${messageOf(error)}`, { cause: error });
    }
  };
}

/** Nothing where the address has no board. A bad one throws, with the part at fault. */
export function readLink(query: string): Link | undefined {
  const part = linkParts(query);
  const board = part('board', (text) => fitting(readBoard(text, 4, 4)));
  if (!board) {
    if (['goal', 'moves', 'mode'].some((name) => new URLSearchParams(query).has(name)))
      throw new Error('It has no board.');
    return undefined;
  }
  return {
    board,
    goal: part('goal', (text) => goalOf(board, text)) ?? goalOf(board),
    moves: part('moves', (text) => replay(board, text, MOST_SLIDES).moves),
    mode: part('mode', readMode),
  };
}

export function writeLink({ board, goal, moves, mode }: Link, view: 'play' | 'solve'): string {
  const write = (board: Board): string => writeBoard(board).replaceAll(' ', ',');
  const name = goalName(goal) ?? write(goal);
  const parts = { board: write(board), goal: name === 'last' ? '' : name, moves, mode };
  const query = Object.entries(parts).flatMap(([key, text]) => (text ? `${key}=${text}` : []));
  return new URL(`?${query.join('&')}${view === 'play' ? '' : '#solve'}`, location.href).href;
}
