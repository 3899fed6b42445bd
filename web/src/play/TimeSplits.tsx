/** The time, moves and pace of each row of a finished game, or of each board of a relay. */
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { clock } from '../engine/words';
import type { Recording } from '../storage/recordings';
import { splitsOf } from './splitTimes';
import { countPushes, tilesPerSecond, writeRate } from './statistics';

export function TimeSplits({ recording }: { recording: Recording }): JSX.Element {
  const splits = useMemo(() => splitsOf(recording), [recording]);
  // The boards' moves stay apart, since no push goes on from one board to the next.
  const whole = {
    name: 'All',
    moves: recording.map(({ moves }) => moves),
    milliseconds: recording.at(-1)?.times.at(-1) ?? 0,
  };
  const parts = splits.map((split) => ({ ...split, moves: [split.moves] }));
  return (
    <table aria-label="Splits">
      <thead>
        <tr>
          <td />
          {['Time', 'Slides', 'Pushes', 'Tiles/s'].map((head) => (
            <th key={head} scope="col">
              {head}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...(parts.length > 1 ? parts : []), whole].map(({ name, moves, milliseconds }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{clock(milliseconds)}</td>
            <td>{moves.join('').length}</td>
            <td>{countPushes(moves.join(' '))}</td>
            <td>{writeRate(tilesPerSecond(moves.join('').length, milliseconds))}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
