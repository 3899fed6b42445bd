/** The cells of a board that is being entered, and the loose tiles to tap or drag into them. */
import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { placeName, sizeName } from '../engine/boards';
import { ANY, cellName, GAP, WALL } from '../engine/puzzles';
import { announce } from '../ui/announce';
import { useDragging } from '../ui/dragging';
import { Label } from '../ui/Label';
import { at, Frame } from '../ui/Tray';
import { completed, copiesOf, type Draft, withCell } from './draft';
import type { Entry } from './entry';
import type { Key } from './keypad';
import { LabelField } from './LabelField';
import { useTyping } from './typing';

/** More keys than this take a third row on a phone, unless they are made smaller. */
const MOST_LARGE_KEYS = 18;

/** A loose tile, or one that stands on the cell `from`. */
interface Piece {
  label: string;
  from?: number;
}

function nameOf(label: string | undefined): string {
  if (label === undefined) return 'empty';
  return label === GAP ? 'Gap' : label === WALL ? 'Wall' : label === ANY ? 'Any' : label;
}

function lookOf(label: string | undefined): string {
  if (label === undefined) return 'empty';
  return label === GAP ? 'gap' : label === WALL ? 'wall' : label === ANY ? 'open' : '';
}

interface Props {
  entry: Entry;
  /** What stands between the cells and the loose tiles. */
  children: ComponentChildren;
}

export function Slots({ entry, children }: Props): JSX.Element {
  const [draft, cursor, keys] = [entry.draft.value, entry.cursor.value, entry.keys()];
  const isGoal = entry.side.value === 'goal';
  const { held, handle } = useDragging(put);
  const [noted, setNoted] = useState<Draft>();
  /** The last key that was tapped, and the cells and cursor that it left. */
  const lastTap = useRef<[string, Draft, number | undefined] | undefined>(undefined);
  const digits = useTyping(entry, (label) => {
    const key = entry.keys().find((key) => key.label === label);
    if (key) tapKey(pieceOf(key));
  });

  /** A goal has the walls of its start. */
  const isFixed = (cell: number): boolean => isGoal && draft.cells[cell] === WALL;
  const isUsedUp = ({ label, supply }: Key): boolean =>
    copiesOf(entry.draft.peek(), label) >= supply;
  const pieceOf = (key: Key): Piece => ({
    label: key.label,
    from: isUsedUp(key) ? entry.draft.peek().cells.lastIndexOf(key.label) : undefined,
  });

  function put({ label, from }: Piece, cell: number): void {
    if (isFixed(cell)) return;
    entry.edit(withCell(entry.draft.peek(), cell, label, from), cell);
    const isWhole = !isGoal && completed(entry.draft.peek());
    announce(
      `${nameOf(label)} in ${placeName(draft, cell)}.${isWhole ? ' The board is whole.' : ''}`,
    );
  }
  function tapCell(cell: number): void {
    const chosen = cursor === undefined ? undefined : draft.cells[cursor];
    if (isFixed(cell)) return;
    if (chosen === undefined) entry.cursor.value = cell;
    else if (cursor === cell) entry.edit(withCell(draft, cell), cell);
    else put({ label: chosen, from: cursor }, cell);
  }
  /** Puts a piece at the cursor, and tells whether there is one. */
  function tapKey(piece: Piece): boolean {
    const cell = entry.cursor.peek();
    const state = (): typeof lastTap.current => [
      piece.label,
      entry.draft.peek(),
      entry.cursor.peek(),
    ];
    // The second half of a double tap would move the tile on, and leave a hole behind it.
    const isRepeat = lastTap.current?.every((part, index) => part === state()?.[index]);
    if (isRepeat && piece.from !== undefined) return true;
    if (cell !== undefined) put(piece, cell);
    else if (piece.from !== undefined) entry.cursor.value = piece.from;
    else setNoted(entry.draft.peek());
    lastTap.current = state();
    return cell !== undefined;
  }
  function addLabel(label: string): boolean {
    const gap = entry.draft.peek().cells.indexOf(GAP);
    return tapKey({ label, from: label === GAP && gap >= 0 ? gap : undefined });
  }

  const hasWords = keys.some(({ label }) => label.length > 3);
  const keySize = hasWords ? ' words' : keys.length > MOST_LARGE_KEYS ? ' many' : '';
  return (
    <div class="slots">
      <Frame size={draft}>
        <div key={sizeName(draft)} class="field" role="group" aria-label="Cells">
          {draft.cells.map((label, cell) => (
            <button
              key={cell}
              type="button"
              class={`tile slot ${lookOf(label)}${isGoal ? ' finished' : ''}`}
              style={at(draft, cell)}
              data-cell={cell}
              aria-label={`${nameOf(label)}, ${placeName(draft, cell)}`}
              aria-pressed={cell === cursor}
              {...handle(
                label === undefined || isFixed(cell) ? undefined : { label, from: cell },
                () => tapCell(cell),
              )}
            >
              <span class="face">
                {digits && cell === cursor ? (
                  <Label text={digits} />
                ) : (
                  label && label !== WALL && <Label text={cellName(label)} />
                )}
              </span>
            </button>
          ))}
        </div>
      </Frame>
      {children}
      <div class="keypad">
        <div
          class={`loose${keySize}${Math.max(draft.rows, draft.columns) > 6 ? ' dense' : ''}`}
          role="group"
          aria-label="Tiles"
        >
          {keys.map((key) => {
            const { label } = key;
            return (
              <button
                key={label}
                type="button"
                class={`${lookOf(label)}${isUsedUp(key) ? ' placed' : ''}`}
                aria-description={isUsedUp(key) ? 'placed' : undefined}
                {...handle(pieceOf(key), () => tapKey(pieceOf(key)))}
              >
                {nameOf(label)}
              </button>
            );
          })}
        </div>
        {noted === draft && cursor === undefined && (
          <p class="faint" role="status">
            The board is full. First tap the cell to change.
          </p>
        )}
        {!isGoal && entry.tileSet.value === 'own' && <LabelField onLabel={addLabel} />}
      </div>
      {held && (
        <span class="held" style={{ left: `${held.x}px`, top: `${held.y}px` }} aria-hidden="true">
          {nameOf(held.piece.label)}
        </span>
      )}
    </div>
  );
}
