/** Hints: the method's at once, and on a small board the search's as soon as it has one. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isSmall, WAYS } from '../engine/boards';
import type { Hint } from '../engine/library';
import { prefersMethod } from '../storage/settings';
import { Choice, Switch } from '../ui/controls';
import { More } from '../ui/More';
import { Plan } from '../ui/steps';
import { useSearch } from '../ui/useSearch';
import type { Session } from './session';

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
  return (
    <section class="card hint" aria-label="Hints">
      <div class="advice" role="status">
        {hint && (
          <>
            <p class="eyebrow">{hint.source}</p>
            <h2>
              Push {hint.shown.tile} {way?.word} <span aria-hidden="true">{way?.arrow}</span>
            </h2>
            <p>{hint.shown.reason}</p>
          </>
        )}
      </div>
      {hint?.shown.step && (
        <More label="The plan" isOpen={showsPlan} onToggle={setShowsPlan}>
          <Plan step={hint.shown.step} />
        </More>
      )}
      {!hint && (
        <div class="advice">
          <h2>Put the tiles in order</h2>
          <p>Tap or drag any tile in line with the gap, or swipe.</p>
          <p class="keys">
            <kbd>←</kbd>
            <kbd>↑</kbd>
            <kbd>↓</kbd>
            <kbd>→</kbd> slide a tile, and with <kbd>Shift</kbd> a run. <kbd>H</kbd> hint,{' '}
            <kbd>Z</kbd> undo, <kbd>Y</kbd> redo, <kbd>N</kbd> new game.
          </p>
        </div>
      )}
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
