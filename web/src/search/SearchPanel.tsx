/** One search at one step: its settings, its picture, its counts and its queue. */
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { count } from '../engine/words';
import type { Cells } from './cells';
import { Counts, MOST_SHOWN, Strip } from './Readout';
import {
  ALGORITHMS,
  HEURISTICS,
  isDepthFirst,
  isInformed,
  type Settings,
  takesWeight,
  WEIGHTS,
} from './scene';
import { GraphPlot, TreePlot } from './searchPlots';
import { snapshot } from './snapshot';
import { type Node, NODE_LIMIT, type Trace } from './trace';

const ORDERS = {
  bfs: 'Queue, oldest first',
  bidirectional: 'Queues, oldest first',
  greedy: 'Queue, by h',
  astar: 'Queue, by f',
  iddfs: 'Path, deepest first',
  idastar: 'Path, deepest first',
};

interface Props {
  name: string;
  trace: Trace;
  start: Cells;
  step: number;
  isTree: boolean;
  onSettings: (settings: Settings) => void;
  onPick: (start: Cells) => void;
}

export function SearchPanel(props: Props): JSX.Element {
  const { name, trace, start, isTree, onSettings, onPick } = props;
  const { settings } = trace;
  const step = Math.min(props.step, trace.steps);
  const now = useMemo(() => snapshot(trace, step), [trace, step]);
  // The picture of a search that is over is not drawn again while the other goes on.
  const picture = useMemo(
    () =>
      isTree ? (
        <TreePlot trace={trace} now={now} />
      ) : (
        <GraphPlot trace={trace} now={now} start={start} onPick={onPick} />
      ),
    [now, start],
  );

  function picker(label: string, key: keyof Settings, options: object): JSX.Element {
    return (
      <select
        class={key}
        aria-label={label}
        value={settings[key]}
        onChange={(event) => onSettings({ ...settings, [key]: event.currentTarget.value })}
      >
        {Object.entries(options).map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
    );
  }
  function noted({ cells, g, h, f }: Node): { cells: Cells; note: JSX.Element } {
    const sum = settings.weight === '1.0' ? `${g}+${h}` : `${g}+${settings.weight}×${h}`;
    const [main, rest] = takesWeight(settings)
      ? [`f ${f}`, sum]
      : [h === undefined ? `g ${g}` : `h ${h}`];
    return {
      cells,
      note: (
        <>
          <b>{main}</b> <small>{rest}</small>
        </>
      ),
    };
  }

  const limit = `${isInformed(settings) ? 'f' : 'depth'} ≤ ${now.threshold}`;
  return (
    <section class="panel" aria-label={name}>
      <header>
        {picker('Algorithm', 'algorithm', ALGORITHMS)}
        {isInformed(settings) && picker('Heuristic', 'heuristic', HEURISTICS)}
        {takesWeight(settings) && picker('Weight', 'weight', WEIGHTS)}
      </header>
      {picture}
      <Counts
        counts={{
          Expanded: now.expanded,
          Generated: now.generated,
          [isDepthFirst(settings) ? 'On the path' : 'Frontier']: now.held.length,
        }}
      />
      <p class={`outcome ${now.isOver ? (trace.length === undefined ? 'failed' : 'solved') : ''}`}>
        {now.isOver ? outcome(trace) : now.threshold !== undefined && `Limit: ${limit}`}
      </p>
      <footer>
        <Strip title="Expanding" kind="current" boards={now.current ? [noted(now.current)] : []} />
        <Strip
          title={ORDERS[settings.algorithm]}
          kind={isDepthFirst(settings) ? 'path' : 'frontier'}
          boards={now.held.slice(0, MOST_SHOWN).map(noted)}
        />
      </footer>
    </section>
  );
}

export function outcome({ isSolvable, length, isShortest }: Trace): string {
  if (!isSolvable) return 'This start cannot reach the goal';
  if (length === undefined) return `Stopped at ${count(NODE_LIMIT, 'node')}`;
  return `${count(length, 'slide')}, ${isShortest ? 'shortest' : 'not proven shortest'}`;
}
