/** The public types. Results have the fields of the command's JSON, and later versions may add to them. */

/** A tile's number or label, 0 for the gap, `=` for a wall, or in a goal `?` for any tile. */
export type Cell = number | string;

/** Rows from the top, or any text that the command reads, such as `1 2 3/4 5 0`. */
export type Board = readonly ArrayLike<Cell>[] | string;

export interface Options {
  /** A board, or `last` (the default), `first`, `snail`, `snake`, `own`, `first-row` or `fringe`. */
  goal?: Board;
  /** `single` counts slides, and is the default. `multi` counts a run in one direction once. */
  metric?: 'single' | 'multi';
  /**
   * `auto`, the default, is proven shortest on a plain board of up to 16 cells (in `multi`, up to 12
   * and 4x4), and otherwise the best found in about two seconds or `timeLimit`. `shortest` is proven,
   * however long that takes. `human` is the row-by-row method.
   */
  mode?: 'auto' | 'shortest' | 'human';
  /** Whether letters name the way that the `tile` goes, as by default, or the `gap`. */
  notation?: 'tile' | 'gap';
  /** In seconds. A search that it cuts short gives the best so far. */
  timeLimit?: number;
  /** The same for the boards that a search generates, give or take a few thousand. */
  nodeLimit?: number;
}

export interface ScrambleOptions extends Omit<Options, 'mode' | 'notation'> {
  /** From 0 to 2⁶⁴ − 1, and by default random. A seed gives the same board everywhere and for ever. */
  seed?: number | bigint;
  /** The number of moves that the board is proven to need. */
  distance?: number;
}

interface Start {
  board: Cell[][];
  /** Where the board's text had a goal of its own. */
  goal?: Cell[][];
  solvable: boolean;
}

interface Limited {
  /** What came before the proof that was asked for: `time`, `nodes`, `memory` or `length`. */
  limit?: string;
}

export interface Answer extends Start, Limited {
  /** -1 for an impossible board, and null where a `limit` came before any solution. */
  length: number | null;
  /** A letter for each slide: U, D, L or R. */
  moves?: string;
  /** The tile that each slide pushes. */
  tiles?: Cell[];
  /** Whether no solution is shorter, by proof. */
  shortest?: boolean;
  /** A length that the board is proven to need. */
  lower_bound?: number;
  nodes?: number;
  /** The time of the search, without that for building tables. */
  seconds?: number;
  metric?: 'multi';
  /** In the mode `human`. */
  steps?: {
    /** `tile`, `row-end`, `column`, `corner` or `gap`. */
    kind: string;
    tiles: Cell[];
    moves: string;
    summary: string;
    /** Each with the number of the step's slides that carry it out. */
    instructions: { text: string; slides: number }[];
    /** All the words of the step. */
    text: string;
  }[];
}

export interface Check extends Start {
  /** In sentences, whose wording may change. */
  reason: string;
  /** For a plain board, the pairs of tiles that are not in the goal's reading order. */
  inversions?: number;
  /** For a plain board, the gap's row, counted from the bottom as 1. */
  gap_row?: number;
  /** For an impossible plain board, two tiles whose exchange makes it solvable. */
  swap?: [number, number];
}

export interface Hint extends Start, Limited {
  /** A letter for each slide of the move. Null on a solved or impossible board, and so is `tile`. */
  move: string | null;
  tile: Cell | null;
  reason: string;
  /** Where the slide is the method's, the words of its whole step. */
  plan?: string;
  /** The shortest length from here, where it is proven. */
  remaining?: number;
}

export interface Review extends Limited {
  legal: boolean;
  solved: boolean;
  /** The moves up to any illegal one. */
  length: number;
  /** The first illegal move, counted from 1. */
  illegal_move?: number;
  /** Why that move is illegal. */
  reason?: string;
  /** Where it is proven. */
  shortest_length?: number;
  best_length: number | null;
  /** The moves, counted from 1, that brought the goal no nearer. Null unless distances are exact. */
  wasted: number[] | null;
  /** A better move for each wasted one. */
  better?: (string | null)[];
  /** At the start and after each move. */
  distances?: number[];
  /** For a solved game in slides, what each row and column took. */
  splits?: {
    /** `row`, `column`, `corner` or `rest`. */
    kind: string;
    number?: number;
    length: number;
    method_length: number;
    best_length: number;
    shortest: boolean;
  }[];
  /** The name of the lesson that would help most. */
  lesson?: string;
}
