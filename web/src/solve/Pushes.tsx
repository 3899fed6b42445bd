/** A solution as a list of tiles to push. */
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { WAYS } from '../engine/boards';
import type { Playback } from '../ui/playback';
import type { Stretch } from './stretches';

export function Pushes({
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
