/** The count that decides whether a board can be solved: to watch as tiles slide, and to try. */
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { goalOf, swapped } from '../engine/boards';
import { type Board, check, freshSeed, readBoard, scramble } from '../engine/library';
import { count } from '../engine/words';
import { badgesOf } from '../ui/Pairs';
import { Transport, usePlayback } from '../ui/playback';
import { Tray } from '../ui/Tray';

/** An example and its solution. With 7 and 8 swapped, the same slides end one pair short. */
const [EXAMPLE, SLIDES] = ['1 5 2/7 0 3/8 4 6', 'URDLDLUU'];

export function Parity({ isPractice }: { isPractice: boolean }): JSX.Element {
  return isPractice ? <Quiz /> : <Watch />;
}

function Watch(): JSX.Element {
  const [isSwapped, setSwapped] = useState(false);
  const start = useMemo(
    () => swapped(readBoard(EXAMPLE, 3, 3), [7, isSwapped ? 8 : 7]),
    [isSwapped],
  );
  const playback = usePlayback(start, SLIDES);
  const { pairs, solvable } = check(playback.board, goalOf(start));
  return (
    <>
      <Tray
        label="Example"
        board={playback.board}
        goal={goalOf(start)}
        badges={badgesOf(pairs)}
        milliseconds={playback.milliseconds}
      />
      <p class={`task ${solvable ? 'done' : 'broken'}`} role="status">
        {count(pairs.length, 'pair')} out of order:{' '}
        {solvable ? 'even, so it can be solved.' : 'odd, so it is impossible.'}
      </p>
      <Transport playback={playback} />
      <button type="button" onClick={() => setSwapped(!isSwapped)}>
        Swap 7 and 8
      </button>
    </>
  );
}

function anyBoard(): Board {
  return swapped(scramble(3, 3, freshSeed()), [1, Math.random() < 0.5 ? 1 : 2]);
}

function Quiz(): JSX.Element {
  const [{ board, guess }, setQuiz] = useState<{ board: Board; guess?: boolean }>(() => ({
    board: anyBoard(),
  }));
  const { pairs, solvable } = check(board, goalOf(board));
  const isOpen = guess === undefined;
  return (
    <>
      <Tray
        label="Quiz board"
        board={board}
        goal={goalOf(board)}
        badges={isOpen ? undefined : badgesOf(pairs)}
      />
      <p class={`task ${isOpen ? 'open' : guess === solvable ? 'done' : 'broken'}`} role="status">
        {isOpen
          ? 'Count the pairs. Can this board be solved?'
          : `${guess === solvable ? 'Right' : 'No'}: ${count(pairs.length, 'pair')} out of order, so it ${solvable ? 'can be solved' : 'is impossible'}.`}
      </p>
      <div class="row">
        <button type="button" onClick={() => setQuiz({ board, guess: guess ?? true })}>
          Solvable
        </button>
        <button type="button" onClick={() => setQuiz({ board, guess: guess ?? false })}>
          Impossible
        </button>
        <button
          type="button"
          class={isOpen ? 'grow' : 'primary grow'}
          onClick={() => setQuiz({ board: anyBoard() })}
        >
          New board
        </button>
      </div>
    </>
  );
}
