/** Where the slides of a finished game went, and the lesson that would help most. */
import type { JSX } from 'preact';
import { lessons } from '../engine/lessons';
import { type Split } from '../engine/library';

function nameOf({ kind, number }: Split): string {
  if (kind === 'row') return `Row ${number}`;
  if (kind === 'column') return `Column ${number}`;
  return kind === 'corner' ? 'Last three' : 'The rest';
}

export function Splits({ splits, lesson }: { splits: Split[]; lesson?: string }): JSX.Element {
  const title = lessons().find(({ name }) => name === lesson)?.title;
  const needed = splits.filter((split) => split.length + split.method_length > 0);
  return (
    <>
      {title && (
        <p>
          The lesson that would help most: <a href={`#learn/${lesson}`}>{title}</a>
        </p>
      )}
      <table aria-label="Where the slides went">
        <thead>
          <tr>
            <th scope="col">Slides for</th>
            <th scope="col">You</th>
            <th scope="col">Method</th>
            <th scope="col">Fewest</th>
          </tr>
        </thead>
        <tbody>
          {needed.map((split) => (
            <tr key={nameOf(split)}>
              <th scope="row">{nameOf(split)}</th>
              <td>{split.length}</td>
              <td>{split.method_length}</td>
              <td>
                {!split.shortest && '≤ '}
                {split.best_length}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="faint">
        Each line counts from the position that you had then, and the fewest are those that leave
        finished tiles alone.
        {splits.some(({ shortest }) => !shortest) &&
          ' A number with ≤ is the fewest found, and is not proven.'}
      </p>
    </>
  );
}
