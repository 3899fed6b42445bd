/** Hover control: the gap follows the mouse, without a click. */
import { useMemo } from 'preact/hooks';
import type { Hands } from '../ui/gestures';

/**
 * Gives a listener for the cell under the mouse. On each new `board` it waits until the mouse has been on
 * the gap, so that the way there neither moves tiles nor starts the clock.
 */
export function useHover(hands: Hands, board: string): (cell: number) => void {
  return useMemo(() => {
    let hasGap = false;
    let last: number | undefined;
    return (cell) => {
      const tile = hands.now().cells[cell];
      // A mouse that trembles within a cell must not take back what a key has done.
      const hasEntered = cell !== last;
      last = cell;
      if (!tile) hasGap = true;
      else if (hasGap && hasEntered) hands.push(tile);
    };
  }, [hands, board]);
}
