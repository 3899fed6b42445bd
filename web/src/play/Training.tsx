/** The modes, controls and looks that speed solvers ask for. */
import type { JSX } from 'preact';
import { PLAY_MODES, type PlayMode } from '../storage/records';
import {
  colouring,
  COLOURINGS,
  KEY_ACTIONS,
  type KeyAction,
  keyBindings,
  keyCodes,
  showsRates,
  usesHover,
  USUAL_KEYS,
} from '../storage/settings';
import { Choice, Switch } from '../ui/controls';
import { sizeOf } from './attempt';
import type { Session } from './session';
import { actionOf, bindableKey, keyName } from './useKeys';

export const MODE_RULES: Record<PlayMode, string> = {
  standard: 'One board, timed from the first slide.',
  relay: 'Each solved board gives way to a smaller one, down to 2×2, on one clock.',
  blind: 'Learn the tiles: your first slide hides them. A hint shows them until your next slide.',
};

export function Training({ session }: { session: Session }): JSX.Element {
  const saved = session.current();
  return (
    <>
      <div class="labelled">
        <span>Mode. A change deals a new game.</span>
        <Choice
          label="Mode"
          options={PLAY_MODES}
          value={saved.mode}
          onChange={(mode) => session.newGame(sizeOf(saved), mode)}
        />
        <p class="faint">{MODE_RULES[saved.mode]}</p>
      </div>
      <div class="labelled">
        <span>Colours</span>
        <Choice
          label="Colours"
          options={COLOURINGS}
          value={colouring.value}
          onChange={colouring.set}
        />
      </div>
      <Switch isOn={showsRates.value} onChange={showsRates.set}>
        Show pushes (multi-tile moves) and tiles per second
      </Switch>
      <Switch isOn={usesHover.value} onChange={usesHover.set}>
        Hover: point at the gap, and it follows the mouse
      </Switch>
      <KeyFields />
    </>
  );
}

function KeyFields(): JSX.Element {
  const keys = keyBindings.value;

  /** An action that had the key takes the old one, so that none is left without. */
  function bind(action: KeyAction, event: KeyboardEvent): void {
    const key = bindableKey(event);
    if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keyCodes.set({ ...keyCodes.value, [key]: event.code });
    keyBindings.set({ ...keys, [actionOf(key) ?? action]: keys[action], [action]: key });
  }

  return (
    <div class="key-fields" role="group" aria-label="Keys">
      <p class="eyebrow">Keys. Choose a field, and press a key.</p>
      {(Object.keys(KEY_ACTIONS) as KeyAction[]).map((action) => (
        <label key={action} class="labelled">
          <span>{KEY_ACTIONS[action]}</span>
          <input
            readOnly
            value={keyName(keys[action])}
            onKeyDown={(event) => bind(action, event)}
          />
        </label>
      ))}
      <button type="button" onClick={() => keyBindings.set(USUAL_KEYS)}>
        Usual keys
      </button>
    </div>
  );
}
