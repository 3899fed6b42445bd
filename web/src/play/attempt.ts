/** What the page adds to the library's game: the time of each slide, relays, and what makes a record. */
import type { Size } from '../engine/boards';
import { Game } from '../engine/library';
import { type SavedGame, startedGame } from '../storage/games';
import type { Recording } from '../storage/recordings';
import type { Result } from '../storage/records';
import { deal, isTrivial } from './dealing';
import { countPushes } from './statistics';

const LEAST_SIDE = 2;

/** The size of a game. A relay has that of its first board. */
export function sizeOf({ game, earlier }: SavedGame): Size {
  const { rows, columns } = earlier.boards[0]?.start ?? game.state().start;
  return { rows, columns };
}

/** Each board of a relay has a row and a column fewer than the last, down to 2×2. */
export function relaySizes({ rows, columns }: Size): Size[] {
  return Array.from({ length: Math.max(rows, columns) - LEAST_SIDE + 1 }, (_, fewer) => ({
    rows: Math.max(LEAST_SIDE, rows - fewer),
    columns: Math.max(LEAST_SIDE, columns - fewer),
  }));
}

export interface Totals {
  slides: number;
  pushes: number;
  milliseconds: number;
}

/** Over all the boards so far. */
export function totalsOf({ game, earlier }: SavedGame): Totals {
  const moves = [...earlier.boards, game.state()].map((board) => board.moves);
  return {
    slides: moves.join('').length,
    pushes: moves.map(countPushes).reduce((sum, pushes) => sum + pushes),
    milliseconds: earlier.milliseconds + game.milliseconds(),
  };
}

/** Gives new slides the time on the clock, and drops the times of those that were undone. */
export function noteTimes(saved: SavedGame): void {
  const { game, times, earlier } = saved;
  const now = earlier.milliseconds + game.milliseconds();
  if (times) saved.times = Array.from(game.state().moves, (_, index) => times[index] ?? now);
}

/** The boards of a solved game, if their times are known. */
export function recordingOf({ game, times, earlier }: SavedGame): Recording | undefined {
  const { start, goal, moves } = game.state();
  return times && [...earlier.boards, { start, goal, moves, times }];
}

/** Deals a relay's next board once the one in play is solved, and returns whether it did. */
export function advanceRelay(saved: SavedGame): boolean {
  if (saved.mode !== 'relay') return false;
  const { score, board } = saved.game.state();
  const [next, boards] = [relaySizes(board)[1], recordingOf(saved)];
  if (!score || !next || !boards) return false;
  const { milliseconds } = totalsOf(saved);
  saved.earlier = { boards, milliseconds, hints: saved.earlier.hints + score.hints };
  [saved.game, saved.times] = [deal(next), []];
  return true;
}

/** The library scores only a solved game, so the count comes from the `help` line of its saved form. */
function hintsShown(game: Game): number {
  return Number(/^help (\d+)/m.exec(game.save())?.[1]);
}

/** A second try from the first board. Hints stay counted, as they have been seen. */
export function restarted({ game, mode, earlier }: SavedGame): SavedGame {
  const first = earlier.boards[0];
  const copy = first ? new Game(first.start, first.goal) : Game.restore(game.save());
  copy.restart();
  const again = startedGame(copy, mode, false);
  // A copy of the board in play has its own hints, and a relay's first board is made without any.
  again.earlier.hints = earlier.hints + (first ? hintsShown(game) : 0);
  return again;
}

/** The record that a game has just earned, if any. */
export function resultOf(saved: SavedGame): Result | undefined {
  const { game, mode, dealt, date, times, earlier } = saved;
  const { start, goal, score } = game.state();
  if (!score || !saved.canRecord || isTrivial(start, goal)) return undefined;
  // A game begun under version 1 counts as it would have then, unless a link made all its slides.
  if (!times && score.assisted >= score.slides) return undefined;
  const hinted = earlier.hints + score.hints + score.assisted > 0;
  return { ...sizeOf(saved), mode, ...totalsOf(saved), hinted, dealt, date, hasReplay: !!times };
}
