/** Typing a start, or drawing one at random. */
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { messageOf } from '../engine/library';
import { withReader } from '../engine/reading';
import { Fault } from '../ui/Fault';
import { Icon } from '../ui/Icon';
import { boardOf, type Cells, written } from './cells';
import { distanceLayers } from './layers';
import { Miniature } from './Miniature';
import { readStart } from './scene';

/** Nearer starts show little, and from farther ones on 3×3 the blind searches hit the node limit. */
const SHUFFLED_DISTANCES = { least: 8, mostOnThreeRows: 14 };

function shuffled(start: Cells): Cells {
  const { rows } = boardOf(start);
  const layers = distanceLayers(rows, rows === 3 ? SHUFFLED_DISTANCES.mostOnThreeRows : undefined);
  const others = layers
    .slice(SHUFFLED_DISTANCES.least)
    .flat()
    .filter((cells) => cells !== start);
  return others[Math.floor(Math.random() * others.length)] ?? start;
}

interface Props {
  start: Cells;
  onPick: (start: Cells) => void;
}

export function StartField({ start, onPick }: Props): JSX.Element {
  const [draft, setDraft] = useState<{ text: string; fault?: string }>();
  useLayoutEffect(() => setDraft(undefined), [start]);

  function accept(field: HTMLInputElement): void {
    void withReader(
      () => {
        const cells = readStart(field.value);
        if (cells !== start) onPick(cells);
        setDraft(undefined);
        // The arrow keys step again, and a phone puts its keyboard away.
        field.blur();
      },
      (error) => setDraft({ text: field.value, fault: messageOf(error) }),
    );
  }
  return (
    <div class="start">
      <Miniature cells={start} />
      <input
        aria-label="Start"
        aria-invalid={draft?.fault !== undefined}
        autocomplete="off"
        enterkeyhint="go"
        value={draft?.text ?? written(start)}
        onInput={(event) => setDraft({ text: event.currentTarget.value })}
        onChange={(event) => accept(event.currentTarget)}
      />
      <button type="button" onClick={() => onPick(shuffled(start))}>
        <Icon name="shuffle" />
        Shuffle
      </button>
      {draft?.fault && <Fault lead="That is not a start." message={draft.fault} />}
    </div>
  );
}
