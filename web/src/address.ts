/**
 * The address bar and the history. Nothing else changes them.
 *
 * The page follows the address, never the other way round: an action goes to an address, and `arrive`
 * shows what that names. What an address leaves out, which is the game or the editor's cells, is
 * remembered for each history entry under an id in the entry's state.
 */
import { batch, effect, signal } from '@preact/signals';
import { freshSeed, Game, messageOf } from './engine/library';
import { isNotLoaded, withReader } from './engine/reading';
import { hasLinkParts, type Question, questionQuery, readLink, readQuestion } from './links';
import type { Session } from './play/session';
import {
  readRoute,
  type Route,
  type Screen,
  withoutClosingMarks,
  writeAddress,
  writeFragment,
} from './route';
import type { Entry } from './solve/entry';
import { unfinishedSolution } from './storage/solutions';
import { recall, remember } from './storage/tab';

/** Safari refuses more than 100 changes of address in 30 seconds. */
const REWRITE_MILLISECONDS = 350;

/** What the page shows. Each visit to an address makes a new object. */
export const route = signal<Route & { question?: Question }>(readRoute(location));

/** What is wrong with the link that was opened. */
export const linkFault = signal<{ message: string; needsNetwork: boolean } | undefined>(undefined);

/** Where the Solve tab leads: to what that view showed last, or to a solution that is under way. */
export const solveFragment = signal(lastSolveFragment());

/** The id of the history entry that is on show. There is none while its link is being read. */
const visit = signal<string | undefined>(undefined);

let models: { session: Session; entry: Entry };

function lastSolveFragment(): string {
  const last = recall('solve');
  if (typeof last === 'string' && last.startsWith('#')) return last;
  return writeFragment('solve', unfinishedSolution()?.query);
}

function replaceFragment(fragment: string): void {
  history.replaceState(history.state, '', location.pathname + fragment);
}

/** Shows a screen in a new history entry, or with `replace` in the current one. */
export function go(screen: Screen, question?: Question, how: 'push' | 'replace' = 'push'): void {
  const fragment = writeFragment(screen, question && questionQuery(question));
  if (how === 'replace' || fragment === location.hash) history.replaceState(null, '', fragment);
  else history.pushState(null, '', fragment);
  void arrive();
}

/** Makes a change that belongs to the next history entry, and so must not be noted for this one. */
export function goWith(screen: Screen, change: () => void): void {
  visit.value = undefined;
  change();
  go(screen);
}

/** Also takes the damaged link out of the address, so that a reload does not report it again. */
export function dismissLinkFault(): void {
  if (!linkFault.peek()) return;
  linkFault.value = undefined;
  const { screen, view } = route.peek();
  if (view === 'play' || view === 'solve') replaceFragment(writeFragment(screen));
}

let unwritten: string | undefined;
let isPausing = false;

/** Puts the search view's state in the address: at once, or after a pause if it has just changed. */
export function showSearch(query: string | undefined): void {
  unwritten = query;
  if (query === undefined || isPausing || readRoute(location).view !== 'search') return;
  history.replaceState(history.state, '', writeAddress('search', query));
  [unwritten, isPausing] = [undefined, true];
  setTimeout(() => {
    isPausing = false;
    showSearch(unwritten);
  }, REWRITE_MILLISECONDS);
}

/** The id of the current history entry, which gets one on its first visit. */
function visitId(): string {
  const { id = freshSeed().toString(36) } = (history.state ?? {}) as { id?: string };
  history.replaceState({ id }, '');
  return id;
}

/** Returns the query of the address's link. One of the older form moves into the fragment. */
function takeLink({ screen, view, query, outerQuery }: Route): string {
  const takesLinks = view === 'play' || view === 'solve';
  const link = (takesLinks && query) || (hasLinkParts(outerQuery) ? outerQuery : '');
  if (outerQuery) replaceFragment(takesLinks && link ? writeFragment(screen, link) : location.hash);
  return link;
}

/** Marks at the end of a link may be the sentence's, or its own, as in `[[1,2],[3,0]]`. */
function readPasted<T>(read: (query: string) => T, query: string): T {
  try {
    return read(query);
  } catch (error) {
    const bare = withoutClosingMarks(query);
    if (bare === query || isNotLoaded(error)) throw error;
    return read(bare);
  }
}

function openGame(query: string, { view }: Route): void {
  const link = readPasted(readLink, query);
  if (!link) return;
  models.session.open(new Game(link.board, link.goal, link.moves));
  // From here on, a reload goes on with the game rather than starting it again.
  if (view === 'play' && models.session.isStored) replaceFragment('');
}

/** Shows what the address names. A link that was written by hand may wait for the full module. */
function arrive(): Promise<void> {
  const [to, id] = [readRoute(location), visitId()];
  const [link, saved] = [takeLink(to), recall(`visit.${id}`)];
  const isCurrent = (): boolean => (history.state as { id?: string } | null)?.id === id;
  visit.value = unwritten = undefined;

  function show(question?: Question, fault?: typeof linkFault.value): void {
    const from = route.peek();
    if (from.screen !== to.screen || from.lesson !== to.lesson) scrollTo(0, 0);
    batch(() => {
      [route.value, visit.value, linkFault.value] = [{ ...to, question }, id, fault];
      if (to.view === 'solve')
        solveFragment.value = writeFragment(to.screen, question && questionQuery(question));
    });
  }
  function open(): void {
    if (!isCurrent()) return;
    const question = to.view === 'solve' ? readPasted(readQuestion, link) : undefined;
    if (to.view === 'solve' && !question) models.entry.restore(saved);
    if (to.view !== 'solve' && !models.session.restore(saved)) openGame(link, to);
    show(question);
  }
  return withReader(open, (error) => {
    if (isCurrent())
      show(undefined, { message: messageOf(error), needsNetwork: isNotLoaded(error) });
  });
}

/** Opens any link, and from then on keeps the page in step with the address. */
export async function followAddress(session: Session, entry: Entry): Promise<void> {
  models = { session, entry };
  addEventListener('popstate', () => void arrive());
  await arrive();
  effect(() => remember('solve', solveFragment.value));
  effect(() => {
    const [id, { view, question }] = [visit.value, route.value];
    if (!id || linkFault.value) return;
    if (view === 'play') remember(`visit.${id}`, session.snapshot());
    if (view === 'solve' && !question) remember(`visit.${id}`, entry.snapshot());
  });
  // Someone who has begun to play or to enter a board is done with the notice.
  let activity = [session.state.peek(), entry.start.peek()];
  effect(() => {
    const now = [session.state.value, entry.start.value];
    if (now.some((part, index) => part !== activity[index])) dismissLinkFault();
    activity = now;
  });
}
