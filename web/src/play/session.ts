/** The game that this tab shows: dealing it, saving it, and following it in other tabs. */
import { batch, type Signal, signal } from '@preact/signals';
import { pushName, type Size, sizeName } from '../engine/boards';
import { freshSeed, Game, type GameState, type Hint } from '../engine/library';
import { clock, count } from '../engine/words';
import { gameQuery, readLink } from '../links';
import {
  games,
  isUnderWay,
  recallTabGame,
  rememberTabGame,
  type SavedGame,
  savedGames,
  startedGame,
  tidyGames,
} from '../storage/games';
import { type PlayMode, record, secureReplay } from '../storage/records';
import { recall, remember } from '../storage/tab';
import { announce } from '../ui/announce';
import { handsOn } from '../ui/hands';
import {
  advanceRelay,
  noteTimes,
  recordingOf,
  restarted,
  resultOf,
  sizeOf,
  totalsOf,
} from './attempt';
import { deal } from './dealing';

const FIRST_SIZE = { rows: 4, columns: 4 };

function freshId(): string {
  return freshSeed().toString(36);
}

export class Session {
  id: string;
  readonly state: Signal<GameState>;
  /** The method's slide for the board as it is, if the player asked for a hint. */
  readonly hint = signal<Hint | undefined>(undefined);
  readonly hasAsked = signal(false);
  readonly keepsHinting = signal(false);
  /** Keys, taps and the mouse all move tiles through this, which announces and saves each change. */
  readonly hands = handsOn(
    () => this.saved.game,
    () => this.moved(),
    (before, after) => (this.saved.mode === 'blind' ? 'Moved' : pushName(before, after)),
  );
  isStored = false;
  private saved: SavedGame;
  /** When a relay dealt the board on show, until its first slide starts the library's clock. */
  private inspectingSince?: number;

  /** Goes on with this tab's game, or else the latest. */
  constructor() {
    const [all, wasHinting] = [savedGames(), recall('hinting')];
    [this.id, this.saved] = recallTabGame() ??
      all[0] ?? [freshId(), startedGame(deal(FIRST_SIZE), 'standard', true)];
    this.state = signal(this.saved.game.state());
    this.show(this.id, this.saved);
    if (wasHinting === this.id) this.keepHinting(true);
    const recording = this.state.peek().score && recordingOf(this.saved);
    if (recording) secureReplay(this.id, recording);
    tidyGames(all, this.id);
    games.watch((id) => {
      const saved = id === this.id ? games.get(id) : undefined;
      if (saved) this.show(id, saved, false);
    });
    document.addEventListener('visibilitychange', () => document.hidden && this.pause());
    addEventListener('pagehide', () => this.pause());
    // Another window may be about to go on with this game.
    addEventListener('blur', () => this.state.peek().running && this.save());
  }

  /** The game on show. A component that calls this is drawn again at each change. */
  current(): SavedGame {
    void this.state.value;
    return this.saved;
  }

  milliseconds(): number {
    const { game, earlier } = this.saved;
    return earlier.milliseconds + this.inspectionMilliseconds() + game.milliseconds();
  }

  isRunning(): boolean {
    return this.state.value.running || this.inspectingSince !== undefined;
  }

  /** Whether the tiles of a blind game are out of sight. */
  isHidden(): boolean {
    const { mode, hasBegun } = this.current();
    return mode === 'blind' && hasBegun && !this.state.value.score && !this.hint.value;
  }

  newGame(size: Size = sizeOf(this.saved), mode: PlayMode = this.saved.mode): void {
    this.begin(startedGame(deal(size), mode, true));
    announce(`New game, ${size.rows} by ${size.columns}.`);
  }

  undo(): void {
    this.hands.act((game) => game.undo());
  }

  redo(): void {
    this.hands.act((game) => game.redo());
  }

  /** Plays a game from a link or from the solver. */
  open(game: Game): void {
    const line = ({ start, goal, moves }: GameState): string =>
      JSON.stringify([start, goal, moves]);
    const state = game.state();
    const same =
      state.moves && savedGames().find(([, saved]) => line(saved.game.state()) === line(state));
    if (same) return this.resume(same[0]);
    this.begin(startedGame(game, 'standard', false));
  }

