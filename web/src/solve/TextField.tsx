/** The field for a board as text. */
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Entry } from './entry';

/** Anything shorter than `1230` is a part of a board, pasted to mend the text that is there. */
const SHORTEST_BOARD = 4;

interface Props {
  entry: Entry;
  /** Called once pasted text is in the field. */
  onPaste: () => void;
}

export function TextField({ entry, onPaste }: Props): JSX.Element {
  function setText(value: string): void {
    entry.text.value = { value, state: 'typed', over: entry.start.peek() };
  }
  useLayoutEffect(() => {
    /** A board that is pasted after another, or outside any field, takes the place of the text. */
    function replaceText(event: ClipboardEvent): void {
      const pasted = event.clipboardData?.getData('text') ?? '';
      const field = event.target instanceof Element && event.target.closest('textarea, input');
      const isForField =
        field && (!field.matches('.board-text') || entry.text.peek().state === 'typed');
      if (isForField || event.defaultPrevented || pasted.trim().length < SHORTEST_BOARD) return;
      event.preventDefault();
      setText(pasted);
      onPaste();
    }
    addEventListener('paste', replaceText);
    return () => removeEventListener('paste', replaceText);
  });
  return (
    <label class="labelled wide">
      <span>Or paste or type it, with = for a wall</span>
      <textarea
        class="board-text"
        rows={3}
        spellcheck={false}
        autocapitalize="off"
        placeholder={'4 1 3\n7 2 5\n_ 8 6'}
        value={entry.text.value.value}
        onInput={(event) => {
          setText(event.currentTarget.value);
          if (event.inputType === 'insertFromPaste') onPaste();
        }}
      />
    </label>
  );
}
