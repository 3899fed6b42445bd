/** Speech for screen readers. */
import { signal } from '@preact/signals';
import type { JSX } from 'preact';

const speech = signal({ text: '', serial: 0 });

export function announce(text: string): void {
  speech.value = { text, serial: speech.peek().serial + 1 };
}

/** A new node each time, so that the same words twice are spoken twice. */
export function Announcer(): JSX.Element {
  const { text, serial } = speech.value;
  return (
    <div class="unseen" aria-live="polite" aria-atomic="true">
      <p key={serial}>{text}</p>
    </div>
  );
}
