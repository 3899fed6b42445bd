/** Typing the labels of tiles that have no key yet. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf, readLabel } from '../engine/library';
import { ANY } from '../engine/puzzles';
import { Fault } from '../ui/Fault';

/** `onLabel` returns whether there was a cell for the label. */
export function LabelField({ onLabel }: { onLabel: (label: string) => boolean }): JSX.Element {
  const [text, setText] = useState('');
  const [fault, setFault] = useState<string>();
  function add(event: Event): void {
    event.preventDefault();
    try {
      const labels = (text.match(/[^\s,/]+/g) ?? []).map((word) => readLabel(word));
      if (labels.includes(ANY)) throw new Error('? stands only in a goal');
      setText(labels.filter((label) => !onLabel(label)).join(' '));
      setFault(undefined);
    } catch (error) {
      setFault(messageOf(error));
    }
  }
  return (
    <form class="label-field" onSubmit={add}>
      <input
        aria-label="New labels"
        placeholder="red blue red …"
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit">Add</button>
      {fault && <Fault lead="That is not a label." message={fault} />}
    </form>
  );
}
