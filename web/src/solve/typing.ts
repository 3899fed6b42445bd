/** Entering tiles from a keyboard. */
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { GAP } from '../engine/puzzles';
import { withCell } from './draft';
import type { Entry } from './entry';

const SEPARATORS = [' ', ',', '/', 'Enter'];

/** Takes back the tile at the cursor, or else the last one before it. */
function erase(entry: Entry): void {
  const draft = entry.draft.peek();
  const end = entry.cursor.peek() ?? draft.cells.length;
  const cell = draft.cells.findLastIndex((label, cell) => cell <= end && label !== undefined);
  if (cell >= 0) entry.edit(withCell(draft, cell), cell);
}

/**
 * Calls `onLabel` with each label that is typed outside a field. A number that could go on, as 1 could
 * to 12, waits for its next digit or a separator. Returns the digits that are waiting.
 */
export function useTyping(entry: Entry, onLabel: (label: string) => void): string {
  const [shown, setShown] = useState('');
  // Keys can come faster than the page is drawn.
  const typed = useRef({ digits: '', isUnderWay: false }).current;

  useLayoutEffect(() => {
    const wait = (digits: string): void => setShown((typed.digits = digits));
    const labelsFrom = (start: string): string[] =>
      entry.keys().flatMap(({ label }) => (label.startsWith(start) ? label : []));
    function finish(): void {
      if (typed.digits) onLabel(typed.digits);
      wait('');
    }
    function addDigit(digit: string): void {
      if (labelsFrom(typed.digits + digit).length === 0) finish();
      wait(typed.digits + digit);
      if (labelsFrom(typed.digits).every((label) => label === typed.digits)) finish();
    }
    function onKey(event: KeyboardEvent): void {
      const { key, target, ctrlKey, metaKey, altKey } = event;
      if (ctrlKey || metaKey || altKey || key === 'Shift') return;
      if (target instanceof Element && target.closest('textarea, input:not([type])')) return;
      const label = key === '_' ? GAP : key.toUpperCase();
      const wasUnderWay = typed.isUnderWay;
      typed.isUnderWay = true;
      if (/^\d$/.test(key)) addDigit(key);
      else if (key === 'Backspace' && typed.digits) wait('');
      else if (key === 'Backspace') erase(entry);
      else {
        finish();
        if (key.length === 1 && labelsFrom(label).includes(label)) onLabel(label);
        // At any other time, Space and Enter press the button that has the focus.
        else typed.isUnderWay = wasUnderWay && SEPARATORS.includes(key);
      }
      if (typed.isUnderWay) event.preventDefault();
    }
    function onPress(): void {
      finish();
      typed.isUnderWay = false;
    }
    addEventListener('keydown', onKey);
    addEventListener('pointerdown', onPress, true);
    return () => {
      removeEventListener('keydown', onKey);
      removeEventListener('pointerdown', onPress, true);
    };
  });
  return shown;
}
