/** The frame round the three views, and the notices above them. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { go, linkFault, view } from './address';
import { Game } from './engine/library';
import { Learn } from './learn/Learn';
import type { Link } from './links';
import { Play } from './play/Play';
import type { Session } from './play/session';
import type { Entry } from './solve/entry';
import { Solve } from './solve/Solve';
import { trouble } from './storage/store';
import { Announcer } from './ui/announce';
import { Fault } from './ui/Fault';
import { Icon } from './ui/Icon';

const VIEWS = { play: 'Play', solve: 'Solve', learn: 'Learn' };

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
  function play({ board, goal }: Link): void {
    session.open(new Game(board, goal));
    go('play');
  }
  function solve(link: Link): void {
    entry.ask(link);
    go('solve');
  }
  return (
    <>
      <header class="top">
        <span class="brand">
          <img src="icon.svg" alt="" width="28" height="28" />
          taquin
        </span>
        <nav>
          {Object.entries(VIEWS).map(([name, title]) => (
            <a key={name} href={`#${name}`} aria-current={name === view.value ? 'page' : undefined}>
              {title}
            </a>
          ))}
        </nav>
      </header>
      <main>
        {linkFault.value && <Notice lead="This link cannot be opened." message={linkFault.value} />}
        {trouble.value && (
          <Notice key={trouble.value} lead="Storage." message={TROUBLES[trouble.value]} />
        )}
        {view.value === 'play' && <Play session={session} onSolve={solve} />}
        {view.value === 'solve' && <Solve entry={entry} onPlay={play} />}
        {view.value === 'learn' && <Learn />}
        <Announcer />
      </main>
    </>
  );
}

function Notice(props: { lead: string; message: string }): JSX.Element | null {
  const [isOpen, setOpen] = useState(true);
  if (!isOpen) return null;
  return (
    <div class="notice">
      <Fault {...props} />
      <button type="button" aria-label="Dismiss" onClick={() => setOpen(false)}>
        <Icon name="close" />
      </button>
    </div>
  );
}
