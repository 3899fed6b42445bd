/** Confirming or correcting one cell of a reading. */
import type { JSX } from 'preact';
import { placeName, type Size } from '../engine/boards';
import { Icon } from '../ui/Icon';
import type { Reading } from './reading';

interface Props {
  size: Size;
  reading: Reading;
  cell: number;
  onTile: (tile: number) => void;
  onClose: () => void;
}

export function Correction({ size, reading, cell, onTile, onClose }: Props): JSX.Element {
  const tile = reading.tiles[cell] ?? 0;
  const isPicture = reading.order !== undefined;
  // A piece has no number to choose, and is moved in the finished picture instead.
  const asked = isPicture ? 0 : tile;
  // A board may have its highest number and lack another, so there is a number for every cell.
  const numbers = reading.tiles.map((_, index) => index + 1);
  return (
    <div class="correction" role="group" aria-label="Correction">
      <div class="row spread">
        <p class="grow" role="status">
          Is this <strong>{asked === 0 ? 'the gap' : asked}</strong>?
          <span class="faint">{placeName(size, cell)}</span>
        </p>
        <button type="button" class="primary" onClick={() => onTile(asked)}>
          Yes
        </button>
        <button type="button" aria-label="Close" onClick={onClose}>
          <Icon name="close" />
        </button>
      </div>
      {!isPicture && (
        <div class="loose many" role="group" aria-label="Tiles">
          {[...numbers, 0].map((other) => (
            <button
              key={other}
              type="button"
              class={other ? '' : 'gap'}
              onClick={() => onTile(other)}
            >
              {other || 'Gap'}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
