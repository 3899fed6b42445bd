/** The view for solving a puzzle that someone holds. */
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { go, goWith, route } from '../address';
import { GOALS } from '../engine/boards';
import { check, whyImpossible } from '../engine/library';
import { plainBoards } from '../engine/puzzles';
import { Follow } from '../follow/Follow';
import { type Link, type Question, questionQuery } from '../links';
import { draft } from '../photo/draft';
import { openPhoto, openPicture, replacePhoto } from '../photo/files';
import { PhotoScreen } from '../photo/PhotoScreen';
import { isDraftOf } from '../photo/question';
import { canRetake, retakePhoto } from '../photo/retake';
import { usePastedImage } from '../photo/usePastedImage';
import { keptPieces } from '../storage/pieces';
import { WithPieces } from '../ui/Pieces';
import { Animation } from './Animation';
import { AnswerCard } from './AnswerCard';
import { Editor } from './Editor';
import type { Entry } from './entry';
import { Impossible } from './Impossible';
import { ImpossiblePuzzle } from './ImpossiblePuzzle';
import { useSolution } from './useSolution';

interface AnswerProps {
  question: Question;
  onEdit: () => void;
  onPlay: (link: Link) => void;
}

/** Why there is no solution, or nothing if there is one. */
function refusalOf(question: Question, onEdit: () => void, key?: string): JSX.Element | undefined {
  const { puzzle } = question;
  const boards = plainBoards(puzzle);
  if (boards) {
    const verdict = check(boards.board, boards.goal);
    return verdict.solvable ? undefined : (
      <Impossible key={key} {...{ question, boards, verdict, onEdit }} />
    );
  }
  const reason = whyImpossible(puzzle.start, puzzle.goal);
  return reason ? <ImpossiblePuzzle {...{ puzzle, reason, onEdit }} /> : undefined;
}

function Answer({ question, onEdit, onPlay }: AnswerProps): JSX.Element {
  const solution = useSolution(question, true);
  return (
    <>
      <AnswerCard question={question} solution={solution} onCancel={onEdit} />
      <Animation {...{ question, solution, onEdit, onPlay }} />
    </>
  );
}

export function Solve({
  entry,
  onPlay,
}: { entry: Entry } & Pick<AnswerProps, 'onPlay'>): JSX.Element {
  const { question, screen } = route.value;
  const key = question && questionQuery({ puzzle: question.puzzle });
  const pieces = useMemo(() => keptPieces(question?.pieces), [question?.pieces]);
  const goalName = entry.goal.value.name in GOALS ? entry.goal.value.name : 'last';
  function onEdit(): void {
    if (question && isDraftOf(question)) go('photo');
    else goWith('solve', () => question && entry.take(question));
  }
  usePastedImage((file) => {
    if (screen === 'follow' && question && canRetake(question)) return retakePhoto(file, question);
    if (screen !== 'photo') return openPhoto(file, goalName);
    const lacksPicture = draft.peek()?.kind === 'picture' && !draft.peek()?.picture;
    return lacksPicture ? openPicture(file) : replacePhoto(file, goalName);
  });
  const refusal = useMemo(() => question && refusalOf(question, onEdit, key), [question]);
  const heading = useRef<HTMLHeadingElement>(null);
  const [title, content] = screenShown();
  function screenShown(): [title: string, content: JSX.Element] {
    if (screen === 'photo') return ['Read a photo', <PhotoScreen goal={goalName} />];
    if (!question) return ['Solve a board', <Editor entry={entry} />];
    if (refusal) return ['No solution', refusal];
    if (screen === 'follow') return ['Follow on a toy', <Follow key={key} question={question} />];
    return ['Solution', <Answer key={key} {...{ question, onEdit, onPlay }} />];
  }
  const shown = useRef(title + key);
  useLayoutEffect(() => {
    // The button that led here is gone.
    if (shown.current !== title + key) {
      heading.current?.focus();
      scrollTo(0, 0);
    }
    shown.current = title + key;
  }, [title, key]);

  return (
    <div class="view">
      <h1 class="unseen" ref={heading} tabIndex={-1}>
        {title}
      </h1>
      <WithPieces pieces={pieces}>{content}</WithPieces>
    </div>
  );
}
