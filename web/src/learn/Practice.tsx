/** A position to try a trick on. The tab remembers it, with the slides made so far. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { goalOf } from '../engine/boards';
import {
  type Board,
  drill,
  type Drill,
  freshSeed,
  Game,
  type Hint,
  type Lesson,
  type Step,
} from '../engine/library';
import { count, listed } from '../engine/words';
import { finishLesson } from '../storage/lessons';
import { recall, remember } from '../storage/tab';
import { handsOn } from '../ui/hands';
import { More } from '../ui/More';
import { instructionAt, Plan } from '../ui/steps';
import { Tray } from '../ui/Tray';

/** A lesson's kinds of drill take turns, round by round. */
export function positionOf({ drills }: Lesson, round: number, seed: bigint): Drill {
  return drill(drills[round % drills.length] ?? 'tile', seed);
}

interface Attempt {
  round: number;
  seed: bigint;
  step: Step;
  game: Game;
  hint?: Hint;
}

function begin(lesson: Lesson, round: number, seed = freshSeed(), moves?: string): Attempt {
  const { board, step } = positionOf(lesson, round, seed);
  return { round, seed, step, game: new Game(board, goalOf(board), moves) };
}

function save(lesson: Lesson, { round, seed, game }: Attempt): void {
  remember(`practice.${lesson.name}`, [round, String(seed), game.state().moves]);
}

function resume(lesson: Lesson): Attempt {
  try {
    const [round, seed, moves] = recall(`practice.${lesson.name}`) as [number, string, string];
    return begin(lesson, round, BigInt(seed), moves);
  } catch {
    const attempt = begin(lesson, 0);
    save(lesson, attempt);
    return attempt;
  }
}

function progressOf({ finished, targets }: Step, board: Board): 'done' | 'broken' | 'open' {
  const isHome = (cell: number): boolean => board.cells[cell] === cell + 1;
  return !finished.every(isHome) ? 'broken' : targets.every(isHome) ? 'done' : 'open';
}

export function Practice({ lesson }: { lesson: Lesson }): JSX.Element {
  const [attempt, setAttempt] = useState(() => resume(lesson));
  const { round, step, game, hint } = attempt;
  function change(to: Attempt): undefined {
    setAttempt(to);
    save(lesson, to);
    if (progressOf(to.step, to.game.state().board) === 'done') finishLesson(lesson.name);
  }
  const hands = handsOn(
    () => game,
    () => change({ ...attempt, hint: undefined }),
  );
  const { board, goal, moves } = game.state();
  const progress = progressOf(step, board);
  // The method's own slides are not shown: only its words for the position that the learner has.
  const ahead = new Game(board, goal).hint().step;
  const instruction = ahead && instructionAt(ahead, 0);
  const task = {
    open: `${instruction ?? `Bring ${listed(step.tiles)} home.`} Leave the green tiles alone.`,
    broken: 'A finished tile has moved. Undo, and take the gap round another way.',
    done: `Done in ${count(moves.length, 'slide')}. The method takes ${step.moves.length}.`,
  }[progress];
  return (
    <>
      <Tray
        label="Practice board"
        board={board}
        goal={goal}
        step={progress === 'done' ? undefined : step}
        next={hint}
        hands={hands}
      />
      <p class={`task ${progress}`} role="status">
        {hint?.tile ? `Push ${hint.tile}. ${hint.reason}` : task}
      </p>
      <div class="row">
        <button type="button" onClick={() => hands.act((game) => game.undo())}>
          Undo
        </button>
        <button
          type="button"
          aria-disabled={progress === 'done'}
          onClick={() => progress === 'done' || change({ ...attempt, hint: game.hint() })}
        >
          Hint
        </button>
        <button
          type="button"
          class={progress === 'done' ? 'primary grow' : 'grow'}
          onClick={() => change(begin(lesson, round + 1))}
        >
          New position
        </button>
      </div>
      <More label="The instructions for these tiles">
        <Plan step={step} />
      </More>
    </>
  );
}
