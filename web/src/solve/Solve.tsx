/** The view for solving a board that someone holds. */
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { check } from '../engine/library';
import { type Link, writeLink } from '../links';
import { Editor } from './Editor';
import type { Entry } from './entry';
import { Impossible } from './Impossible';
import { Solving } from './Solving';

interface Props {
  entry: Entry;
  onPlay: (link: Link) => void;
}

export function Solve({ entry, onPlay }: Props): JSX.Element {
  const question = entry.question.value;
  const verdict = useMemo(() => question && check(question.board, question.goal), [question]);
  const heading = useRef<HTMLHeadingElement>(null);
  const stage = verdict?.solvable;
  const shownStage = useRef(stage);
  useLayoutEffect(() => {
    // The button that led here is gone.
    if (shownStage.current !== stage) {
      heading.current?.focus();
      scrollTo(0, 0);
    }
    shownStage.current = stage;
  }, [stage]);

  const key = question && writeLink({ board: question.board, goal: question.goal }, 'solve');
  return (
    <div class="view">
      <h1 class="unseen" ref={heading} tabIndex={-1}>
        {verdict ? (stage ? 'Solution' : 'No solution') : 'Solve a board'}
      </h1>
      {!question || !verdict ? (
        <Editor entry={entry} />
      ) : verdict.solvable ? (
        <Solving key={key} entry={entry} question={question} onPlay={onPlay} />
      ) : (
        <Impossible key={key} entry={entry} question={question} verdict={verdict} />
      )}
    </div>
  );
}
