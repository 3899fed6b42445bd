/** The frame round the four views, and the notices above them. */
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { dismissLinkFault, go, goWith, linkFault, route, solveFragment } from './address';
import { Game } from './engine/library';
import { puzzleOf } from './engine/puzzles';
import { Learn } from './learn/Learn';
import { type Link, OWN_PICTURE } from './links';
import { Play } from './play/Play';
import type { Session } from './play/session';
import type { Entry } from './solve/entry';
import { Solve } from './solve/Solve';
import { picture } from './storage/settings';
import { trouble } from './storage/store';
import { Announcer } from './ui/announce';
import { Fault } from './ui/Fault';
import { LinkNotice } from './ui/LinkNotice';
import { Notice } from './ui/Notice';

const VIEWS = { play: 'Play', solve: 'Solve', learn: 'Learn', search: 'Search' };

const TROUBLES = {
  blocked:
    'This browser’s storage is blocked or full. You can play, but games and records may be gone when you leave.',
  unreadable: 'Some saved data is damaged, or is from a later taquin. It has been left as it is.',
};

interface Props {
  session: Session;
  entry: Entry;
}

export function App({ session, entry }: Props): JSX.Element {
  const { view } = route.value;
  function play({ board, goal }: Link): void {
    goWith('play', () => session.open(new Game(board, goal)));
  }
  function solve({ board, goal, moves, mode }: Link): void {
    const pieces = picture.value ? OWN_PICTURE : undefined;
    go('solve', { puzzle: puzzleOf(board, goal), moves, mode, pieces });
  }
  return (
    <>
      <header class="top">
        <span class="brand">
          <img src="icon.svg" alt="" width="28" height="28" />
          <span>taquin</span>
        </span>
        <nav>
          {Object.entries(VIEWS).map(([name, title]) => (
            <a
              key={name}
              href={name === 'solve' ? solveFragment.value : `#${name}`}
              aria-current={name === view ? 'page' : undefined}
            >
              {title}
            </a>
          ))}
        </nav>
      </header>
      <main>
        {linkFault.value && <LinkNotice {...linkFault.value} onDismiss={dismissLinkFault} />}
        {trouble.value && (
          <Notice key={trouble.value}>
            <Fault lead="Storage." message={TROUBLES[trouble.value]} />
          </Notice>
        )}
        {view === 'play' && <Play session={session} onSolve={solve} />}
        {view === 'solve' && <Solve entry={entry} onPlay={play} />}
        {view === 'learn' && <Learn />}
        {view === 'search' && <LazySearch />}
        <Announcer />
      </main>
    </>
  );
}

/** Most visitors never open this view, so its code is fetched when they do. */
function LazySearch(): JSX.Element | null {
  const [content, setContent] = useState<JSX.Element | null>(null);
  useLayoutEffect(() => {
    import('./search/Search').then(
      ({ Search }) => setContent(<Search />),
      () => setContent(<Fault lead="This view could not be loaded." message="Reload the page." />),
    );
  }, []);
  return content;
}
