/** The figures beside a picture, and the row of boards below it. */
import type { ComponentChildren, JSX } from 'preact';
import type { Cells } from './cells';
import { Miniature } from './Miniature';

/** No screen has room for more. The style sheet hides those that do not fit. */
export const MOST_SHOWN = 12;

export function Counts({ counts }: { counts: Record<string, number> }): JSX.Element {
  return (
    <dl class="counts">
      {Object.entries(counts).map(([name, number]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{number.toLocaleString('en')}</dd>
        </div>
      ))}
    </dl>
  );
}

interface Props {
  title: string;
  /** The class that gives its boards the colour of their dots. */
  kind: string;
  boards: { cells: Cells; note?: ComponentChildren }[];
}

export function Strip({ title, kind, boards }: Props): JSX.Element {
  return (
    <div class={`strip ${kind}`}>
      <p class="eyebrow">{title}</p>
      <ol aria-label={title}>
        {boards.slice(0, MOST_SHOWN).map(({ cells, note }, index) => (
          <li key={index}>
            <Miniature cells={cells} />
            <span>{note}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}
