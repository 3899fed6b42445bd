/** The view for learning the method. */
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Choice } from '../ui/controls';
import { Drill } from './Drill';
import { LESSONS } from './lessons';
import { Parity } from './Parity';

export function Learn(): JSX.Element {
  return (
    <div class="lessons">
      <header>
        <h1 tabIndex={-1}>One method for every size</h1>
        <p>
          It takes about twice the fewest slides, and there is only one trick to remember. Watch
          each part, then try it.
        </p>
      </header>
      {LESSONS.map(({ trick, title, words }, index) => (
        <Section
          key={trick}
          number={index + 1}
          title={title}
          board={(isPractice) => <Drill trick={trick} isPractice={isPractice} />}
        >
          {words}
        </Section>
      ))}
      <Section
        number={LESSONS.length + 1}
        title="Why half of all boards are impossible"
        board={(isPractice) => <Parity isPractice={isPractice} />}
      >
        <p>
          Read the tiles row by row, and count the pairs in which the larger comes first. Each tile
          here shows how many smaller ones follow it.
        </p>
        <p>
          A sideways slide changes nothing in that reading. On a board three wide, a vertical slide
          takes a tile past two others, so the count changes by two or not at all. It stays even, or
          it stays odd. The goal has 0, so <b>an odd board can never be solved</b>. Swapping any two
          tiles turns odd into even, which is why exactly half are possible.
        </p>
        <p>
          On an even width, add the gap’s row, counted from the bottom as 1. That sum must be odd.
        </p>
      </Section>
      <section class="card tips">
        <h2>Tips</h2>
        <ul>
          <li>
            <b>Move the gap, not the tile.</b> Ask where the gap must be next, and find it a way
            there.
          </li>
          <li>
            <b>Work in the unfinished part.</b> Each finished row leaves a smaller puzzle. Forget
            the rest.
          </li>
          <li>
            <b>Zigzag.</b> Taking a tile round a corner costs three slides, and straight on five.
          </li>
          <li>
            <b>Push whole runs.</b> One tap moves every tile between your finger and the gap.
          </li>
          <li>
            <b>Look ahead.</b> While one tile goes home, find the next.
          </li>
        </ul>
        <a class="button primary" href="#play">
          Play a game
        </a>
      </section>
    </div>
  );
}

interface SectionProps {
  number: number;
  title: string;
  board: (isPractice: boolean) => JSX.Element;
  children: ComponentChildren;
}

function Section({ number, title, board, children }: SectionProps): JSX.Element {
  const [mode, setMode] = useState<'watch' | 'practise'>('watch');
  const live = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // After a click on Practise, the arrow keys should move the tiles.
    if (document.activeElement === document.body)
      live.current?.querySelector<HTMLElement>('.playable')?.focus({ preventScroll: true });
  }, [mode]);
  return (
    <section class="card lesson" aria-label={title}>
      <div class="words">
        <p class="eyebrow">Lesson {number}</p>
        <h2>{title}</h2>
        {children}
      </div>
      <div class="live" ref={live}>
        <Choice
          label="Watch or practise"
          options={{ watch: 'Watch', practise: 'Practise' }}
          value={mode}
          onChange={setMode}
        />
        {board(mode === 'practise')}
      </div>
    </section>
  );
}
