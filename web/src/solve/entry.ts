/** A puzzle that is being entered. */
import { batch, computed, effect, signal } from '@preact/signals';
import { type Size } from '../engine/boards';
import { type Grid, type Puzzle } from '../engine/library';
import { PUZZLE_GOALS, puzzleGoalName, writeGrid } from '../engine/puzzles';
import { makePuzzle, readGrid } from '../engine/reading';
import type { Question } from '../links';
import { recall, remember } from '../storage/tab';
import {
  blank,
  completed,
  type Draft,
  isSameSize,
  leftOpen,
  numberedLike,
  storedDraft,
  withWallsOf,
} from './draft';
import { goalKeys, type Key, startKeys, type TileSet, tileSetOf } from './keypad';

export type Side = 'start' | 'goal';

export interface GoalChoice {
  /** A goal's name, or `other` for the one in `text`. */
  name: string;
  text: string;
  /** The cells that `text` was written from, where they were tapped in. */
  tapped?: Draft;
}

export interface TypedText {
  value: string;
  state: 'typed' | 'refused' | 'read';
  /** The cells as they were when the text last changed. */
  over?: Draft;
}

function storedGoal(stored: unknown): GoalChoice {
  const { name = '', text, tapped } = (stored ?? {}) as Partial<GoalChoice>;
  return (name === 'other' || Object.keys(PUZZLE_GOALS).includes(name)) && typeof text === 'string'
    ? { name, text, tapped: storedDraft(tapped) }
    : { name: 'last', text: '' };
}

export class Entry {
  readonly start = signal(storedDraft(recall('draft')) ?? blank({ rows: 4, columns: 4 }));
  readonly goal = signal(storedGoal(recall('goal')));
  /** Which of the two the cells show. */
  readonly side = signal<Side>('start');
  readonly tileSet = signal<TileSet>(tileSetOf(this.start.peek()));
  /** The cell that the next tile goes into. */
  readonly cursor = signal<number | undefined>(0);
  /** What is in the field for text, and whether the reader has seen it as it stands. */
  readonly text = signal<TypedText>({ value: '', state: 'read' });
  /** The start for which the goal was last put back to the usual one, so that this can be said. */
  readonly goalDroppedFor = signal<Draft | undefined>(undefined);
  /** The cells that are being edited. */
  readonly draft = computed(() =>
    this.side.value === 'start' ? this.start.value : this.goalDraft(),
  );
  /** For each change, the earlier value of what it changed. */
  private readonly past: { start?: Draft; goal?: GoalChoice }[] = [];

  constructor() {
    effect(() => remember('draft', this.start.value));
    effect(() => remember('goal', this.goal.value));
    this.turnTo('start');
  }

  /** What a history entry needs in order to show these cells again. */
  snapshot(): { start: Draft; goal: GoalChoice } {
    return { start: this.start.value, goal: this.goal.value };
  }

  restore(snapshot: unknown): void {
    const stored = (snapshot ?? {}) as Partial<ReturnType<Entry['snapshot']>>;
    const start = storedDraft(stored.start);
    if (start && JSON.stringify(stored) !== JSON.stringify(this.snapshot()))
      this.fill(start, storedGoal(stored.goal));
  }

  /** The goal as the library reads it: a name, or cells. */
  goalText(): string {
    const [{ name, text }, tapped] = [this.goal.value, this.tappedGoal()];
    return name !== 'other' ? name : tapped ? writeGrid(leftOpen(tapped)) : text;
  }

  /** Throws where the goal does not fit. Until the start is whole, a named goal has numbers. */
  goalGrid(): Grid {
    const [draft, text] = [this.start.value, this.goalText()];
    const start = completed(draft);
    if (start) return makePuzzle(start, text).goal;
    if (this.goal.value.name === 'other') return readGrid(text, draft.rows, draft.columns);
    return makePuzzle(numberedLike(draft), text === 'own' ? 'last' : text).goal;
  }

  keys(): Key[] {
    const start = this.start.value;
    if (this.side.value === 'goal') return goalKeys(completed(start) ?? start);
    // Where each tile has its own cell, the last cell has a tile too, and another is absent.
    const highest = start.cells.length - (this.goal.value.name === 'own' ? 0 : 1);
    return startKeys(start, this.tileSet.value, highest);
  }

