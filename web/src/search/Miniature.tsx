import type { JSX } from 'preact';
import { type Cells, written } from './cells';

/** A board that is only to be looked at. It takes its size from the type round it. */
export function Miniature({ cells }: { cells: Cells }): JSX.Element {
  return (
    <span class="miniature" role="img" aria-label={written(cells)}>
      {Array.from(cells, (tile, cell) => (
        <span key={cell} class={Number(tile) === cell + 1 ? 'at-home' : undefined}>
          {tile === '0' ? null : tile}
        </span>
      ))}
    </span>
  );
}
