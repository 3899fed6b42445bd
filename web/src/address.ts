/** The address bar and the history. Nothing else changes them. */
import { effect, signal } from '@preact/signals';
import { Game, messageOf } from './engine/library';
import { withReader } from './engine/reading';
import { readLink, readQuestion, writeQuestion } from './links';
import type { Session } from './play/session';
import type { Entry } from './solve/entry';

export type View = 'play' | 'solve' | 'learn' | 'search';

/** Safari refuses more than 100 changes of address in 30 seconds. */
const REWRITE_MILLISECONDS = 350;

function viewNow(): View {
  if (location.hash === '#learn' || lessonNow() !== undefined) return 'learn';
  if (searchNow() !== undefined) return 'search';
  return location.hash === '#solve' ? 'solve' : 'play';
}

function lessonNow(): string | undefined {
  return /^#learn\/(.*)/.exec(location.hash)?.[1];
}

function searchNow(): string | undefined {
  return /^#search(?:\?|$)(.*)/.exec(location.hash)?.[1];
}

export const view = signal(viewNow());

/** The lesson that the address names. */
export const lessonName = signal(lessonNow());

/** What follows `#search?`. Each visit to such an address makes a new object. */
export const searchLink = signal({ query: searchNow() ?? '' });

/** What is wrong with the link that opened the page. */
export const linkFault = signal<string | undefined>(undefined);

export function go(to: View): void {
  location.hash = to;
}

export function searchAddress(query: string): string {
  return new URL(`${location.pathname}#search?${query}`, location.href).href;
}

let unwritten: string | undefined;
let isPausing = false;

/** Puts the search view's state in the address: at once, or after a pause if it has just changed. */
export function showSearch(query: string | undefined): void {
  unwritten = query;
  if (query === undefined || isPausing || viewNow() !== 'search') return;
  history.replaceState(null, '', searchAddress(query));
  [unwritten, isPausing] = [undefined, true];
  setTimeout(() => {
    isPausing = false;
    showSearch(unwritten);
  }, REWRITE_MILLISECONDS);
}

function dropQuery(state?: 'editor'): void {
  history.replaceState(state, '', location.pathname + location.hash);
}

function openGame(session: Session): void {
  const link = readLink(location.search);
  if (!link) return;
  session.open(new Game(link.board, link.goal, link.moves));
  // From here on, a reload goes on with the game rather than starting it again.
  if (session.isStored) dropQuery();
}

/** A link that was written by hand may have to wait for the full module. */
function openLink(session: Session, entry: Entry): Promise<void> {
  const { search } = location;
  return withReader(
    () => {
      if (viewNow() !== 'solve') return openGame(session);
      const question = readQuestion(search);
      if (question) entry.ask(question);
    },
    (error) => (linkFault.value = messageOf(error)),
  );
}

/** Opens any link, and from then on keeps the address and the page in step. */
export async function followAddress(session: Session, entry: Entry): Promise<void> {
  await openLink(session, entry);
  addEventListener('popstate', () => {
    const [from, to] = [view.peek(), viewNow()];
    if (to !== 'solve' || from !== 'solve') dropQuery();
    else if (history.state === 'editor') entry.question.value = undefined;
    else void openLink(session, entry);
    if (to !== from || lessonName.peek() !== lessonNow()) scrollTo(0, 0);
    unwritten = undefined;
    searchLink.value = { query: searchNow() ?? '' };
    [view.value, lessonName.value] = [to, lessonNow()];
  });
  // An answer has an address of its own: a reload comes back to it, and Back leads to the editor.
  effect(() => {
    const question = entry.question.value;
    if (view.value !== 'solve') return;
    const address = question && writeQuestion(question);
    if (!address) dropQuery('editor');
    else if (history.state === 'editor') history.pushState(null, '', address);
    else if (address !== location.href) history.replaceState(null, '', address);
  });
}
