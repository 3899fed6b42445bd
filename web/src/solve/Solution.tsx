/** A solution, as an animation and as a list of tiles to push. */
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { WAYS } from '../engine/boards';
import type { Puzzle, Step } from '../engine/library';
import { plainBoards } from '../engine/puzzles';
import { recall, remember } from '../storage/tab';
import { GridTray } from '../ui/GridTray';
import { isTaken } from '../ui/keys';
import { type Playback, usePlayback } from '../ui/playback';
import { Transport } from '../ui/Transport';
import { Caption } from '../ui/steps';
import { Tray } from '../ui/Tray';

interface Props {
  puzzle: Puzzle;
  /** Nothing while the search runs. */
  moves: string | undefined;
  /** Whether the moves reach the goal. */
  solves: boolean;
  steps: Step[];
  /** What stands above the list. */
  children: ComponentChildren;
}

/** The slides `from`…`to` of a solution, which may carry out an instruction of the method. */
interface Stretch {
  from: number;
  to: number;
  step?: Step;
  /** How many of the solution's slides come before the step. */
  stepStart: number;
  /** The step's summary, on its first stretch. */
  heading?: string;
  text?: string;
}

function stretchesOf(steps: Step[], length: number): Stretch[] {
  if (steps.length === 0) return [{ from: 0, to: length, stepStart: 0 }];
  let end = 0;
  return steps.flatMap((step) => {
    const stepStart = end;
    return step.instructions.map(({ text, slides }, index) => {
      const heading = index === 0 ? step.summary : undefined;
      return { from: end, to: (end += slides), step, stepStart, heading, text };
    });
  });
}

export function Solution({ puzzle, moves, solves, steps, children }: Props): JSX.Element {
  const { board, labels } = puzzle;
  const playback = usePlayback(board, moves ?? '', undefined, labels);
  const { index, next, seek } = playback;
  useLayoutEffect(() => {
    // Someone who is following a long solution on a toy must not lose their place.
    const [before, place] = [recall('place') as unknown[] | null, board.cells.join() + moves];
    if (moves && before?.[0] === place && typeof before[1] === 'number') seek(before[1]);
  }, [moves]);
  useLayoutEffect(() => {
    if (moves) remember('place', [board.cells.join() + moves, index]);
  }, [index]);
  const stretches = stretchesOf(steps, playback.moves.length);
  const { step, stepStart = 0 } = stretches.find(({ to }) => index < to) ?? {};

  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (isTaken(event)) return;
      if (by) seek(index + by);
      if (event.key === ' ' && !(event.target as Element).closest('button, input')) {
        event.preventDefault();
        playback.toggle();
      }
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  return (
    <>
      <section class={plainBoards(puzzle) ? 'stage' : 'stage puzzle'} aria-label="Animation">
        <Tray
          label="Board"
          board={playback.board}
          goal={puzzle.plain_goal}
          labels={labels}
          isFinished={solves && index === playback.length}
          next={next}
          step={step}
          milliseconds={playback.milliseconds}
        />
        {moves && (
          <p class="coming">
            {next.tile ? (
              <>
                <strong>
                  Push {playback.names[index]} {WAYS[next.move ?? '']?.arrow}
                </strong>{' '}
                {playback.names.slice(index + 1, index + 6).join(' ')}
              </>
            ) : (
              <strong>The end</strong>
            )}
          </p>
        )}
        {moves && <Transport playback={playback} />}
        {step && <Caption step={step} made={index - stepStart} />}
      </section>
      <div class="side">
        {children}
        {!plainBoards(puzzle) && (
          <section class="card">
            <h2>Goal</h2>
            <div class="small">
              <GridTray label="Goal" grid={puzzle.goal} />
            </div>
          </section>
        )}
        {moves && <Pushes playback={playback} stretches={stretches} />}
      </div>
    </>
  );
}

function Pushes({
  playback,
  stretches,
}: {
  playback: Playback;
  stretches: Stretch[];
}): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  const { index, names, moves, seek } = playback;
  useLayoutEffect(() => {
    const [box, now] = [list.current, list.current?.querySelector<HTMLElement>('[aria-current]')];
    if (box && now) box.scrollTop = now.offsetTop - box.clientHeight / 2;
  }, [index]);
  function choose({ target }: MouseEvent): void {
    const slide = (target as Element).closest('li')?.dataset.slide;
    if (slide) seek(Number(slide));
  }
  return (
    <section class="card">
      <h2>Tiles to push</h2>
      <div
        class={names.some((name) => name.length > 2) ? 'pushes words' : 'pushes'}
        ref={list}
        tabIndex={0}
        role="group"
        aria-label="Tiles to push"
        onClick={choose}
      >
        {stretches.map(({ from, to, heading, text }, key) => (
          <Run
            key={key}
            {...{ from, to, heading, text, names, moves }}
            index={Math.max(from - 1, Math.min(to, index))}
          />
        ))}
      </div>
    </section>
  );
}

/** Drawn again only when the position within it changes, since a solution can have thousands of slides. */
function Run({
  from,
  to,
  heading,
  text,
  names,
  moves,
  index,
}: Omit<Stretch, 'stepStart'> & Pick<Playback, 'names' | 'moves' | 'index'>): JSX.Element {
  return useMemo(
    () => (
      <>
        {heading && <h3>{heading}</h3>}
        {text && <p class={from === to ? 'faint' : ''}>{text}</p>}
        <ol start={from + 1} hidden={from === to}>
          {names.slice(from, to).map((name, offset) => (
            <li
              key={offset}
              data-slide={from + offset}
              data-arrow={WAYS[moves.charAt(from + offset)]?.arrow}
              class={from + offset < index ? 'done' : ''}
              aria-current={from + offset === index ? 'step' : undefined}
            >
              {name}
            </li>
          ))}
        </ol>
      </>
    ),
    [names, heading, text, from, to, index],
  );
}
