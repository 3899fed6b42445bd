/** Games in progress. The library writes the game itself. */
import { fitting } from '../engine/boards';
import { Game } from '../engine/library';
import { isTimes, readRecording, type Recording } from './recordings';
import { isPlayMode, type PlayMode } from './records';
import { type Fields, isCount, Store } from './store';
import { recall, remember } from './tab';

const DAY = 86_400_000;
/** Version 1 had only `game`, `dealt` and `date`. */
const VERSION = 2;

export interface SavedGame {
  /** In a relay, the board that is in play. */
  game: Game;
  /** Whether the board was dealt at random and this is the first try. */
  dealt: boolean;
  /** When it was last played, in milliseconds since 1970. */
  date: number;
  mode: PlayMode;
  /** Whether the player has moved a tile. */
  hasBegun: boolean;
  /** False if a link made some of the slides, and after the first finish. */
  canRecord: boolean;
  /** The clock at each slide of `game`. A game that was begun under version 1 has none. */
  times?: number[];
  /** What a relay has used before the first slide of `game`. */
  earlier: { boards: Recording; milliseconds: number; hints: number };
}

/** A game as it comes from the dealer, a link or a restart. */
export function startedGame(game: Game, mode: PlayMode, dealt: boolean): SavedGame {
  const { moves } = game.state();
  return {
    game,
    dealt,
    date: Date.now(),
    mode,
    hasBegun: false,
    canRecord: moves === '',
    times: Array.from(moves, () => 0),
    earlier: { boards: [], milliseconds: 0, hints: 0 },
  };
}

function decode(fields: Fields): SavedGame | undefined {
  const { version, dealt, date, mode, hasBegun, canRecord, times } = fields;
  if (typeof fields.game !== 'string' || typeof dealt !== 'boolean' || !isCount(date))
    return undefined;
  const game = Game.restore(fields.game);
  const { board, moves, can_redo, score } = game.state();
  fitting(board);
  if (version === 1) {
    const fresh = { ...startedGame(game, 'standard', dealt), date };
    const isUntouched = moves === '' && !can_redo;
    return isUntouched ? fresh : { ...fresh, hasBegun: true, canRecord: !score, times: undefined };
  }
  const { boards, milliseconds, hints } = (fields.earlier ?? {}) as Fields;
  const isSound =
    isPlayMode(mode) &&
    typeof hasBegun === 'boolean' &&
    typeof canRecord === 'boolean' &&
    (times === undefined || isTimes(times, moves.length)) &&
    isCount(milliseconds) &&
    isCount(hints);
  if (!isSound) return undefined;
  const earlier = { boards: readRecording(boards), milliseconds, hints };
  return { game, dealt, date, mode, hasBegun, canRecord, times, earlier };
}

function encode(saved: SavedGame): object {
  return { ...saved, game: saved.game.save() };
}

export const games = new Store<SavedGame>('game', decode, encode, VERSION);

/**
 * Notes which game this tab shows. It keeps a copy too, because another tab that leaves the same game
 * unplayed or solved removes it from `games`.
 */
export function rememberTabGame(id: string, saved: SavedGame): void {
  remember('game', id);
  remember('gameCopy', { version: VERSION, ...encode(saved) });
}

/** The game that this tab showed before a reload. */
export function recallTabGame(): [string, SavedGame] | undefined {
  const id = recall('game');
  if (typeof id !== 'string') return undefined;
  const saved = games.get(id) ?? games.decoded(recall('gameCopy'));
  return saved && [id, saved];
}

export function isUnderWay({ game, earlier }: SavedGame): boolean {
  const { moves, can_redo, score } = game.state();
  return (moves !== '' || can_redo || earlier.boards.length > 0) && !score;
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
