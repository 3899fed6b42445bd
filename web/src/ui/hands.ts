import { pushName } from '../engine/boards';
import type { Board, Game } from '../engine/library';
import { announce } from './announce';
import type { Hands } from './gestures';

/**
 * Moves the tiles of a game, and says what moved. `onMove` follows each change, and may return words to
 * add. `name` words the push itself.
 */
export function handsOn(
  game: () => Game,
  onMove: () => string | undefined,
  name = pushName,
): Hands & { act: (action: (game: Game) => boolean) => void } {
  const now = (): Board => game().state().board;
  function act(action: (game: Game) => boolean): void {
    const before = now();
    if (action(game())) announce(`${name(before, now())}. ${onMove() ?? ''}`.trim());
  }
  return {
    now,
    act,
    push: (tile) => act((game) => game.push(tile)),
    slide: (move) => act((game) => game.slide(move)),
  };
}
