/** All that the view shows, and its form in a link, which `docs/web.md` gives. */
import { sizeName } from '../engine/boards';
import { readBoard } from '../engine/reading';
import { linkParts } from '../links';
import { type Cells, cellsOf, COLUMNS, written } from './cells';

/** The library's names, and their words on the page. */
export const ALGORITHMS = {
  bfs: 'Breadth-first',
  bidirectional: 'Bidirectional',
  iddfs: 'Iterative deepening',
  greedy: 'Greedy',
  astar: 'A*',
  idastar: 'IDA*',
};
export const HEURISTICS = {
  misplaced: 'Misplaced tiles',
  manhattan: 'Manhattan',
  'linear-conflict': 'Linear conflict',
  pdb: 'Exact distance',
};
export const WEIGHTS = { '1.0': '1 × h', '1.5': '1.5 × h', '2.0': '2 × h', '5.0': '5 × h' };

export interface Settings {
  algorithm: keyof typeof ALGORITHMS;
  heuristic: keyof typeof HEURISTICS;
  weight: keyof typeof WEIGHTS;
}

export interface Scene {
  start: Cells;
  /** Whether the table of distances takes the place of the two searches. */
  isTable: boolean;
  a: Settings;
  b: Settings;
  /** The expansions made, or in the table the greatest distance filled in. */
  step: number;
}

export type Mode = 'graph' | 'table' | 'tree';

/** On these, A* needs a small part of the work of breadth-first search, and both finish. */
export const FIRST_STARTS = { graph: '341205', tree: '183405276' };

const PLAIN: Settings = { algorithm: 'bfs', heuristic: 'manhattan', weight: '1.0' };

export const FIRST_SCENE: Scene = {
  start: FIRST_STARTS.graph,
  isTable: false,
  a: PLAIN,
  b: { ...PLAIN, algorithm: 'astar' },
  step: 0,
};

export function modeOf({ start, isTable }: Scene): Mode {
  if (start.length > 2 * COLUMNS) return 'tree';
  return isTable ? 'table' : 'graph';
}

export function takesWeight({ algorithm }: Settings): boolean {
  return algorithm === 'astar' || algorithm === 'idastar';
}

export function isInformed(settings: Settings): boolean {
  return settings.algorithm === 'greedy' || takesWeight(settings);
}

export function isDepthFirst({ algorithm }: Settings): boolean {
  return algorithm === 'iddfs' || algorithm === 'idastar';
}

/** Reads any form of a board, and throws unless it is 2×3 or 3×3. */
export function readStart(text: string): Cells {
  const board = readBoard(text, 2, COLUMNS);
  if (board.columns === COLUMNS && [2, 3].includes(board.rows)) return cellsOf(board);
  throw new Error(`this board is ${sizeName(board)}, and searches are drawn for 2×3 and 3×3`);
}

function oneOf<T extends string>(options: Record<T, string>, name: string): T {
  if (Object.hasOwn(options, name)) return name as T;
  throw new Error(`“${name}” is not one of ${Object.keys(options).join(', ')}`);
}

function readSettings(text: string): Settings {
  const [algorithm = '', heuristic = PLAIN.heuristic, ...rest] = text.split(',');
  const weight = rest.join() || PLAIN.weight;
  return {
    algorithm: oneOf(ALGORITHMS, algorithm),
    heuristic: oneOf(HEURISTICS, heuristic),
    weight: oneOf(WEIGHTS, /^\d$/.test(weight) ? `${weight}.0` : weight),
  };
}

function writeSettings(settings: Settings): string {
  const parts: string[] = [settings.algorithm];
  if (isInformed(settings)) parts.push(settings.heuristic);
  if (takesWeight(settings) && settings.weight !== PLAIN.weight) parts.push(settings.weight);
  return parts.join();
}

function readStep(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new Error(`“${text}” is not a number of steps`);
}

/** A part that is missing is as in the first scene. A bad one throws. */
export function readScene(query: string): Scene {
  const part = linkParts(query);
  const scene = {
    start: part('start', readStart) ?? FIRST_SCENE.start,
    isTable: part('show', (text) => oneOf({ table: '' }, text)) !== undefined,
    a: part('a', readSettings) ?? FIRST_SCENE.a,
    b: part('b', readSettings) ?? FIRST_SCENE.b,
    step: part('step', readStep) ?? 0,
  };
  if (scene.isTable && modeOf(scene) === 'tree') throw new Error('The table is drawn for 2×3.');
  return scene;
}

export function writeScene({ start, isTable, a, b, step }: Scene): string {
  const searches = `a=${writeSettings(a)}&b=${writeSettings(b)}`;
  return `start=${written(start, ',')}&${searches}${isTable ? '&show=table' : ''}&step=${step}`;
}
