/** The keys of a game. */
import { useLayoutEffect } from 'preact/hooks';
import { KEY_ACTIONS, type KeyAction, keyBindings, keyCodes } from '../storage/settings';
import { ARROWS, isTaken, slideBy } from '../ui/keys';
import type { Session } from './session';

const ACTIONS = Object.keys(KEY_ACTIONS) as KeyAction[];

const KEY_NAMES: Partial<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  ' ': 'Space',
};

export function keyName(key: string): string {
  return KEY_NAMES[key] ?? key.toUpperCase();
}

/** The key of an event, as bindings have it. Only arrows and keys that write can be bound. */
export function bindableKey({ key }: KeyboardEvent): string | undefined {
  return key in ARROWS ? key : [...key].length === 1 ? key.toLowerCase() : undefined;
}

export function actionOf(key: string | undefined): KeyAction | undefined {
  return ACTIONS.find((action) => keyBindings.value[action] === key);
}

/** The action that was bound on a physical key, whatever that key writes now. */
function actionOnCode(code: string): KeyAction | undefined {
  if (code === '') return undefined;
  return ACTIONS.find((action) => keyCodes.value[keyBindings.value[action]] === code);
}

function actionFor(event: KeyboardEvent): KeyAction | undefined {
  const key = bindableKey(event);
  if (isTaken(event) || (key === ' ' && event.target instanceof HTMLInputElement)) return undefined;
  // An arrow that has been given no other use goes on sliding its own way.
  if (!event.ctrlKey && !event.metaKey)
    return (
      actionOf(key) ?? actionOnCode(event.code) ?? (ARROWS[event.key] as KeyAction | undefined)
    );
  if (key === 'z') return event.shiftKey ? 'redo' : 'undo';
  return key === 'y' ? 'redo' : undefined;
}

export function useKeys(session: Session): void {
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const action = actionFor(event);
      if (!action) return;
      event.preventDefault();
      if (action === 'hint') session.askHint();
      else if (action === 'undo') session.undo();
      else if (action === 'redo') session.redo();
      else if (action === 'new') session.newGame();
      else slideBy(session.hands, action, event.shiftKey);
    }
    // It captures, in order to come before the tray's own handling of the arrows.
    addEventListener('keydown', onKey, true);
    return () => removeEventListener('keydown', onKey, true);
  }, [session]);
}
