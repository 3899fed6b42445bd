/** The calls that run in a worker. */
import type { Question } from '../wasm/full.js';
import * as questions from './questions.js';
import { enqueue, type Runner } from './queue.js';
import type {
  Answer,
  Board,
  Cell,
  Check,
  Hint,
  Options,
  Review,
  ScrambleOptions,
} from './types.js';

interface Cancellable {
  /** Aborting it ends the call, whose promise is then rejected with the signal's reason. */
  signal?: AbortSignal;
}

let runner: Runner;

/**
 * The entry point says how its platform runs a worker. It is left out of the declarations, which would
 * otherwise need the DOM's types.
 * @internal
 */
export function runOn(platform: Runner): void {
  runner = platform;
}

async function ask<Result, Given extends Cancellable>(
  options: Given,
  question: (rest: Omit<Given, 'signal'>) => Question,
): Promise<Result> {
  questions.checkOptions(options);
  const { signal, ...rest } = options;
  if (signal !== undefined && typeof signal?.throwIfAborted !== 'function')
    throw new TypeError('signal must be an AbortSignal, such as the signal of an AbortController');
  return (await enqueue({ runner, request: question(rest), signal })) as Result;
}

/**
 * The fewest slides that put the board in order with the gap (0) last, or -1 if no slides do.
 * The number is always exact, which above 16 cells can take hours, or for ever.
 */
export function slidingPuzzle(board: Board, options: Cancellable = {}): Promise<number> {
  return ask(options, (rest) => questions.length(board, rest));
}

/** Finds a solution, or that there is none. */
export function solve(board: Board, options: Options & Cancellable = {}): Promise<Answer> {
  return ask(options, (rest) => questions.solve(board, rest));
}

/** Decides whether a board can be solved, without any search. */
export function check(
  board: Board,
  options: Pick<Options, 'goal'> & Cancellable = {},
): Promise<Check> {
  return ask(options, (rest) => questions.check(board, rest));
}

/**
 * The next move: on a shortest way where `solve` proves one, and else the human method's. Where that
 * method does not apply, it is the first move of some solution.
 */
export function hint(board: Board, options: Options & Cancellable = {}): Promise<Hint> {
  return ask(options, (rest) => questions.hint(board, rest));
}

/** Replays moves, as text or as the tiles to push. Where `solve` proves, it finds each wasted one. */
export function review(
  board: Board,
  moves: string | readonly Cell[],
  options: Omit<Options, 'mode' | 'nodeLimit'> & Cancellable = {},
): Promise<Review> {
  return ask(options, (rest) => questions.review(board, moves, rest));
}

/** The rows of a random solvable board that is not the goal. A size such as `2x3` has rows first. */
export function scramble(
  size: string,
  options: ScrambleOptions & Cancellable = {},
): Promise<Cell[][]> {
  return ask(options, (rest) => questions.scramble(size, rest));
}
