/** Best figures and averages, for each size that has been played. */
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Size, sizeName } from '../engine/boards';
import { clock, count } from '../engine/words';
import { average, groupOf, GROUPS, type Result, results } from '../storage/records';

export function Records({ size }: { size: Size }): JSX.Element {
  const [all, name] = [results.value, sizeName(size)];
  return useMemo(() => {
    const inOrder = [...all.values()].sort((a, b) => a.date - b.date);
    const bySize = [...inOrder].sort((a, b) => a.rows - b.rows || a.columns - b.columns);
    const others = [...new Set(bySize.map(sizeName))].filter((other) => other !== name);
    const of = (name: string): Result[] => inOrder.filter((result) => sizeName(result) === name);
    return (
      <section class="card" aria-label="Records">
        <h2>Records, {name}</h2>
        <Tables results={of(name)} />
        {of(name).length === 0 && (
          <p class="faint">Your best times and averages will stand here.</p>
        )}
        {others.map((other) => (
          <details key={other}>
            <summary>{other}</summary>
            <Tables results={of(other)} />
          </details>
        ))}
      </section>
    );
  }, [all, name]);
}

function Tables({ results }: { results: Result[] }): JSX.Element {
  return (
    <>
      {GROUPS.map((group) => {
        const own = results.filter((result) => groupOf(result) === group);
        return (
          own.length > 0 && (
            <table key={group}>
              <caption>
                {group} <span class="faint">· {count(own.length, 'game')}</span>
              </caption>
              <thead>
                <tr>
                  <td />
                  {['Best', 'Average of 5', 'Average of 12'].map((head) => (
                    <th key={head} scope="col">
                      {head}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                <Row name="Time" figures={own.map((result) => result.milliseconds)} write={clock} />
                <Row
                  name="Slides"
                  figures={own.map((result) => result.slides)}
                  write={(slides) => String(Math.round(10 * slides) / 10)}
                />
              </tbody>
            </table>
          )
        );
      })}
    </>
  );
}

interface RowProps {
  name: string;
  figures: number[];
  write: (figure: number) => string;
}

function Row({ name, figures, write }: RowProps): JSX.Element {
  const cells = [Math.min(...figures), average(figures, 5), average(figures, 12)];
  return (
    <tr>
      <th scope="row">{name}</th>
      {cells.map((figure, index) => (
        <td key={index}>{figure === undefined ? '–' : write(figure)}</td>
      ))}
    </tr>
  );
}
