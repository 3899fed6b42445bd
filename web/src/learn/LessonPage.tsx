/** One lesson: its words, and a board to watch or to practise on. */
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Lesson } from '../engine/library';
import { finishLesson } from '../storage/lessons';
import { recall, remember } from '../storage/tab';
import { Choice } from '../ui/controls';
import { More } from '../ui/More';
import { Instructions } from '../ui/steps';
import { Drill } from './Drill';
import { Legend } from './Legend';
import { Parity } from './Parity';

interface Props {
  lesson: Lesson;
  place: string;
  next: Lesson | undefined;
}

export function LessonPage({ lesson, place, next }: Props): JSX.Element {
  // The first lesson has nothing to practise, so reading it is enough.
  const isReading = lesson.name === 'goal';
  useEffect(() => {
    if (isReading) finishLesson(lesson.name);
  }, []);
  return (
    <section class="card lesson" aria-label={lesson.title}>
      <div class="words">
        <p class="eyebrow">{place}</p>
        <h1 tabIndex={-1}>{lesson.title}</h1>
        <p>{lesson.introduction}</p>
        <Instructions texts={lesson.instructions} />
        <p>{lesson.afterword}</p>
        {lesson.why && <More label="Why does this work?">{lesson.why}</More>}
      </div>
      {isReading ? <Legend boards={lesson.boards} /> : <Live lesson={lesson} />}
      <nav class="row onward" aria-label="Lessons">
        <a class="button" href="#learn">
          All lessons
        </a>
        <a class="button primary grow" href={next ? `#learn/${next.name}` : '#play'}>
          {next ? 'Next lesson' : 'Play a game'}
        </a>
      </nav>
    </section>
  );
}

function Live({ lesson }: { lesson: Lesson }): JSX.Element {
  const key = `practising.${lesson.name}`;
  const [isPractice, setPractice] = useState(() => recall(key) === true);
  const live = useRef<HTMLDivElement>(null);

  function choose(wantsPractice: boolean): void {
    setPractice(wantsPractice);
    remember(key, wantsPractice);
    // After the board has been drawn again, show it whole, and give it the arrow keys.
    setTimeout(() => {
      live.current?.scrollIntoView({ block: 'nearest' });
      if (document.activeElement === document.body)
        live.current?.querySelector<HTMLElement>('.playable')?.focus({ preventScroll: true });
    });
  }

  const Board = lesson.drills.length > 0 ? Drill : Parity;
  return (
    <div class="live" ref={live}>
      <Choice
        label="Watch or practise"
        options={{ watch: 'Watch', practise: 'Practise' }}
        value={isPractice ? 'practise' : 'watch'}
        onChange={(mode) => choose(mode === 'practise')}
      />
      <Board lesson={lesson} isPractice={isPractice} />
    </div>
  );
}
