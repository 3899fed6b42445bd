/**
 * Checks a call's arguments, and copies them into a question for the module. A question is plain
 * data, so it can go to a worker, and later changes to the caller's board do not reach it.
 */
import type { Played, Question, Settings, Written } from '../wasm/full.js';
import type { Board, Cell, Options, ScrambleOptions } from './types.js';

const SOLVE_OPTIONS = ['goal', 'metric', 'mode', 'notation', 'timeLimit', 'nodeLimit'];
/** The searches for a review's splits count no nodes. */
const REVIEW_OPTIONS = ['goal', 'metric', 'notation', 'timeLimit'];
const SCRAMBLE_OPTIONS = ['goal', 'metric', 'seed', 'distance', 'timeLimit', 'nodeLimit'];
const SEEDS = 2n ** 64n;
/** The module counts distances in 32 bits. */
const MAX_DISTANCE = 2 ** 32 - 1;
const ONLY_ASYNC = "only the calls of 'taquin/async' take a signal";

export function length(board: Board, options: object): Question {
  const [name] = Object.keys(options);
  if (name === 'signal') throw new TypeError(ONLY_ASYNC);
  if (name !== undefined) throw new TypeError(`slidingPuzzle has no option "${name}". Use solve`);
  return { length: { board: written('board', board) } };
}

export function solve(board: Board, options: Options): Question {
  return { solve: { board: written('board', board), settings: settings(options, SOLVE_OPTIONS) } };
}

export function check(board: Board, options: Options): Question {
  return { check: { board: written('board', board), settings: settings(options, ['goal']) } };
}

export function hint(board: Board, options: Options): Question {
  return { hint: { board: written('board', board), settings: settings(options, SOLVE_OPTIONS) } };
}

export function review(board: Board, moves: string | readonly Cell[], options: Options): Question {
  return {
    review: {
      board: written('board', board),
      moves: played(moves),
      settings: settings(options, REVIEW_OPTIONS),
    },
  };
}

export function scramble(size: string, options: ScrambleOptions): Question {
  if (typeof size !== 'string') refuse('size', "text such as '4x4'", size);
  return {
    scramble: {
      size,
      settings: settings(options, SCRAMBLE_OPTIONS),
      seed: seed(options.seed),
      distance: whole('distance', options.distance, MAX_DISTANCE),
    },
  };
}

/** Throws unless the options are an object. */
export function checkOptions(options: unknown): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options))
    refuse('options', 'an object', options);
}

function settings(options: Options, names: string[]): Settings {
  checkOptions(options);
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown === 'signal') throw new TypeError(ONLY_ASYNC);
  if (unknown !== undefined)
    throw new TypeError(`this call has no option "${unknown}". It has ${names.join(', ')}`);
  const { goal = 'last', timeLimit } = options;
  if (timeLimit !== undefined && !(typeof timeLimit === 'number' && timeLimit >= 0))
    refuse('timeLimit', 'a number of seconds, 0 or more', timeLimit);
  return {
    goal: written('goal', goal),
    mode: choice('mode', options.mode, ['auto', 'shortest', 'human']),
    metric: choice('metric', options.metric, ['single', 'multi']),
    notation: choice('notation', options.notation, ['tile', 'gap']),
    seconds: timeLimit,
    nodes: whole('nodeLimit', options.nodeLimit, Number.MAX_SAFE_INTEGER),
  };
}

function written(name: string, board: unknown): Written {
  if (typeof board === 'string') return { text: board };
  if (!Array.isArray(board)) refuse(name, 'an array of rows, or text', board);
  const row = (cells: unknown, y: number): string[] => {
    const place = `${name}: row ${y + 1}`;
    if (!isList(cells)) refuse(place, 'an array of cells', cells);
    return Array.from(cells, (value, x) => cell(`${place}, column ${x + 1}`, value));
  };
  return { rows: Array.from(board, row) };
}

function played(moves: unknown): Played {
  if (typeof moves === 'string') return { text: moves };
  if (!isList(moves)) refuse('moves', 'text, or an array of the tiles to push', moves);
  return { tiles: Array.from(moves, (value, index) => tile(`moves: item ${index + 1}`, value)) };
}

/** The module joins the tiles with spaces, so an empty one would vanish, and one with a space count twice. */
function tile(place: string, value: unknown): string {
  const text = cell(place, value);
  return /^\S+$/.test(text) ? text : refuse(place, 'one tile', value);
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView));
}

function cell(place: string, value: unknown): string {
  if (typeof value === 'string' || Number.isInteger(value)) return String(value);
  return refuse(place, 'a whole number or a string', value);
}

/** The first choice is the default. */
function choice(name: string, value: string | undefined, choices: [string, ...string[]]): string {
  if (value === undefined) return choices[0];
  return choices.includes(value) ? value : refuse(name, `'${choices.join("' or '")}'`, value);
}

function whole(name: string, value: number | undefined, most: number): number | undefined {
  if (value === undefined || (Number.isInteger(value) && value >= 0 && value <= most)) return value;
  return refuse(name, `a whole number from 0 to ${most}`, value);
}

function seed(value: unknown = crypto.getRandomValues(new BigUint64Array(1))[0]): string {
  // A larger number may have lost digits, and would give another board than the command's.
  const exact = Number.isSafeInteger(value) ? BigInt(value as number) : value;
  if (typeof exact === 'bigint' && exact >= 0n && exact < SEEDS) return String(exact);
  return refuse('seed', 'a whole number from 0 to 2**64 - 1, as a bigint from 2**53', value);
}

function refuse(name: string, expected: string, value: unknown): never {
  throw new TypeError(`${name} must be ${expected}, not ${described(value)}`);
}

function described(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `the bigint ${value}`;
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return 'an array';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}
