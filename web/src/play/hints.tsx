/** Hints: the method's at once, and on a small board the search's as soon as it has one. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isSmall, WAYS } from '../engine/boards';
import type { Hint } from '../engine/library';
import {
  type KeyAction,
  keyBindings,
  picture,
  prefersMethod,
  showsNumbers,
} from '../storage/settings';
import { Choice, Switch } from '../ui/controls';
import { More } from '../ui/More';
import { Plan } from '../ui/steps';
import { useSearch } from '../ui/useSearch';
import { relaySizes, sizeOf } from './attempt';
import type { Session } from './session';
import { MODE_RULES } from './Training';
import { keyName } from './useKeys';

export interface Advice {
  shown: Hint;
  /** Where it comes from. */
  source: string;
}

export function useHint(session: Session): Advice | undefined {
  const { board, goal, score } = session.state.value;
  const byMethod = session.hint.value;
  const wantsShortest = isSmall(board) && !prefersMethod.value && !score;
  // Once a player has asked, the search keeps ahead of them, so that later hints need no stand-in.
  const isWanted = wantsShortest && session.hasAsked.value;
  const { result, error } = useSearch('hint', isWanted && [board, goal]);
  if (!byMethod?.move) return undefined;
  if (result && !result.step) return { shown: result, source: 'Shortest way' };
  const caveat = !wantsShortest
    ? ''
    : result || error
      ? ', as the search failed'
      : ', while the search for a shortest way runs';
  return { shown: byMethod, source: `Human method${caveat}` };
}

export function HintCard({ session, hint }: { session: Session; hint?: Advice }): JSX.Element {
  const way = WAYS[hint?.shown.move ?? ''];
  const [showsPlan, setShowsPlan] = useState(false);
  // The library's reasons and plans name tiles by number, which says nothing of a bare picture.
  const hasNumbers = !picture.value || showsNumbers.value;
  return (
    <section class="card hint" aria-label="Hints">
      <div class="advice" role="status">
        {hint && (
          <>
            <p class="eyebrow">{hint.source}</p>
            <h2>
              Push {hasNumbers ? hint.shown.tile : 'the marked tile'} {way?.word}{' '}
              <span aria-hidden="true">{way?.arrow}</span>
            </h2>
            {hasNumbers && <p>{hint.shown.reason}</p>}
          </>
        )}
      </div>
      {hasNumbers && hint?.shown.step && (
        <More label="The plan" isOpen={showsPlan} onToggle={setShowsPlan}>
          <Plan step={hint.shown.step} />
        </More>
      )}
      {!hint && <Directions session={session} />}
      <div class="row">
        {isSmall(session.state.value.board) && (
          <Choice
            label="Hints follow"
            options={{ shortest: 'Shortest way', human: 'Human method' }}
            value={prefersMethod.value ? 'human' : 'shortest'}
            onChange={(kind) => prefersMethod.set(kind === 'human')}
          />
        )}
        <Switch isOn={session.keepsHinting.value} onChange={(isOn) => session.keepHinting(isOn)}>
          Hint at every slide
        </Switch>
      </div>
    </section>
  );
}

/** What to do, for as long as no hint is on show. */
function Directions({ session }: { session: Session }): JSX.Element {
  const saved = session.current();
  const { mode, earlier } = saved;
  const titles = {
    standard: 'Put the tiles in order',
    relay: `Relay, board ${earlier.boards.length + 1} of ${relaySizes(sizeOf(saved)).length}`,
    blind: 'Solve it blind',
  };
  const key = (action: KeyAction): JSX.Element => <kbd>{keyName(keyBindings.value[action])}</kbd>;
  return (
    <div class="advice">
      <h2>{titles[mode]}</h2>
      <p>
        {mode === 'standard'
          ? 'Tap or drag any tile in line with the gap, or swipe.'
          : MODE_RULES[mode]}
      </p>
      <p class="keys">
        {key('L')}
        {key('U')}
        {key('D')}
        {key('R')} slide a tile, and with <kbd>Shift</kbd> a run. {key('hint')} hint, {key('undo')}{' '}
        undo, {key('redo')} redo, {key('new')} new game.
      </p>
    </div>
  );
}
