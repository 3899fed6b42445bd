/** The view for playing. */
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { goalName, GOALS } from '../engine/boards';
import { type Board, check } from '../engine/library';
import { type Link, writeLink } from '../links';
import { picture } from '../storage/settings';
import { Icon } from '../ui/Icon';
import { Remedy } from '../ui/Remedy';
import { Share } from '../ui/Share';
import { Tray } from '../ui/Tray';
import { sizeOf } from './attempt';
import { GameTray } from './GameTray';
import { kindName } from './groups';
import { HintCard, useHint } from './hints';
import { Meters } from './Meters';
import { Records } from './Records';
import { Result } from './Result';
import type { Session } from './session';
import { Unfinished } from './Unfinished';
import { useKeys } from './useKeys';

interface Props {
  session: Session;
  onSolve: (link: Link) => void;
}

export function Play({ session, onSolve }: Props): JSX.Element {
  const { start, goal, board, moves, can_redo, score } = session.state.value;
  const saved = session.current();
  const hint = useHint(session);
  const verdict = useMemo(() => check(start, goal), [session.id]);

  function showSolution(): void {
    // It counts as a hint.
    session.askHint();
    onSolve({ board: score ? start : board, goal });
  }

  useKeys(session);
  useLayoutEffect(() => () => session.pause(), [session]);

  // The button that led to another game may lie far below the board, and a result is at the top.
  const scene = `${session.id} ${Boolean(score)}`;
  const shown = useRef(scene);
  useLayoutEffect(() => {
    if (shown.current !== scene) scrollTo(0, 0);
    shown.current = scene;
  }, [scene]);

  return (
    <div class="view play">
      <h1 class="unseen">Play</h1>
      <section class="stage" aria-label="Game">
        <Meters session={session} />
        <GameTray session={session} hint={hint?.shown} />
        <div class="tools">
          <button type="button" aria-disabled={!moves} onClick={() => session.undo()}>
            <Icon name="undo" />
            Undo
          </button>
          <button type="button" aria-disabled={!can_redo} onClick={() => session.redo()}>
            <Icon name="redo" />
            Redo
          </button>
          <button type="button" onClick={() => session.restart()}>
            <Icon name="restart" />
            Restart
          </button>
          <button type="button" class="primary" onClick={() => session.askHint()}>
            <Icon name="hint" />
            Hint
          </button>
        </div>
      </section>
      <div class="side">
        {!verdict.solvable && (
          <section class="card warning" role="alert">
            <Remedy swap={verdict.swap} />
            <button type="button" onClick={() => onSolve({ board, goal })}>
              Show why
            </button>
          </section>
        )}
        {score ? (
          <Result
            key={session.id + moves}
            saved={saved}
            score={score}
            onNext={() => session.newGame()}
          />
        ) : (
          verdict.solvable && <HintCard session={session} hint={hint} />
        )}
        <GoalCard goal={goal} />
        <Unfinished session={session} current={session.id} />
        <Records kind={kindName({ ...sizeOf(saved), mode: saved.mode })} />
        <section class="card">
          <h2>This game</h2>
          <div class="row">
            {verdict.solvable && (
              <button type="button" onClick={showSolution}>
                Show a solution
              </button>
            )}
            <Share label="Share the board" link={writeLink({ board: start, goal })} />
            {moves && (
              <Share label="Share my slides" link={writeLink({ board: start, goal, moves })} />
            )}
          </div>
        </section>
      </div>
    </div>
  );
}

/** The goal, unless it is just the numbers in their usual order. */
function GoalCard({ goal }: { goal: Board }): JSX.Element | null {
  const [name, address] = [goalName(goal), picture.value];
  if (name === 'last' && !address) return null;
  const words = name && name !== 'last' && GOALS[name as keyof typeof GOALS].toLowerCase();
  return (
    <section class="card" aria-label="Goal">
      <h2>Goal{words && `: ${words}`}</h2>
      {name !== 'last' && (
        <div class="small">
          <Tray label="Goal" board={goal} goal={goal} />
        </div>
      )}
      {address && (
        <img
          class="whole-picture"
          src={address}
          alt="The finished picture"
          style={{ '--shape': goal.columns / goal.rows }}
        />
      )}
    </section>
  );
}
