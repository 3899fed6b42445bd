/** Games that were left for a new one, a restart or a link. */
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { clock, count, moment } from '../engine/words';
import { games, isUnderWay, type SavedGame, savedGames } from '../storage/games';
import { sizeOf, totalsOf } from './attempt';
import { GameList, type GameRow, useDeletions } from './GameList';
import { kindName } from './groups';
import type { Session } from './session';

/** More would push the records out of sight. */
const FIRST_ROWS = 3;

const changes = signal(0);
games.watch(() => changes.value++);

function discard(id: string, saved: SavedGame): () => void {
  games.remove(id);
  changes.value++;
  return () => {
    games.set(id, saved);
    changes.value++;
  };
}

interface Props {
  session: Session;
  /** The id of the game in play. */
  current: string;
}

export function Unfinished({ session, current }: Props): JSX.Element | null {
  const others = useMemo(
    () => new Map(savedGames().filter(([id, saved]) => id !== current && isUnderWay(saved))),
    [current, changes.value],
  );
  const deletions = useDeletions(others, discard);
  const entries = deletions.entries.sort(
    ([idA, a], [idB, b]) => b.date - a.date || idA.localeCompare(idB),
  );

  function describe(id: string, saved: SavedGame): GameRow {
    const { slides, milliseconds } = totalsOf(saved);
    const kind = kindName({ ...sizeOf(saved), mode: saved.mode });
    const name = slides > 0 ? `${kind} after ${count(slides, 'slide')}` : `${kind}, all undone`;
    return {
      name,
      detail: `${clock(milliseconds)} · ${moment(saved.date)}`,
      action: (
        <button type="button" aria-label={`Resume ${name}`} onClick={() => session.resume(id)}>
          Resume
        </button>
      ),
    };
  }

  if (entries.length === 0) return null;
  return (
    <section class="card" aria-label="Unfinished">
      <h2>Unfinished</h2>
      <GameList {...{ entries, deletions, describe }} firstRows={FIRST_ROWS} />
    </section>
  );
}
