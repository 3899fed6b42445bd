/** Starts the page. */
import { render } from 'preact';
import { followAddress, route } from './address';
import { App } from './App';
import { load, messageOf } from './engine/library';
import { prepare } from './engine/search';
import { Session } from './play/session';
import { Entry } from './solve/entry';
import { rescueFocus } from './ui/focus';

async function start(page: HTMLElement): Promise<void> {
  prepare();
  try {
    await load();
  } catch (error) {
    page.firstElementChild?.replaceChildren(`taquin could not start: ${messageOf(error)}`);
    return;
  }
  const [session, entry] = [new Session(), new Entry()];
  await followAddress(session, entry);
  rescueFocus();
  page.replaceChildren();
  render(<App session={session} entry={entry} />, page);
  // Storing the files would compete with the first search.
  if (route.peek().question) await new Promise((resume) => setTimeout(resume, 1000));
  try {
    await navigator.serviceWorker.register('offline.js');
  } catch {
    // Plain HTTP and private windows have none, and there the game needs the network to load.
  }
}

void start(document.getElementById('page') ?? document.body);
