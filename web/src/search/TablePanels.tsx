/** The table of distances as it fills in from the goal, beside the boards that it never reaches. */
import type { JSX } from 'preact';
import { count } from '../engine/words';
import { type Cells, GOALS } from './cells';
import { graph, twinOf } from './graph';
import { type Layer, Plot } from './Plot';
import { Counts, Strip } from './Readout';

interface Props {
  start: Cells;
  /** The greatest distance that has been filled in. */
  step: number;
  onPick: (start: Cells) => void;
}

/** From a board to the goal, always to a neighbour whose entry is less by one. */
function descent(cells: Cells): Cells[] {
  const next = graph.edges.find(([from]) => from === cells)?.[1];
  return next ? [cells, ...descent(next)] : [cells];
}

function layer(kind: string, boards: Cells[], edges: [Cells, Cells][]): Layer {
  const lines: Layer['lines'] = edges.map(([from, to]) => [graph.point(from), graph.point(to)]);
  return { kind, dots: boards.map(graph.point), lines };
}

export function tableOutcome(start: Cells, step: number): string {
  const distance = graph.distances.get(start) ?? Infinity;
  if (distance <= step) return `Look up the start: ${count(distance, 'slide')}`;
  return step === graph.frame.lastRow ? 'Full, without the start' : '';
}

export function TablePanel({ start, step, onPick }: Props): JSX.Element {
  const [newest = [], earlier] = [graph.layers[step], graph.layers.slice(0, step).flat()];
  const edgesFrom = (boards: Cells[]): [Cells, Cells][] =>
    graph.edges.filter(([from]) => boards.includes(from));
  const route = earlier.includes(start) || newest.includes(start) ? descent(start) : [];
  const slides = route.slice(1).map((to, index): [Cells, Cells] => [route[index] ?? to, to]);
  const [filled, outcome] = [earlier.length + newest.length, tableOutcome(start, step)];
  return (
    <section class="panel" aria-label="The table">
      <header>
        <h2>Backwards from the goal</h2>
      </header>
      <Plot
        {...graph.frame}
        description="The 360 boards, filled in by their distance from the goal"
        layers={[
          graph.backdrop,
          layer('expanded', earlier, edgesFrom(earlier)),
          layer('frontier', newest, edgesFrom(newest)),
          layer('solution', route, slides),
        ]}
        labels={[
          ['goal', graph.point(GOALS.graph)],
          ['start', start === GOALS.graph ? undefined : graph.points.get(start)],
        ]}
        boards={graph.points}
        onPick={onPick}
      />
      <Counts counts={{ Distance: step, 'New boards': newest.length, 'In the table': filled }} />
      <p class={`outcome ${route.length > 0 ? 'solved' : 'failed'}`}>{outcome}</p>
      <footer>
        <Strip
          title={`${count(newest.length, 'board')} at distance ${step}`}
          kind="frontier"
          boards={newest.map((cells) => ({ cells }))}
        />
      </footer>
    </section>
  );
}

const twinPoints = new Map([...graph.points].map(([cells, point]) => [twinOf(cells), point]));

export function TwinPanel({ start, step, onPick }: Props): JSX.Element {
  const twinGoal = twinOf(GOALS.graph);
  return (
    <section class="panel" aria-label="The other boards">
      <header>
        <h2>The 360 it never reaches</h2>
      </header>
      <Plot
        {...graph.frame}
        description="The 360 boards that cannot reach the goal, which form a graph of the same shape"
        layers={[graph.backdrop]}
        labels={[
          ['4 and 5 exchanged', start === twinGoal ? undefined : twinPoints.get(twinGoal)],
          ['start', twinPoints.get(start)],
        ]}
        boards={twinPoints}
        onPick={onPick}
      />
      <Counts counts={{ Boards: twinPoints.size, 'In the table': 0 }} />
      <p class="outcome failed">{twinPoints.has(start) && 'The start is here'}</p>
      <footer>
        <Strip
          title="With 4 and 5 exchanged"
          kind="unreached"
          boards={(graph.layers[step] ?? []).map((cells) => ({ cells: twinOf(cells) }))}
        />
      </footer>
    </section>
  );
}
