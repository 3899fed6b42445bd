/** The view that shows textbook searches at work, two at a time. */
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { writeAddress } from '../route';
import { announce } from '../ui/announce';
import { Choice } from '../ui/controls';
import { LinkNotice } from '../ui/LinkNotice';
import { Share } from '../ui/Share';
import { Transport } from '../ui/Transport';
import { boardOf, type Cells } from './cells';
import { graph } from './graph';
import { ALGORITHMS, FIRST_STARTS, isDepthFirst, type Mode, modeOf, writeScene } from './scene';
import { outcome, SearchPanel } from './SearchPanel';
import { StartField } from './StartField';
import { tableOutcome, TablePanel, TwinPanel } from './TablePanels';
import { runSearch } from './trace';
import { useScene } from './useScene';
import { SPEEDS, useStepper } from './useStepper';
import '../styles/search.css';

const MODES = { graph: '2×3 graph', table: '2×3 table', tree: '3×3 tree' };

/** Steps a second, at which a usual start takes 10 to 20 seconds. */
const FIRST_SPEEDS = { graph: 10, table: 1, tree: 100 };

/** The start to come back to on each tray. */
const starts = { ...FIRST_STARTS };

export function Search(): JSX.Element {
  const { scene, fault, change } = useScene();
  const { start, isTable } = scene;
  const mode = modeOf(scene);
  starts[mode === 'tree' ? 'tree' : 'graph'] = start;
  const a = useMemo(() => runSearch(start, scene.a), [start, scene.a]);
  const b = useMemo(() => runSearch(start, scene.b), [start, scene.b]);
  const length = isTable ? graph.frame.lastRow : Math.max(a.steps, b.steps);
  const step = Math.min(scene.step, length);

  function spoken(step: number): string {
    if (isTable) return `Distance ${step}. ${tableOutcome(start, step)}`;
    const over = [a, b].filter((trace) => trace.steps <= step);
    const outcomes = over.map((one) => `${ALGORITHMS[one.settings.algorithm]}: ${outcome(one)}.`);
    return [`Step ${step}.`, ...outcomes].join(' ');
  }
  const player = useStepper({
    index: step,
    length,
    firstSpeed: FIRST_SPEEDS[mode],
    subject: useMemo(() => ({}), [a, b, isTable]),
    onStep(step, isResting) {
      change({ step });
      if (isResting) announce(spoken(step));
    },
  });

  function pick(start: Cells): void {
    // The table is the same for every start, so it keeps what it has filled in.
    if (isTable && boardOf(start).rows === 2) change({ start });
    else change({ start, isTable: false, step: 0 });
  }
  function show(mode: Mode): void {
    const start = starts[mode === 'tree' ? 'tree' : 'graph'];
    change({ start, isTable: mode === 'table', step: 0 });
  }

  const shared = { start, step, onPick: pick };
  const hasCutOff = [scene.a, scene.b].some(isDepthFirst);
  const legend = isTable
    ? { expanded: 'in the table', frontier: 'newest', solution: 'solution' }
    : {
        current: 'expanding',
        frontier: hasCutOff ? 'frontier, cut off' : 'frontier',
        expanded: 'expanded',
        solution: 'solution',
      };
  return (
    <div class={`search ${mode}-mode`}>
      <h1 class="unseen">Searches, side by side</h1>
      {fault && <LinkNotice key={fault} message={fault} />}
      <div class="toolbar">
        <Choice label="Picture" options={MODES} value={mode} onChange={show} />
        <StartField start={start} onPick={pick} />
        <Share label="Copy link" link={writeAddress('search', writeScene({ ...scene, step }))} />
      </div>
      <div class="panels">
        {isTable ? (
          <>
            <TablePanel {...shared} />
            <TwinPanel {...shared} />
          </>
        ) : (
          (['a', 'b'] as const).map((side) => (
            <SearchPanel
              {...shared}
              key={side}
              name={side === 'a' ? 'First search' : 'Second search'}
              trace={{ a, b }[side]}
              isTree={mode === 'tree'}
              onSettings={(settings) => change({ [side]: settings })}
            />
          ))
        )}
      </div>
      <div class="key">
        <ul aria-label="Colours">
          {Object.entries(legend).map(([kind, words]) => (
            <li key={kind} class={kind}>
              {words}
            </li>
          ))}
        </ul>
        <p>
          {mode === 'tree'
            ? 'A row for each slide from the start. Duplicates are counted, and not drawn.'
            : 'A dot is a board, a line a slide, a row a distance from the goal. Pick a dot to start there.'}
        </p>
      </div>
      <Transport playback={player} unit="steps" speeds={SPEEDS} hasEnd />
    </div>
  );
}
