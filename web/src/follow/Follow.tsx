/** Following a solution on a toy, with the phone in the other hand. */
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { go } from '../address';
import { WAYS } from '../engine/boards';
import { replay } from '../engine/library';
import { labelledGrid } from '../engine/puzzles';
import { count } from '../engine/words';
import type { Question } from '../links';
import { type Solution, useSolution } from '../solve/useSolution';
import { announce } from '../ui/announce';
import { Fault } from '../ui/Fault';
import { Icon } from '../ui/Icon';
import { isTaken } from '../ui/keys';
import { TileFace } from '../ui/Pieces';
import { Tray } from '../ui/Tray';
import { type Push, pushesAfter, pushesOf } from './runs';
import { Slipped } from './Slipped';
import { useWakeLock } from './useWakeLock';

/** The push to make, and as many after it as fit beside it on a narrow phone. */
const PUSHES_SHOWN = 4;
/** Slow enough for the eye to follow from the toy. */
const GLIDE_MILLISECONDS = 180;
/** A presenter's remote or a page-turning pedal sends Page Up and Page Down. */
const KEY_STEPS: Partial<Record<string, 'on' | 'back'>> = {
  ArrowRight: 'on',
  PageDown: 'on',
  ' ': 'on',
  ArrowLeft: 'back',
  PageUp: 'back',
};

export function Follow({ question }: { question: Question }): JSX.Element {
  const { puzzle } = question;
  const solution = useSolution(question, false);
  const [hasSlipped, setSlipped] = useState(false);
  const { moves = '', place } = solution;
  useWakeLock();
  if (!hasSlipped) return <Pushing {...{ question, solution }} onSlip={() => setSlipped(true)} />;
  const expected = labelledGrid(puzzle, replay(puzzle.board, moves.slice(0, place)).board);
  return <Slipped {...{ question, solution, expected }} onDone={() => setSlipped(false)} />;
}

interface Props {
  question: Question;
  solution: Solution;
  onSlip: () => void;
}

function Pushing({ question, solution, onSlip }: Props): JSX.Element {
  const { puzzle } = question;
  const { moves = '', place, setPlace } = solution;
  const tiles = useMemo(() => replay(puzzle.board, moves).tiles, [puzzle, moves]);
  const pushes = useMemo(() => pushesOf(moves), [moves]);
  const left = pushesAfter(pushes, place);
  const [now] = left;
  const made = pushes.length - left.length;
  /** The finger is on the tile farthest from the gap, which is the run's last to slide. */
  const labelOf = ({ to }: Push): string => puzzle.labels[tiles[to - 1] ?? 0] ?? '';
  const wordsOf = (push: Push): string =>
    `${labelOf(push)} ${WAYS[push.move]?.word}` +
    (push.to - push.from > 1 ? `, ${push.to - push.from} tiles` : '');
  const steps = {
    on: (): void => now && setPlace(now.to),
    back: (): void => setPlace(pushes.findLast(({ from }) => from < place)?.from ?? 0),
  };

  useLayoutEffect(() => now && announce(`Push ${wordsOf(now)}.`), [moves, place]);
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const step = KEY_STEPS[event.key];
      const isForButton = event.key === ' ' && (event.target as Element).closest('button');
      if (!step || isTaken(event) || isForButton) return;
      event.preventDefault();
      steps[step]();
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  return (
    <section class="follow" aria-label="Following on a toy">
      {now && <button type="button" class="go-on" aria-label="Next push" onClick={steps.on} />}
      <header>
        <progress aria-label="Pushes made" max={pushes.length || 1} value={made} />
        <span class="faint">{now && `Push ${made + 1} of ${pushes.length}`}</span>
        <button type="button" aria-label="Close" onClick={() => go('solve', question)}>
          <Icon name="close" />
        </button>
      </header>
      <div class="board">
        <Tray
          label="Board"
          board={replay(puzzle.board, moves.slice(0, place)).board}
          goal={puzzle.plain_goal}
          labels={puzzle.labels}
          isFinished={solution.solves && !now}
          lit={now && tiles.slice(now.from, now.to)}
          next={now && { tile: tiles[now.to - 1], move: now.move }}
          milliseconds={GLIDE_MILLISECONDS}
        />
      </div>
      <div class="orders">
        {now ? (
          <>
            <ol aria-label="Next pushes">
              {left.slice(0, PUSHES_SHOWN).map((push) => (
                <li key={push.to} aria-label={wordsOf(push)}>
                  <span class="face">
                    <TileFace label={labelOf(push)} />
                  </span>
                  <span class="way">{WAYS[push.move]?.arrow}</span>
                  {push.to - push.from > 1 && <small>{push.to - push.from} tiles</small>}
                </li>
              ))}
            </ol>
            <p class="faint">Push it, then tap anywhere.</p>
          </>
        ) : (
          <Outcome solution={solution} />
        )}
      </div>
      <footer class="row actions">
        <button type="button" aria-disabled={place === 0} onClick={steps.back}>
          <Icon name="back" />
          Back
        </button>
        <button type="button" onClick={onSlip}>
          I slipped
        </button>
      </footer>
    </section>
  );
}

/** What stands in place of the pushes when there are none. */
function Outcome({ solution: { moves, solves, error } }: { solution: Solution }): JSX.Element {
  if (error) return <Fault lead="The solver failed." message={error} />;
  if (moves === undefined) return <p role="status">Searching…</p>;
  return (
    <div role="status">
      <h2>{solves ? 'Solved' : 'The end'}</h2>
      <p>{solves ? `In ${count(moves.length, 'slide')}.` : 'These slides do not solve it.'}</p>
    </div>
  );
}
