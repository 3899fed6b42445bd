/** Games and solutions as addresses. `docs/web.md` gives their form, which is kept for ever. */
import { fitting, goalName, goalOf, isSmall, type Size } from './engine/boards';
import {
  type Board,
  type Grid,
  messageOf,
  type Mode,
  type Puzzle,
  readMode,
  replay,
  replayPuzzle,
} from './engine/library';
import { gridOf, plainBoards, puzzleGoalName, writeGrid } from './engine/puzzles';
import { makePuzzle, readBoard, readGrid } from './engine/reading';
import { writeAddress } from './route';

/** More would make the page crawl. The method needs about 2,000 on the largest board. */
const MOST_SLIDES = 20_000;

/** In place of an id of pieces, this draws the tiles with the picture that was chosen for Play. */
export const OWN_PICTURE = 'picture';

export interface Link {
  board: Board;
  goal: Board;
  moves?: string;
  mode?: Mode;
}

/** What the Solve view is asked. */
export interface Question extends Pick<Link, 'moves' | 'mode'> {
  puzzle: Puzzle;
  /** The id of the pieces, in this browser's storage, that the tiles are drawn with. */
  pieces?: string;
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

export function hasLinkParts(query: string): boolean {
  return ['board', 'goal', 'moves', 'mode'].some((name) => new URLSearchParams(query).has(name));
}

/** Reads the board of a link, which must have one if it has any other part. */
function boardPart<T extends Size>(query: string, read: (text: string) => T): T | undefined {
  const board = linkParts(query)('board', (text) => fitting(read(text)));
  if (!board && hasLinkParts(query)) throw new Error('It has no board.');
  return board;
}

/** Nothing where the address has no board. A bad one throws, with the part at fault. */
export function readLink(query: string): Link | undefined {
  const part = linkParts(query);
  const board = boardPart(query, (text) => readBoard(text, 4, 4));
  if (!board) return undefined;
  return {
    board,
    goal: part('goal', (text) => goalOf(board, text)) ?? goalOf(board),
    moves: part('moves', (text) => replay(board, text, MOST_SLIDES).moves),
    mode: part('mode', readMode),
  };
}

/** As `readLink`, for the Solve view, which takes any puzzle. */
export function readQuestion(query: string): Question | undefined {
  const part = linkParts(query);
  const start = boardPart(query, (text) => readGrid(text, 4, 4));
  const puzzle =
    start &&
    (part('goal', (text) => makePuzzle(start, text)) ??
      part('board', () => makePuzzle(start, 'last')));
  if (!puzzle) return undefined;
  const moves = part(
    'moves',
    (text) => replayPuzzle(puzzle.start, puzzle.goal, text, MOST_SLIDES).moves,
  );
  // On other puzzles a proof may take very long at any size, and `auto` gives one where it can.
  const usual: Mode = plainBoards(puzzle) && isSmall(puzzle.board) ? 'shortest' : 'auto';
  const mode = part('mode', readMode) ?? (moves ? undefined : usual);
  return { puzzle, moves, mode, pieces: part('pieces', (id) => /^\w+$/.exec(id)?.[0]) };
}

/** Walls, open cells and words are escaped, since a chat program ends a link at a bare `?`. */
function gridPart(grid: Grid): string {
  return writeGrid({ ...grid, cells: grid.cells.map(encodeURIComponent) }).replaceAll(' ', ',');
}

function writeQuery(start: Grid, goal: string, { moves, mode, pieces }: Partial<Question>): string {
  const parts = { board: gridPart(start), goal: goal === 'last' ? '' : goal, moves, mode, pieces };
  return Object.entries(parts)
    .flatMap(([key, text]) => (text ? `${key}=${text}` : []))
    .join('&');
}

export function gameQuery(link: Link): string {
  return writeQuery(gridOf(link.board), goalName(link.goal) ?? gridPart(gridOf(link.goal)), link);
}

export function questionQuery(question: Question): string {
  const { puzzle } = question;
  return writeQuery(puzzle.start, puzzleGoalName(puzzle) ?? gridPart(puzzle.goal), question);
}

/** The address of a game. It is all in the fragment, since hosts refuse a long query. */
export function writeLink(link: Link): string {
  return writeAddress('play', gameQuery(link));
}

export function writeQuestion(question: Question): string {
  return writeAddress('solve', questionQuery(question));
}
