/** Tiles coloured by the row or the fringe that they belong to. */
import type { Board } from '../engine/library';
import { colouring } from '../storage/settings';
import { depthOf } from './depth';

/** The golden angle, which keeps the hues of neighbouring bands far apart however many there are. */
const HUE_STEP = 137.5;
/** From this blue, the first four bands keep clear of the amber that marks a hint's tiles. */
const FIRST_HUE = 215;

/** The hue of each tile in degrees, by its number, under the player's setting. */
export function huesOf(goal: Board): number[] | undefined {
  const scheme = colouring.value;
  if (scheme === 'none') return undefined;
  return goal.cells.map((_, tile) => {
    const { x, y } = depthOf(goal, goal.cells.indexOf(tile));
    // A fringe is the first row and the first column of what is left.
    return (FIRST_HUE + HUE_STEP * (scheme === 'rows' ? y : Math.min(x, y))) % 360;
  });
}
