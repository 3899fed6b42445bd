/** The cells of a board that is being entered, and the loose tiles to tap or drag into them. */
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { placeName, sizeName } from '../engine/boards';
import { announce } from '../ui/announce';
import { at, Frame } from '../ui/Tray';
import type { Entry } from './entry';

const DRAG_PIXELS = 8;

function nameOf(tile: number | undefined): string {
  return tile === undefined ? 'empty' : tile === 0 ? 'Gap' : String(tile);
}

export function Slots({ entry }: { entry: Entry }): JSX.Element {
  const [draft, cursor] = [entry.draft.value, entry.cursor.value];
  const [held, setHeld] = useState<{ tile: number; x: number; y: number }>();
  const press = useRef<{ x: number; y: number; isDrag: boolean } | undefined>(undefined);

  function put(tile: number, cell: number): void {
    entry.put(tile, cell);
    announce(
      `${nameOf(tile)} in ${placeName(draft, cell)}.${entry.board() ? ' The board is whole.' : ''}`,
    );
  }
  function tapCell(cell: number): void {
    const chosen = cursor === undefined ? undefined : draft.cells[cursor];
    if (chosen === undefined) entry.cursor.value = cell;
    else if (cursor === cell) entry.take(cell);
    else put(chosen, cell);
  }

  /** Lets a button be dragged onto a cell, as well as tapped. */
  const handle = (
    tile: number | undefined,
    tap: () => void,
  ): Record<string, (event: PointerEvent) => void> => ({
    onPointerDown(event) {
      press.current = { x: event.clientX, y: event.clientY, isDrag: false };
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    },
    onPointerMove({ clientX: x, clientY: y, buttons }) {
      const from = press.current;
      if (!from || !buttons || tile === undefined) return;
      from.isDrag ||= Math.hypot(x - from.x, y - from.y) > DRAG_PIXELS;
      if (from.isDrag) setHeld({ tile, x, y });
    },
    onPointerUp({ clientX, clientY, currentTarget }) {
      setHeld(undefined);
      const under = document.elementFromPoint(clientX, clientY)?.closest('button');
      // A tap that slipped is still a tap.
      if (under === currentTarget) press.current = undefined;
      else if (tile !== undefined && under?.dataset.cell) put(tile, Number(under.dataset.cell));
    },
    onPointerCancel: () => setHeld(undefined),
    onClick({ detail }) {
      if (detail === 0 || !press.current?.isDrag) tap();
    },
  });

  const tiles = draft.cells.map((_, index) => (index + 1) % draft.cells.length);
  return (
    <div class="slots">
      <Frame size={draft}>
        <div key={sizeName(draft)} class="field" role="group" aria-label="Cells">
          {draft.cells.map((tile, cell) => (
            <button
              key={cell}
              type="button"
              class={`tile slot${tile === undefined ? ' empty' : tile === 0 ? ' gap' : ''}`}
              style={at(draft, cell)}
              data-cell={cell}
              aria-label={`${nameOf(tile)}, ${placeName(draft, cell)}`}
              aria-pressed={cell === cursor}
              {...handle(tile, () => tapCell(cell))}
            >
              <span class="face">
                <span class="number">{tile === 0 ? 'gap' : tile}</span>
              </span>
            </button>
          ))}
        </div>
      </Frame>
      <div class="loose" role="group" aria-label="Tiles">
        {tiles.map((tile) => (
          <button
            key={tile}
            type="button"
            class={draft.cells.includes(tile) ? 'placed' : ''}
            aria-description={draft.cells.includes(tile) ? 'placed' : undefined}
            {...handle(tile, () =>
              cursor === undefined
                ? (entry.cursor.value = draft.cells.indexOf(tile))
                : put(tile, cursor),
            )}
          >
            {nameOf(tile)}
          </button>
        ))}
      </div>
      {held && (
        <span class="held" style={{ left: `${held.x}px`, top: `${held.y}px` }} aria-hidden="true">
          {nameOf(held.tile)}
        </span>
      )}
    </div>
  );
}
