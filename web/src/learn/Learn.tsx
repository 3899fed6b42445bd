/** The view for learning the method: the list of lessons, or the one that the address names. */
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { route } from '../address';
import { lessons } from '../engine/lessons';
import { type Lesson } from '../engine/library';
import { doneLessons } from '../storage/lessons';
import { LessonPage } from './LessonPage';

export function Learn(): JSX.Element {
  const all = useMemo(lessons, []);
  const index = all.findIndex(({ name }) => name === route.value.lesson);
  const lesson = all[index];
  return (
    <div class="lessons">
      {lesson ? (
        <LessonPage
          key={lesson.name}
          lesson={lesson}
          place={`Lesson ${index + 1} of ${all.length}`}
          next={all[index + 1]}
        />
      ) : (
        <Contents all={all} />
      )}
    </div>
  );
}

function Contents({ all }: { all: Lesson[] }): JSX.Element {
  const done = doneLessons.value;
  const next = all.find(({ name }) => !done.has(name));
  return (
    <>
      <header>
        <h1 tabIndex={-1}>One method for every size</h1>
        <p>There is one trick to remember, and one way out when a tile gets trapped.</p>
      </header>
      <nav class="card contents" aria-label="Lessons">
        <ol>
          {all.map(({ name, title }) => (
            <li key={name}>
              <a href={`#learn/${name}`} class={name === next?.name ? 'primary' : ''}>
                {title}
                <span>
                  {done.has(name)
                    ? '✓ Done'
                    : name === next?.name && (done.size ? 'Next' : 'Start')}
                </span>
              </a>
            </li>
          ))}
        </ol>
      </nav>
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
    </>
  );
}
