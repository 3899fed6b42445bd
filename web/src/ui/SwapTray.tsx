/** A board on which any two cells are exchanged, by a drag or by a tap on each. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { placeName } from '../engine/boards';
import type { Grid } from '../engine/library';
import { cellName, GAP, isTile, WALL } from '../engine/puzzles';
import { announce } from './announce';
import { useDragging } from './dragging';
import { TileFace } from './Pieces';
import { at, Frame } from './Tray';

interface Props {
  label: string;
  grid: Grid;
  doubtful?: number[];
  onSwap: (a: number, b: number) => void;
}

export function SwapTray({ label, grid, doubtful, onSwap }: Props): JSX.Element {
  const [chosen, setChosen] = useState<number>();
  const { held, handle } = useDragging(swap);
  const heldLabel = held && grid.cells[held.piece];

  function swap(from: number, to: number): void {
    setChosen(undefined);
    if (from === to || grid.cells[to] === WALL) return;
    onSwap(from, to);
    announce(`${cellName(grid.cells[from] ?? GAP)} in ${placeName(grid, to)}.`);
  }

  return (
    <>
      <Frame size={grid}>
        <div class="field swappable" role="group" aria-label={label}>
          {grid.cells.map((text, cell) => {
            const look = text === GAP ? ' gap' : text === WALL ? ' wall' : '';
            const isDoubtful = doubtful?.includes(cell);
            return (
              <button
                key={cell}
                type="button"
                class={`tile slot${look}${isDoubtful ? ' doubtful' : ''}`}
                style={at(grid, cell)}
                data-cell={cell}
                disabled={text === WALL}
                aria-label={`${cellName(text)}, ${placeName(grid, cell)}`}
                aria-description={isDoubtful ? 'doubtful' : undefined}
                aria-pressed={cell === chosen}
                {...handle(text === WALL ? undefined : cell, () =>
                  chosen === undefined ? setChosen(cell) : swap(chosen, cell),
                )}
              >
                <span class="face">{isTile(text) && <TileFace label={text} />}</span>
              </button>
            );
          })}
        </div>
      </Frame>
      {held && (
        <span class="held" style={{ left: `${held.x}px`, top: `${held.y}px` }} aria-hidden="true">
          {isTile(heldLabel) && <TileFace label={heldLabel} />}
        </span>
      )}
    </>
  );
}
