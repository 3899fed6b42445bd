export type Mode = 'auto' | 'shortest' | 'human';

export type DrillKind = 'tile' | 'row-end' | 'trap' | 'column' | 'corner' | 'shut-in' | 'column-trap' | 'column-shut-in';

export interface Answer {
  solvable: boolean;
  /** -1 for an impossible board. */
  length: number | undefined;
  moves?: string;
  tiles?: number[];
  shortest?: boolean;
  lower_bound?: number;
  nodes?: number;
  seconds?: number;
  limit?: string;
  steps: Step[];
}

export interface Step {
  kind: string;
  tiles: number[];
  moves: string;
  text: string;
  summary: string;
  instructions: Instruction[];
  /** The cell that each of the tiles goes to. */
  targets: number[];
  /** The cells that are finished before the step. */
  finished: number[];
  /** What each of its slides is for. */
  reasons: string[];
}

export interface Instruction {
  text: string;
  /** How many of the step's slides carry it out. */
  slides: number;
}

export interface Hint {
  solvable: boolean;
  move: string | undefined;
  tile: number | undefined;
  reason: string;
  plan?: string;
  remaining?: number;
  limit?: string;
  /** Where the slide is the method's. */
  step: Step | undefined;
}

export interface Review {
  legal: boolean;
  solved: boolean;
  length: number;
  shortest_length?: number;
  best_length: number | undefined;
  /** The slides that led away from the goal, counted from 1. */
  wasted: number[] | undefined;
  better?: (string | undefined)[];
  distances?: number[];
  limit?: string;
  splits?: Split[];
  /** The name of the lesson that would help most. */
  lesson?: string;
}

export interface Split {
  kind: string;
  number?: number;
  length: number;
  method_length: number;
  best_length: number;
  shortest: boolean;
}

export interface Drill {
  board: Board;
  step: Step;
}

export interface Lesson {
  name: string;
  title: string;
  introduction: string;
  instructions: string[];
  afterword: string;
  why?: string;
  drills: DrillKind[];
  boards: Board[];
}
