/** The address bar and the history. Nothing else changes them. */
import { effect, signal } from '@preact/signals';
import { Game, messageOf } from './engine/library';
import { readLink, writeLink } from './links';
import type { Session } from './play/session';
import type { Entry } from './solve/entry';

export type View = 'play' | 'solve' | 'learn';

function viewNow(): View {
  if (location.hash === '#learn' || lessonNow() !== undefined) return 'learn';
  return location.hash === '#solve' ? 'solve' : 'play';
}

function lessonNow(): string | undefined {
  return /^#learn\/(.*)/.exec(location.hash)?.[1];
}

export const view = signal(viewNow());

/** The lesson that the address names. */
export const lessonName = signal(lessonNow());

/** What is wrong with the link that opened the page. */
export const linkFault = signal<string | undefined>(undefined);

export function go(to: View): void {
  location.hash = to;
}

function dropQuery(state?: 'editor'): void {
  history.replaceState(state, '', location.pathname + location.hash);
}

function openLink(session: Session, entry: Entry): void {
  try {
    const link = readLink(location.search);
    if (link && viewNow() === 'solve') {
      entry.ask(link);
    } else if (link) {
      session.open(new Game(link.board, link.goal, link.moves));
      // From here on, a reload goes on with the game rather than starting it again.
      if (session.isStored) dropQuery();
    }
  } catch (error) {
    linkFault.value = messageOf(error);
  }
}

/** Opens any link, and from then on keeps the address and the page in step. */
export function followAddress(session: Session, entry: Entry): void {
  openLink(session, entry);
  addEventListener('popstate', () => {
    const [from, to] = [view.peek(), viewNow()];
    if (to !== 'solve' || from !== 'solve') dropQuery();
    else if (history.state === 'editor') entry.question.value = undefined;
    else openLink(session, entry);
    if (to !== from || lessonName.peek() !== lessonNow()) scrollTo(0, 0);
    [view.value, lessonName.value] = [to, lessonNow()];
  });
  // An answer has an address of its own: a reload comes back to it, and Back leads to the editor.
  effect(() => {
    const question = entry.question.value;
    if (view.value !== 'solve') return;
    const address = question && writeLink(question, 'solve');
    if (!address) dropQuery('editor');
    else if (history.state === 'editor') history.pushState(null, '', address);
    else if (address !== location.href) history.replaceState(null, '', address);
  });
}
