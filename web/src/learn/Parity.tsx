/** The lesson on which boards can be solved: worked examples and a quiz, on odd and even widths. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { goalOf, runFrom, swapped } from '../engine/boards';
import { type Board, check, replay } from '../engine/library';
import { finishLesson } from '../storage/lessons';
import { badgesOf, Pairs } from '../ui/Pairs';
import { Tray } from '../ui/Tray';
import { conclusion, thoughtsOn } from './counting';
import type { LiveProps } from './Drill';

/** The quiz's boards are this many slides from finished, or one more, so that the count is short. */
const QUIZ_SLIDES = 5;

interface Question {
  board: Board;
  guess?: boolean;
}

function randomBelow(end: number): number {
  return Math.floor(Math.random() * end);
}

/** A board that is as likely to be impossible as not. */
function quizBoard(side: number): Board {
  let board = goalOf({ rows: side, columns: side });
  let lastTile: number | undefined;
  for (let left = QUIZ_SLIDES + randomBelow(2); left > 0;) {
    const run = runFrom(board, randomBelow(side * side));
    if (run?.tiles.length !== 1 || run.tiles[0] === lastTile) continue;
    [board, lastTile] = [replay(board, run.move).board, run.tiles[0]];
    left--;
  }
  // Half the time the tile is swapped with itself, which leaves the board solvable.
  const tile = 1 + randomBelow(side * side - 2);
  return swapped(board, [tile, tile + randomBelow(2)]);
}

export function Parity({ lesson, isPractice }: LiveProps): JSX.Element {
  const [example, setExample] = useState({ index: 0, at: 0 });
  const [question, setQuestion] = useState<Question>(() => ({ board: quizBoard(3) }));
  const board = lesson.boards[example.index % lesson.boards.length];
  if (isPractice || !board)
    return <Quiz question={question} onChange={setQuestion} name={lesson.name} />;
  return (
    <Example
      board={board}
      at={example.at}
      onSeek={(at) => setExample({ ...example, at })}
      onNext={() => setExample({ index: example.index + 1, at: 0 })}
    />
  );
}

interface ExampleProps {
  board: Board;
  /** Which of its thoughts is shown. */
  at: number;
  onSeek: (at: number) => void;
  onNext: () => void;
}

function Example({ board, at, onSeek, onNext }: ExampleProps): JSX.Element {
  const thoughts = thoughtsOn(board);
  const [thought, isLast] = [thoughts[at], at === thoughts.length - 1];
  const counted = thoughts.slice(0, at + 1).flatMap(({ pair }) => (pair ? [pair] : []));
  return (
    <>
      <Tray label="Example" board={board} lit={thought?.tiles} badges={badgesOf(counted)}>
        <Pairs board={board} pairs={thought?.pair ? [thought.pair] : []} />
      </Tray>
      <p class="task" role="status">
        {thought?.words}
      </p>
      <div class="row">
        <button type="button" aria-disabled={at === 0} onClick={() => onSeek(Math.max(0, at - 1))}>
          Back
        </button>
        <button type="button" class="primary grow" onClick={isLast ? onNext : () => onSeek(at + 1)}>
          {isLast ? 'Another example' : 'Go on'}
        </button>
      </div>
      <p class="faint">A red number says how many smaller tiles come after that tile.</p>
    </>
  );
}

interface QuizProps {
  question: Question;
  onChange: (question: Question) => void;
  name: string;
}

function Quiz({ question: { board, guess }, onChange, name }: QuizProps): JSX.Element {
  const { pairs, solvable } = check(board, goalOf(board));
  const [isOpen, isRight] = [guess === undefined, guess === solvable];
  function answer(guess: boolean): void {
    onChange({ board, guess });
    if (guess === solvable) finishLesson(name);
  }
  return (
    <>
      <Tray label="Quiz board" board={board} badges={isOpen ? undefined : badgesOf(pairs)} />
      <p class={`task ${isOpen ? 'open' : isRight ? 'done' : 'broken'}`} role="status">
        {isOpen
          ? `This board is ${board.columns} wide. Count its pairs. Can it be solved?`
          : `${isRight ? 'Right' : 'Not quite'}. ${conclusion(board)}`}
      </p>
      {isOpen ? (
        <div class="row">
          <button type="button" class="grow" onClick={() => answer(true)}>
            Solvable
          </button>
          <button type="button" class="grow" onClick={() => answer(false)}>
            Impossible
          </button>
        </div>
      ) : (
        <button
          type="button"
          class="primary"
          onClick={() => onChange({ board: quizBoard(board.columns === 3 ? 4 : 3) })}
        >
          New board
        </button>
      )}
    </>
  );
}
