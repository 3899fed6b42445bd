/** Starts the page. */
import { render } from 'preact';
import { App, viewOf } from './App';
import { Game, load, messageOf } from './engine/library';
import { prepare } from './engine/search';
import { readLink } from './links';
import { Session } from './play/session';
import { Entry } from './solve/entry';

/** Returns what is wrong with the address, if anything. */
function followLink(session: Session, entry: Entry): string | undefined {
  try {
    const link = readLink(location.search);
    if (link && viewOf(location.hash) === 'solve') {
      entry.ask(link);
    } else if (link) {
      session.open(new Game(link.board, link.goal, link.moves));
      // From here on, a reload goes on with the game rather than starting it again.
      if (session.isStored)
        history.replaceState(history.state, '', location.pathname + location.hash);
    }
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

async function start(page: HTMLElement): Promise<void> {
  prepare();
  try {
    await load();
  } catch (error) {
    page.firstElementChild?.replaceChildren(`taquin could not start: ${messageOf(error)}`);
    return;
  }
  const [session, entry] = [new Session(), new Entry()];
  const linkFault = followLink(session, entry);
  page.replaceChildren();
  render(<App session={session} entry={entry} linkFault={linkFault} />, page);
  // Storing the files would compete with the first search.
  if (entry.question.peek()) await new Promise((resume) => setTimeout(resume, 1000));
  try {
    await navigator.serviceWorker.register('offline.js');
  } catch {
    // Plain HTTP and private windows have none, and there the game needs the network to load.
  }
}

void start(document.getElementById('page') ?? document.body);
