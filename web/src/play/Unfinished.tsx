import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { sizeName } from '../engine/boards';
import { count } from '../engine/words';
import { games, isUnderWay, savedGames } from '../storage/games';
import { Icon } from '../ui/Icon';
import type { Session } from './session';

/** More would push the records out of sight. Older ones move up as these go. */
const SHOWN = 3;

const changes = signal(0);
games.watch(() => changes.value++);

interface Props {
  session: Session;
  /** The id of the game in play. */
  current: string;
}

/** Games that were left for a new one, a restart or a link. */
export function Unfinished({ session, current }: Props): JSX.Element | null {
  const others = useMemo(
    () => savedGames().filter(([id, saved]) => id !== current && isUnderWay(saved)),
    [current, changes.value],
  );
  if (others.length === 0) return null;
  return (
    <section class="card">
      <h2>Unfinished</h2>
      <ul class="unfinished">
        {others.slice(0, SHOWN).map(([id, { game }]) => {
          const { board, moves } = game.state();
          const name = `${sizeName(board)} after ${count(moves.length, 'slide')}`;
          return (
            <li key={id}>
              <span>{name}</span>
              <button
                type="button"
                aria-label={`Resume ${name}`}
                onClick={() => session.resume(id)}
              >
                Resume
              </button>
              <button
                type="button"
                aria-label={`Discard ${name}`}
                onClick={() => (games.remove(id), changes.value++)}
              >
                <Icon name="close" />
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
