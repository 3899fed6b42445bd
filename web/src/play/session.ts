/** The game that this tab shows: dealing it, saving it, and following it in other tabs. */
import { batch, type Signal, signal } from '@preact/signals';
import { goalOf, type Size } from '../engine/boards';
import { freshSeed, Game, type GameState, type Hint, scramble } from '../engine/library';
import { clock, count } from '../engine/words';
import { gameQuery, readLink } from '../links';
import { games, isUnderWay, type SavedGame, savedGames, tidyGames } from '../storage/games';
import { record } from '../storage/records';
import { recall, remember } from '../storage/tab';
import { announce } from '../ui/announce';
import { handsOn } from '../ui/hands';

function freshId(): string {
  return freshSeed().toString(36);
}

function deal(size: Size): SavedGame {
  const game = new Game(scramble(size.rows, size.columns, freshSeed()), goalOf(size));
  return { game, dealt: true, date: Date.now() };
}

export class Session {
  id: string;
  readonly state: Signal<GameState>;
  /** The method's slide for the board as it is, if the player asked for a hint. */
  readonly hint = signal<Hint | undefined>(undefined);
  readonly hasAsked = signal(false);
  readonly keepsHinting = signal(false);
  readonly hands = handsOn(
    () => this.saved.game,
    () => this.moved(),
  );
  isStored = false;
  private saved: SavedGame;

  /** Goes on with this tab's game, or else the latest. */
  constructor() {
    const [own, wasHinting] = [recall('game'), recall('hinting')];
    const all = savedGames();
    [this.id, this.saved] = all.find(([id]) => id === own) ??
      all[0] ?? [freshId(), deal({ rows: 4, columns: 4 })];
    this.state = signal(this.saved.game.state());
    this.show(this.id, this.saved);
    if (wasHinting === this.id) this.keepHinting(true);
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

  milliseconds(): number {
    return this.saved.game.milliseconds();
  }

  newGame({ rows, columns }: Size = this.state.peek().board): void {
    this.leave();
    this.show(freshId(), deal({ rows, columns }));
    announce(`New game, ${rows} by ${columns}.`);
  }

  /** Plays a game from a link or from the solver. */
  open(game: Game): void {
    const line = ({ start, goal, moves }: GameState): string =>
      JSON.stringify([start, goal, moves]);
    const state = game.state();
    const same =
      state.moves && savedGames().find(([, saved]) => line(saved.game.state()) === line(state));
    if (same) return this.resume(same[0]);
    this.leave();
    this.show(freshId(), { game, dealt: false, date: Date.now() });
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
    const { moves, can_redo } = this.state.peek();
    if (!moves && !can_redo) return;
    const game = Game.restore(this.saved.game.save());
    game.restart();
    this.open(game);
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
    if (!this.state.peek().running) return;
    this.saved.game.pause();
    this.state.value = this.saved.game.state();
    this.save();
  }

  /** A game under way is kept. */
  private leave(): void {
    this.pause();
    if (!isUnderWay(this.saved)) games.remove(this.id);
  }

  private show(id: string, saved: SavedGame, isOwn = true): void {
    [this.id, this.saved] = [id, saved];
    batch(() => {
      this.state.value = saved.game.state();
      this.hint.value = undefined;
      if (isOwn) this.keepsHinting.value = this.hasAsked.value = false;
    });
    if (isOwn) this.save();
    remember('game', id);
  }

  private save(): void {
    this.isStored = games.set(this.id, this.saved);
  }

  private moved(): string | undefined {
    const { game, dealt } = this.saved;
    const state = game.state();
    const {
      score,
      board: { rows, columns },
    } = state;
    const date = (this.saved.date = Date.now());
    batch(() => {
      this.state.value = state;
      this.hint.value = this.keepsHinting.peek() && !score ? game.hint() : undefined;
    });
    this.save();
    if (!score) return undefined;
    const { slides, milliseconds, hints, assisted } = score;
    record(this.id, {
      rows,
      columns,
      slides,
      milliseconds,
      hinted: hints + assisted > 0,
      dealt,
      date,
    });
    return `Solved in ${count(slides, 'slide')} and ${clock(milliseconds)}.`;
  }
}
