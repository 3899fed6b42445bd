/** The count that decides whether a board can be solved, cut into one small thought at a time. */
import { goalOf } from '../engine/boards';
import { type Board, check } from '../engine/library';
import { count, listed } from '../engine/words';
import type { Pair } from '../ui/Pairs';

export interface Thought {
  words: string;
  /** The tiles that it is about. */
  tiles: number[];
  /** The pair that it finds, if any. */
  pair?: Pair;
}

function evenOrOdd(number: number): string {
  return number % 2 === 0 ? 'even' : 'odd';
}

/** The last thought: what the count says about the board. */
export function conclusion(board: Board): string {
  const { inversions, gap_row, solvable } = check(board, goalOf(board));
  const verdict = solvable ? 'so it can be solved' : 'so it is impossible';
  const pairs = `${count(inversions, 'pair')} in all. The board is ${board.columns} wide`;
  if (board.columns % 2 === 1)
    return `${pairs}, and ${inversions} is ${evenOrOdd(inversions)}, ${verdict}.`;
  const sum = inversions + gap_row;
  return `${pairs}, so add the gap’s row from the bottom: ${inversions} + ${gap_row} = ${sum}. That is ${evenOrOdd(sum)}, ${verdict}.`;
}

export function thoughtsOn(board: Board): Thought[] {
  const { pairs } = check(board, goalOf(board));
  const tiles = board.cells.filter((tile) => tile !== 0);
  const thoughts: Thought[] = [{ words: `Row by row, it reads ${tiles.join(', ')}.`, tiles: [] }];
  // Consecutive tiles that begin no pair share one thought.
  let passed: number[] = [];
  for (const [index, tile] of tiles.entries()) {
    const own = pairs.filter(([first]) => first === tile);
    if (own.length === 0) passed.push(tile);
    if (passed.length > 0 && (own.length > 0 || index === tiles.length - 1)) {
      const which = passed.length > 1 ? `any of ${listed(passed)}` : listed(passed);
      thoughts.push({ words: `No smaller tile comes after ${which}.`, tiles: passed });
      passed = [];
    }
    for (const pair of own) {
      const words = `${pair[1]} is smaller than ${tile}, and comes after it. That makes ${count(pairs.indexOf(pair) + 1, 'pair')}.`;
      thoughts.push({ words, tiles: pair, pair });
    }
  }
  return [...thoughts, { words: conclusion(board), tiles: [] }];
}
