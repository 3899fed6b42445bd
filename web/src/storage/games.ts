/** Games in progress. The library writes the game itself. */
import { fitting } from '../engine/boards';
import { Game } from '../engine/library';
import { isCount, Store } from './store';

const DAY = 86_400_000;

export interface SavedGame {
  game: Game;
  /** Whether the board was dealt at random and this is the first try. */
  dealt: boolean;
  /** When it was last played, in milliseconds since 1970. */
  date: number;
}

export const games = new Store<SavedGame>(
  'game',
  ({ game, dealt, date }) => {
    if (typeof game !== 'string' || typeof dealt !== 'boolean' || !isCount(date)) return undefined;
    const restored = Game.restore(game);
    fitting(restored.state().board);
    return { game: restored, dealt, date };
  },
  (saved) => ({ ...saved, game: saved.game.save() }),
);

export function isUnderWay({ game }: SavedGame): boolean {
  const { moves, can_redo, score } = game.state();
  return (moves !== '' || can_redo) && !score;
}

/** The latest first. */
export function savedGames(): [string, SavedGame][] {
  return [...games.all()].sort(([, a], [, b]) => b.date - a.date);
}

/** Removes games that were solved, or never begun, and that no tab is likely to show any more. */
export function tidyGames(all: [string, SavedGame][], keep: string): void {
  for (const [id, saved] of all) {
    if (id !== keep && saved.date < Date.now() - DAY && !isUnderWay(saved)) games.remove(id);
  }
}