  resume(id: string): void {
    const saved = games.get(id);
    if (!saved) return;
    this.leave();
    this.show(id, { ...saved, date: Date.now() });
  }

  /** What a history entry needs in order to show this game again. */
  snapshot(): { id: string; link: string } {
    const { start, goal, moves } = this.state.value;
    return { id: this.id, link: gameQuery({ board: start, goal, moves }) };
  }

  /** Goes back to the game of a snapshot, and returns whether there was one. */
  restore(snapshot: unknown): boolean {
    const { id, link: query } = (snapshot ?? {}) as Partial<ReturnType<Session['snapshot']>>;
    if (typeof id !== 'string' || typeof query !== 'string') return false;
    if (id === this.id) return true;
    // Storage keeps only games that are under way, so any other is made again from its link.
    const link = games.get(id) ? undefined : readLink(query);
    if (link) this.open(new Game(link.board, link.goal, link.moves));
    else this.resume(id);
    return true;
  }

  /** A copy starts again, as a replay. The game itself is kept, so that no slip of the hand loses it. */
  restart(): void {
    if (!this.saved.hasBegun && !this.state.peek().moves) return;
    this.begin(restarted(this.saved));
    announce('Back at the start.');
  }

  keepHinting(isOn: boolean): void {
    this.keepsHinting.value = isOn;
    remember('hinting', isOn && this.id);
    if (isOn) this.askHint();
  }

  askHint(): void {
    this.hasAsked.value = true;
    this.hint.value = this.saved.game.hint();
    this.save();
  }

  /** Stops the clock until the next slide. */
  pause(): void {
    // A tab that is not the one in play has nothing new to save.
    if (!this.isRunning()) return;
    this.endInspection();
    this.saved.game.pause();
    this.state.value = this.saved.game.state();
    this.save();
  }

  private inspectionMilliseconds(): number {
    const since = this.inspectingSince;
    return since === undefined ? 0 : Math.round(performance.now() - since);
  }

  private endInspection(): void {
    this.saved.earlier.milliseconds += this.inspectionMilliseconds();
    this.inspectingSince = undefined;
  }

  private begin(saved: SavedGame): void {
    this.leave();
    this.show(freshId(), saved);
  }

  /** An unsolved game is kept if the player has moved in it, even if every slide has been undone. */
  private leave(): void {
    this.pause();
    if (!isUnderWay(this.saved) || !this.saved.hasBegun) games.remove(this.id);
  }

  private show(id: string, saved: SavedGame, isOwn = true): void {
    [this.id, this.saved, this.inspectingSince] = [id, saved, undefined];
    batch(() => {
      this.state.value = saved.game.state();
      this.hint.value = undefined;
      if (isOwn) this.keepsHinting.value = this.hasAsked.value = false;
    });
    if (isOwn) this.save();
    else rememberTabGame(id, saved);
  }

  private save(): void {
    this.isStored = games.set(this.id, this.saved);
    rememberTabGame(this.id, this.saved);
  }

  /** Follows each change of the board, and returns any news to announce. */
  private moved(): string | undefined {
    const { saved } = this;
    this.endInspection();
    [saved.date, saved.hasBegun] = [Date.now(), true];
    noteTimes(saved);
    const hasNextBoard = advanceRelay(saved);
    if (hasNextBoard) this.inspectingSince = performance.now();
    const [state, result] = [saved.game.state(), resultOf(saved)];
    if (result) record(this.id, result, recordingOf(saved));
    if (state.score) saved.canRecord = false;
    batch(() => {
      this.state.value = state;
      this.hint.value = this.keepsHinting.peek() && !state.score ? saved.game.hint() : undefined;
    });
    this.save();
    if (hasNextBoard) return `Solved. Now ${sizeName(state.board)}.`;
    if (!state.score) return undefined;
    const { slides, milliseconds } = totalsOf(saved);
    return `Solved in ${count(slides, 'slide')} and ${clock(milliseconds)}.`;
  }
}