  /** The cursor goes to the first empty cell from `from` on, or else before it. */
  turnTo(side: Side, from = 0): void {
    batch(() => {
      this.side.value = side;
      const { cells } = this.draft.value;
      const empty = [cells.indexOf(undefined, from), cells.indexOf(undefined)];
      this.cursor.value = empty.find((cell) => cell >= 0);
    });
  }

  /** Changes the cells that are shown, at the cell `from`. */
  edit(draft: Draft, from = 0): void {
    const goal = { name: 'other', text: writeGrid(leftOpen(draft)), tapped: draft };
    this.change(this.side.peek() === 'start' ? { start: draft } : { goal }, from);
  }

  resize(size: Size): void {
    this.replaceStart(blank(size));
  }

  /** Takes a new start, and its goal if it comes with one. */
  fill(start: Draft, goal?: GoalChoice): void {
    this.tileSet.value = tileSetOf(start);
    this.replaceStart(start, goal);
  }

  fillPuzzle(puzzle: Puzzle): void {
    const name = puzzleGoalName(puzzle);
    const text = name ? this.goal.peek().text : writeGrid(puzzle.goal);
    this.fill(puzzle.start, { name: name ?? 'other', text });
  }

  chooseGoal(goal: GoalChoice): void {
    this.goal.value = goal;
    if (this.side.peek() === 'goal') this.turnTo('goal');
  }

  /** A goal of one's own begins as the one that was typed before, if that fits, or as the named one. */
  chooseGoalName(name: string): void {
    const before = this.goal.peek();
    const named = this.goalDraft();
    this.chooseGoal({ ...before, name });
    if (name === 'other' && !this.goalFits(this.start.peek()))
      this.chooseGoal({ name, text: writeGrid(leftOpen(named)).replaceAll('/', '\n') });
  }

  undo(): void {
    const before = this.past.pop();
    if (before) this.show(before, 0);
  }

  /** Takes in the puzzle of an answer, so that it can be changed. */
  take({ puzzle }: Question): void {
    if (this.holds(puzzle)) this.turnTo('start');
    else this.fillPuzzle(puzzle);
  }

  /** Whether a goal of one's own suits a start, as far as that has been entered. */
  private goalFits(start: Draft): boolean {
    try {
      const [whole, text] = [completed(start), this.goalText()];
      const goal = whole ? makePuzzle(whole, text).goal : readGrid(text, start.rows, start.columns);
      return isSameSize(start, goal);
    } catch {
      return false;
    }
  }

  /** A goal that was made for the old start, and cannot serve the new one, goes with the old. */
  private replaceStart(start: Draft, goal?: GoalChoice): void {
    const before = this.goal.peek();
    const isLeftOver =
      !goal && before.name === 'other' && this.goalFits(this.start.peek()) && !this.goalFits(start);
    this.change({ start, goal: isLeftOver ? { ...before, name: 'last' } : goal });
    if (isLeftOver) this.goalDroppedFor.value = start;
  }

  private holds({ start, goal }: Puzzle): boolean {
    try {
      const hasStart = writeGrid(leftOpen(this.start.peek())) === writeGrid(start);
      return hasStart && writeGrid(this.goalGrid()) === writeGrid(goal);
    } catch {
      return false;
    }
  }

  private tappedGoal(): Draft | undefined {
    const [start, { name, tapped }] = [this.start.value, this.goal.value];
    const isInUse = name === 'other' && tapped && isSameSize(start, tapped);
    return isInUse ? withWallsOf(start, tapped) : undefined;
  }

  /** The goal's cells to edit. Where there is no goal that fits, only the walls are there. */
  private goalDraft(): Draft {
    const start = this.start.value;
    try {
      const goal = this.tappedGoal() ?? this.goalGrid();
      if (isSameSize(start, goal)) return withWallsOf(start, goal);
    } catch {
      // The goal's card says what is wrong.
    }
    return withWallsOf(start, blank(start));
  }

  private change(parts: { start?: Draft; goal?: GoalChoice }, from = 0): void {
    this.past.push({
      start: parts.start && this.start.peek(),
      goal: parts.goal && this.goal.peek(),
    });
    this.show(parts, from);
  }

  private show({ start, goal }: { start?: Draft; goal?: GoalChoice }, from: number): void {
    batch(() => {
      // Text that has been read describes cells that are now gone.
      if (start && this.text.peek().state === 'read')
        this.text.value = { value: '', state: 'read' };
      if (start) this.start.value = start;
      if (goal) this.goal.value = goal;
      this.turnTo(start ? 'start' : 'goal', from);
    });
  }
}
