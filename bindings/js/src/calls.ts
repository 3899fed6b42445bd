/** The calls that run on the caller's thread. The entry point has loaded the module. */
import { ask } from '../wasm/full.js';
import * as questions from './questions.js';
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

/**
 * The fewest slides that put the board in order with the gap (0) last, or -1 if no slides do.
 * The number is always exact, which above 16 cells can take hours, or for ever.
 */
export function slidingPuzzle(board: Board): number;
export function slidingPuzzle(board: Board, extra?: unknown): number {
  // Options, such as a goal, are refused and not passed over. An index, as `map` gives one, is harmless.
  const options = typeof extra === 'object' && extra !== null ? extra : {};
  return ask(questions.length(board, options)) as number;
}

/** Finds a solution, or that there is none. */
export function solve(board: Board, options: Options = {}): Answer {
  return ask(questions.solve(board, options)) as Answer;
}

/** Decides whether a board can be solved, without any search. */
export function check(board: Board, options: Pick<Options, 'goal'> = {}): Check {
  return ask(questions.check(board, options)) as Check;
}

/**
 * The next move: on a shortest way where `solve` proves one, and else the human method's. Where that
 * method does not apply, it is the first move of some solution.
 */
export function hint(board: Board, options: Options = {}): Hint {
  return ask(questions.hint(board, options)) as Hint;
}

/** Replays moves, as text or as the tiles to push. Where `solve` proves, it finds each wasted one. */
export function review(
  board: Board,
  moves: string | readonly Cell[],
  options: Omit<Options, 'mode' | 'nodeLimit'> = {},
): Review {
  return ask(questions.review(board, moves, options)) as Review;
}

/** The rows of a random solvable board that is not the goal. A size such as `2x3` has rows first. */
export function scramble(size: string, options: ScrambleOptions = {}): Cell[][] {
  return ask(questions.scramble(size, options)) as Cell[][];
}
