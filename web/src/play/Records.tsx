/** Best figures and averages, for each size and mode that has been played. */
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { clock, count } from '../engine/words';
import { requestPersistence } from '../storage/persistence';
import { type Result, results } from '../storage/records';
import { showsRates } from '../storage/settings';
import { More } from '../ui/More';
import { Backup } from './Backup';
import { average, tilesPerSecond, writeRate } from './statistics';
import { groupOf, GROUPS, kindName, kindNames } from './groups';
import { History } from './History';

const SHORT_AVERAGES = [5, 12];
/** These show once there are games enough, or for a player who has asked for the rates. */
const LONG_AVERAGES = [50, 100];

interface Column {
  head: string;
  of: (result: Result) => number | undefined;
  better: (a: number, b: number) => number;
  write: (figure: number) => string;
}

const tenths = (figure: number): string => String(Math.round(10 * figure) / 10);

const COLUMNS: Column[] = [
  { head: 'Time', of: ({ milliseconds }) => milliseconds, better: Math.min, write: clock },
  { head: 'Slides', of: ({ slides }) => slides, better: Math.min, write: tenths },
];

const RATE_COLUMNS: Column[] = [
  { head: 'Pushes', of: ({ pushes }) => pushes, better: Math.min, write: tenths },
  {
    head: 'Tiles/s',
    of: ({ slides, milliseconds }) => tilesPerSecond(slides, milliseconds),
    better: Math.max,
    write: writeRate,
  },
];

/** `kind` names the size and mode in play, whose records come first. */
export function Records({ kind }: { kind: string }): JSX.Element {
  const all = results.value;
  const hasAny = all.size > 0;
  // Some browsers put the question to the user, so it waits until there is something to lose.
  useEffect(() => {
    if (hasAny) void requestPersistence();
  }, [hasAny]);
  return useMemo(() => {
    const inOrder = [...all.values()].sort((a, b) => a.date - b.date);
    const of = (name: string): Result[] => inOrder.filter((result) => kindName(result) === name);
    return (
      <section class="card records" aria-label="Records">
        <h2>Records, {kind}</h2>
        <Tables results={of(kind)} />
        {of(kind).length === 0 && (
          <p class="faint">
            Your best times and averages will stand here. Relay, blind and other speed settings are
            under the size button above the board.
          </p>
        )}
        {kindNames(inOrder)
          .filter((other) => other !== kind)
          .map((other) => (
            <details key={other}>
              <summary>{other}</summary>
              <Tables results={of(other)} />
            </details>
          ))}
        <div>
          <History />
          <More label="Export and import">
            <Backup />
          </More>
        </div>
      </section>
    );
  }, [all, kind]);
}

function Tables({ results }: { results: Result[] }): JSX.Element {
  return (
    <>
      {GROUPS.map((group) => {
        const own = results.filter((result) => groupOf(result) === group);
        return own.length > 0 && <Table key={group} group={group} results={own} />;
      })}
    </>
  );
}

function best({ of, better }: Column, results: Result[]): number | undefined {
  const figures = results.flatMap((result) => of(result) ?? []);
  return figures.length > 0 ? figures.reduce((a, b) => better(a, b)) : undefined;
}

function Table({ group, results }: { group: string; results: Result[] }): JSX.Element {
  const columns = showsRates.value ? [...COLUMNS, ...RATE_COLUMNS] : COLUMNS;
  const long = LONG_AVERAGES.filter((games) => showsRates.value || results.length >= games);
  const row = (name: string, figureOf: (column: Column) => number | undefined): JSX.Element => (
    <tr key={name}>
      <th scope="row">{name}</th>
      {columns.map((column) => {
        const figure = figureOf(column);
        return <td key={column.head}>{figure === undefined ? '–' : column.write(figure)}</td>;
      })}
    </tr>
  );
  return (
    <table>
      <caption>
        {group} <span class="faint">· {count(results.length, 'game')}</span>
      </caption>
      <thead>
        <tr>
          <td />
          {columns.map(({ head }) => (
            <th key={head} scope="col">
              {head}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {row('Best', (column) => best(column, results))}
        {[...SHORT_AVERAGES, ...long].map((games) =>
          row(`Average of ${games}`, ({ of }) => average(results.map(of), games)),
        )}
      </tbody>
    </table>
  );
}
