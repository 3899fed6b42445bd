/** The keyboard. */
import { runFrom } from '../engine/boards';
import type { Hands } from './gestures';

/** The letter of the way that each arrow key points. */
export const ARROWS: Partial<Record<string, string>> = {
  ArrowUp: 'U',
  ArrowDown: 'D',
  ArrowLeft: 'L',
  ArrowRight: 'R',
};

/** Whether the key belongs to a control or a dialog rather than to the board. */
export function isTaken({ key, target, altKey, defaultPrevented }: KeyboardEvent): boolean {
  const typed = 'dialog, select, textarea, input:not([type])';
  const owners = key in ARROWS ? `${typed}, [type=radio], [type=range]` : typed;
  return (
    altKey || defaultPrevented || (target instanceof Element && target.closest(owners) !== null)
  );
}

/** Slides the tile that can go the way of `move`, or the whole run of them. */
export function slideBy(hands: Hands, move: string, isWholeRun: boolean): void {
  if (!isWholeRun) return hands.slide(move);
  const board = hands.now();
  const runs = board.cells
    .flatMap((_, cell) => runFrom(board, cell) ?? [])
    .filter((run) => run.move === move);
  const tile = runs.sort((a, b) => b.tiles.length - a.tiles.length)[0]?.tiles[0];
  if (tile) hands.push(tile);
}

/** An arrow slides the tile that can go its way, and with Shift the whole run. Returns whether it was one. */
export function steer(event: KeyboardEvent, hands: Hands): boolean {
  const move = ARROWS[event.key];
  if (!move || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented)
    return false;
  event.preventDefault();
  slideBy(hands, move, event.shiftKey);
  return true;
}
