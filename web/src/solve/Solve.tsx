/** The view for solving a puzzle that someone holds. */
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { check, whyImpossible } from '../engine/library';
import { plainBoards } from '../engine/puzzles';
import { type Link, type Question, writeQuestion } from '../links';
import { Editor } from './Editor';
import type { Entry } from './entry';
import { Impossible } from './Impossible';
import { ImpossiblePuzzle } from './ImpossiblePuzzle';
import { Solving } from './Solving';

interface Props {
  entry: Entry;
  onPlay: (link: Link) => void;
}

/** Why there is no solution, or nothing if there is one. */
function refusalOf(entry: Entry, { puzzle }: Question, key?: string): JSX.Element | undefined {
  const plain = plainBoards(puzzle);
  if (plain) {
    const verdict = check(plain.board, plain.goal);
    return verdict.solvable ? undefined : (
      <Impossible key={key} entry={entry} question={plain} verdict={verdict} />
    );
  }
  const reason = whyImpossible(puzzle.start, puzzle.goal);
  return reason ? <ImpossiblePuzzle entry={entry} puzzle={puzzle} reason={reason} /> : undefined;
}

export function Solve({ entry, onPlay }: Props): JSX.Element {
  const question = entry.question.value;
  const key = question && writeQuestion({ puzzle: question.puzzle });
  const refusal = useMemo(() => question && refusalOf(entry, question, key), [key]);
  const heading = useRef<HTMLHeadingElement>(null);
  const stage = !question ? 'Solve a board' : refusal ? 'No solution' : 'Solution';
  const shownStage = useRef(stage);
  useLayoutEffect(() => {
    // The button that led here is gone.
    if (shownStage.current !== stage) {
      heading.current?.focus();
      scrollTo(0, 0);
    }
    shownStage.current = stage;
  }, [stage]);

  return (
    <div class="view">
      <h1 class="unseen" ref={heading} tabIndex={-1}>
        {stage}
      </h1>
      {question ? (
        (refusal ?? <Solving key={key} entry={entry} question={question} onPlay={onPlay} />)
      ) : (
        <Editor entry={entry} />
      )}
    </div>
  );
}
