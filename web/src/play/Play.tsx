/** The view for playing. */
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { goalName, GOALS, sizeName } from '../engine/boards';
import { check } from '../engine/library';
import { clock } from '../engine/words';
import { type Link, writeLink } from '../links';
import { picture, showsNumbers } from '../storage/settings';
import { Icon } from '../ui/Icon';
import { isTaken, steer } from '../ui/keys';
import { Remedy } from '../ui/Remedy';
import { Share } from '../ui/Share';
import { Tray } from '../ui/Tray';
import { HintCard, useHint } from './hints';
import { Records } from './Records';
import { Result } from './Result';
import type { Session } from './session';
import { Setup } from './Setup';
import { Unfinished } from './Unfinished';

interface Props {
  session: Session;
  onSolve: (link: Link) => void;
}

export function Play({ session, onSolve }: Props): JSX.Element {
  const state = session.state.value;
  const { start, goal, board, moves, can_redo, score } = state;
  const { hands } = session;
  const hint = useHint(session);
  const verdict = useMemo(() => check(start, goal), [session.id]);
  const undo = (): void => hands.act((game) => game.undo());
  const redo = (): void => hands.act((game) => game.redo());

  function showSolution(): void {
    // It counts as a hint.
    session.askHint();
    onSolve({ board: score ? start : board, goal });
  }

  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (isTaken(event) || steer(event, hands)) return;
      const plain = { h: () => session.askHint(), z: undo, y: redo, n: () => session.newGame() };
      const held = { z: event.shiftKey ? redo : undo, y: redo };
      const actions: Partial<Record<string, () => void>> =
        event.ctrlKey || event.metaKey ? held : plain;
      const action = actions[event.key.toLowerCase()];
      if (action) event.preventDefault();
      action?.();
    }
    addEventListener('keydown', onKey);
    return () => {
      removeEventListener('keydown', onKey);
      session.pause();
    };
  }, [session]);

  const name = goalName(goal);
  return (
    <div class="view">
      <h1 class="unseen">Play</h1>
      <section class="stage" aria-label="Game">
        <div class="meters">
          <dl>
            <div>
              <dt>Slides</dt>
              <dd>{moves.length}</dd>
            </div>
            <div>
              <dt>Time</dt>
              <Clock session={session} />
            </div>
          </dl>
          <Setup session={session} />
          <button type="button" onClick={() => session.newGame()}>
            New game
          </button>
        </div>
        <Tray
          label={`Board, ${sizeName(board)}`}
          board={board}
          goal={goal}
          hands={hands}
          next={hint?.shown}
          step={hint?.shown.step}
          picture={
            picture.value ? { address: picture.value, showsNumbers: showsNumbers.value } : undefined
          }
        />
        <div class="tools">
          <button type="button" aria-disabled={!moves} onClick={undo}>
            <Icon name="undo" />
            Undo
          </button>
          <button type="button" aria-disabled={!can_redo} onClick={redo}>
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
            state={state}
            score={score}
            onNext={() => session.newGame()}
          />
        ) : (
          verdict.solvable && <HintCard session={session} hint={hint} />
        )}
        {name !== 'last' && (
          <section class="card">
            <h2>Goal{name && `: ${GOALS[name as keyof typeof GOALS].toLowerCase()}`}</h2>
            <div class="small">
              <Tray label="Goal" board={goal} goal={goal} />
            </div>
          </section>
        )}
        <Unfinished session={session} current={session.id} />
        <Records size={board} />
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

function Clock({ session }: { session: Session }): JSX.Element {
  const { running } = session.state.value;
  const [, setTime] = useState(0);
  useEffect(() => {
    const timer = running ? setInterval(() => setTime(Date.now()), 100) : undefined;
    return () => clearInterval(timer);
  }, [running]);
  return <dd>{clock(session.milliseconds())}</dd>;
}
