/** A solution, as an animation and as a list of tiles to push. */
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { WAYS } from '../engine/boards';
import type { Board, Step } from '../engine/library';
import { recall, remember } from '../storage/tab';
import { isTaken } from '../ui/keys';
import { type Playback, Transport, usePlayback } from '../ui/playback';
import { Tray } from '../ui/Tray';

interface Props {
  board: Board;
  goal: Board;
  /** Nothing while the search runs. */
  moves: string | undefined;
  steps: Step[];
  /** What stands above the list. */
  children: ComponentChildren;
}

/** The slides `from`…`to` of a solution, which may be a step of the method. */
interface Stretch {
  from: number;
  to: number;
  step?: Step;
}

export function Solution({ board, goal, moves, steps, children }: Props): JSX.Element {
  const playback = usePlayback(board, moves ?? '');
  const { index, next, seek } = playback;
  useLayoutEffect(() => {
    // Someone who is following a long solution on a toy must not lose their place.
    const [before, place] = [recall('place') as unknown[] | null, board.cells.join() + moves];
    if (moves && before?.[0] === place && typeof before[1] === 'number') seek(before[1]);
  }, [moves]);
  useLayoutEffect(() => {
    if (moves) remember('place', [board.cells.join() + moves, index]);
  }, [index]);
  let end = 0;
  const stretches: Stretch[] =
    steps.length > 0
      ? steps.map((step) => ({ from: end, to: (end += step.moves.length), step }))
      : [{ from: 0, to: playback.moves.length }];
  const step = stretches.find(({ to }) => index < to)?.step;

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
      <section class="stage" aria-label="Animation">
        <Tray
          label="Board"
          board={playback.board}
          goal={goal}
          next={next}
          step={step}
          milliseconds={playback.milliseconds}
        />
        {moves && (
          <p class="coming">
            {next.tile ? (
              <>
                <strong>
                  Push {next.tile} {WAYS[next.move ?? '']?.arrow}
                </strong>{' '}
                {playback.tiles.slice(index + 1, index + 6).join(' ')}
              </>
            ) : (
              <strong>The end</strong>
            )}
          </p>
        )}
        {moves && <Transport playback={playback} />}
      </section>
      <div class="side">
        {children}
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
  const { index, tiles, moves, seek } = playback;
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
        class="pushes"
        ref={list}
        tabIndex={0}
        role="group"
        aria-label="Tiles to push"
        onClick={choose}
      >
        {stretches.map(({ from, to, step }) => (
          <Run
            key={from}
            {...{ from, to, step, tiles, moves }}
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
  step,
  tiles,
  moves,
  index,
}: Stretch & Pick<Playback, 'tiles' | 'moves' | 'index'>): JSX.Element {
  return useMemo(
    () => (
      <>
        {step && <p>{step.text}</p>}
        <ol start={from + 1}>
          {tiles.slice(from, to).map((tile, offset) => (
            <li
              key={offset}
              data-slide={from + offset}
              data-arrow={WAYS[moves.charAt(from + offset)]?.arrow}
              class={from + offset < index ? 'done' : ''}
              aria-current={from + offset === index ? 'step' : undefined}
            >
              {tile}
            </li>
          ))}
        </ol>
      </>
    ),
    [tiles, step, to, index],
  );
}
