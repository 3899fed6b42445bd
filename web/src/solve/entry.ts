/** A board that is being entered, and the question that is asked about it. */
import { batch, signal } from '@preact/signals';
import { goalName, goalOf, isSame, isSmall, SIDES, type Size } from '../engine/boards';
import { type Board, type Mode, writeBoard } from '../engine/library';
import type { Link } from '../links';
import { recall, remember } from '../storage/tab';

/** A board with empty cells. */
export interface Draft extends Size {
  cells: (number | undefined)[];
}

function blank({ rows, columns }: Size): Draft {
  return { rows, columns, cells: Array.from({ length: rows * columns }, () => undefined) };
}

/** The draft from before a reload. The library checks its tiles when it is solved. */
function recalled(): Draft {
  const { rows = 0, columns = 0, cells } = (recall('draft') ?? {}) as Partial<Draft>;
  if (!SIDES.includes(rows) || !SIDES.includes(columns) || cells?.length !== rows * columns)
    return blank({ rows: 4, columns: 4 });
  return {
    rows,
    columns,
    cells: Array.from(cells, (tile) => (Number.isInteger(tile) ? tile : undefined)),
  };
}

export class Entry {
  readonly draft = signal(recalled());
  /** The cell that the next tile goes into. */
  readonly cursor = signal<number | undefined>(0);
  /** A goal's name, or `other` for the board in `goalText`. */
  readonly goal = signal('last');
  readonly goalText = signal('');
  /** What is being answered, or nothing while the board is being entered. */
  readonly question = signal<Link | undefined>(undefined);
  private readonly past: Draft[] = [];

  constructor() {
    this.show(this.draft.peek(), 0);
  }

  /** The board, once at most one cell is empty. */
  board(): Board | undefined {
    const { rows, columns, cells } = this.draft.value;
    const [last = 0, another] = [...cells.keys()].filter((tile) => !cells.includes(tile));
    return another === undefined
      ? { rows, columns, cells: cells.map((tile) => tile ?? last) }
      : undefined;
  }

  /** Throws where the text is not a goal for this size. */
  goalBoard(): Board {
    return goalOf(
      this.draft.value,
      this.goal.value === 'other' ? this.goalText.value : this.goal.value,
    );
  }

  clear(size: Size = this.draft.peek()): void {
    this.fill(blank(size));
  }

  fill(draft: Draft, from = 0): void {
    this.past.push(this.draft.peek());
    this.show(draft, from);
  }

  undo(): void {
    this.show(this.past.pop() ?? this.draft.peek(), 0);
  }

  /** Puts a tile on a cell. What was there goes to where the tile came from. */
  put(tile: number, cell: number): void {
    const draft = this.draft.peek();
    const cells = draft.cells.map((other) => (other === tile ? draft.cells[cell] : other));
    cells[cell] = tile;
    this.fill({ ...draft, cells }, cell);
  }

  take(cell: number): void {
    const draft = this.draft.peek();
    this.fill(
      { ...draft, cells: draft.cells.map((tile, other) => (other === cell ? undefined : tile)) },
      cell,
    );
  }

  ask(link: Link): void {
    const name = goalName(link.goal);
    batch(() => {
      const entered = this.board();
      if (!entered || !isSame(entered, link.board) || this.draft.peek().cells.includes(undefined))
        this.fill(link.board);
      this.goal.value = name ?? 'other';
      if (!name) this.goalText.value = writeBoard(link.goal);
      const usual: Mode = isSmall(link.board) ? 'shortest' : 'auto';
      this.question.value = {
        ...link,
        mode: link.mode ?? (link.moves === undefined ? usual : undefined),
      };
    });
  }

  /** The cursor goes to the first empty cell from `from` on, or else before it. */
  private show(draft: Draft, from: number): void {
    const empty = [draft.cells.indexOf(undefined, from), draft.cells.indexOf(undefined)];
    remember('draft', draft);
    batch(() => {
      this.draft.value = draft;
      this.cursor.value = empty.find((cell) => cell >= 0);
    });
  }
}
