/** The writing on a tile. */
import type { JSX } from 'preact';

/** A longer word is broken into lines, since on one line it would be too small to read. */
const MOST_LETTERS_IN_LINE = 8;

/** The style sheet sizes it by the number of letters in a line. */
export function Label({ text }: { text: string }): JSX.Element {
  const letters = [...text];
  const width = Math.ceil(letters.length / Math.ceil(letters.length / MOST_LETTERS_IN_LINE));
  const lines = letters.map(
    (letter, index) => (index > 0 && index % width === 0 ? '\n' : '') + letter,
  );
  // Capitals and most other scripts are wider than digits and small Latin letters.
  const widening = /^[\da-z]*$/.test(text) ? 1 : /^[ -~]*$/.test(text) ? 1.2 : 1.5;
  return (
    <span class="number" style={{ '--letters': width * widening }}>
      {lines.join('')}
    </span>
  );
}
