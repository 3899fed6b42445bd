/** The first thing to say about an impossible board. */
import type { JSX } from 'preact';
import type { Check } from '../engine/library';

export function Remedy({ swap }: Pick<Check, 'swap'>): JSX.Element {
  return (
    <>
      <h2>This board cannot be solved</h2>
      {swap && (
        <p>
          No slides will ever finish it. On your toy, lift out <b>{swap[0]}</b> and <b>{swap[1]}</b>{' '}
          and swap them. Then it can be solved.
        </p>
      )}
    </>
  );
}
