/** What was read from a photo, and the user's corrections to it. Cells are those of the photo. */
import type { ImageReading } from '../../wasm/vision.js';
import { exchanged } from '../engine/boards';

export interface Reading {
  /** The tile on each cell, with 0 for the gap. Pieces that look alike share a number. */
  tiles: number[];
  /** The cells that the user has yet to confirm or correct. */
  doubtful: number[];
  /** For a picture: the cell whose piece belongs on each place of the finished picture. */
  order?: number[];
}

export function readingOf({ tiles, goal, uncertain }: ImageReading): Reading {
  const unplaced: (number | undefined)[] = [...tiles];
  const order = goal?.map((tile) => {
    const cell = unplaced.indexOf(tile);
    if (cell < 0) throw new Error('the pieces do not make up the finished picture');
    unplaced[cell] = undefined;
    return cell;
  });
  return { tiles, doubtful: uncertain.toSorted((a, b) => a - b), order };
}

/**
 * Says which tile is on a cell. The cell that had that tile gets this cell's old one, and since that
 * is only a guess, it is now in doubt. A number that no cell had replaces the old one.
 */
export function withTile(reading: Reading, cell: number, tile: number): Reading {
  const { tiles, doubtful, order } = reading;
  if (tiles[cell] === 0 && !tiles.includes(tile)) {
    // The board must keep a gap, so that first moves to another cell, a doubtful one if there is any.
    const gap = doubtful.find((each) => each !== cell) ?? tiles.indexOf(Math.max(...tiles));
    return withTile(withTile(reading, cell, tiles[gap] ?? 0), cell, tile);
  }
  const other = tiles[cell] === tile ? cell : tiles.indexOf(tile);
  return {
    tiles: other < 0 ? tiles.with(cell, tile) : exchanged(tiles, cell, other),
    doubtful: [...new Set([other, ...doubtful])].filter((each) => each >= 0 && each !== cell),
    order: order && exchanged(order, order.indexOf(cell), order.indexOf(other)),
  };
}

/** Whether a tile is numbered as high as there are cells, as 9 is on a 3×3 board. */
export function hasHighestNumber({ tiles, order }: Reading): boolean {
  return !order && tiles.includes(tiles.length);
}

/** Moves the piece on one place of the finished picture to another, which settles that piece. */
export function withPieceMoved(reading: Reading, from: number, to: number): Reading {
  const { order = [], doubtful } = reading;
  return {
    ...reading,
    order: exchanged(order, from, to),
    doubtful: doubtful.filter((cell) => cell !== order[from]),
  };
}

export function hasLookAlikes({ tiles }: Reading): boolean {
  return new Set(tiles).size < tiles.length;
}

/** Gives each piece a number of its own. */
export function withoutLookAlikes(reading: Reading): Reading {
  return { ...reading, tiles: reading.tiles.map((tile, cell) => tile && cell + 1) };
}

/** The label on each cell. A picture's pieces are numbered in the order of the finished picture. */
export function labelsOf({ tiles, order }: Reading): string[] {
  if (!order) return tiles.map(String);
  const sequence = [...new Set([0, ...order.map((cell) => tiles[cell])])];
  return tiles.map((tile) => String(sequence.indexOf(tile)));
}

/** The label on each place of the finished picture. */
export function goalLabelsOf(reading: Reading): string[] | undefined {
  const labels = labelsOf(reading);
  return reading.order?.map((cell) => labels[cell] ?? '');
}
