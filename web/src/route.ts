/** Takes an address apart. `links.ts` reads the boards in it. */

export type View = 'play' | 'solve' | 'learn' | 'search';

/** The first word of each fragment, and the view that it belongs to. */
const VIEWS = {
  play: 'play',
  solve: 'solve',
  photo: 'solve',
  follow: 'solve',
  learn: 'learn',
  search: 'search',
} as const satisfies Record<string, View>;

export type Screen = keyof typeof VIEWS;

/** A link that ends a sentence is often copied with the sentence's last marks. */
const CLOSING_MARKS = /([.,;:!)\]'*]|%22|%3E|%E2%80%9[9D])+$/;

export interface Route {
  screen: Screen;
  view: View;
  /** What follows the screen's name and a `/`. */
  lesson?: string;
  /** What follows the screen's name and a `?`. */
  query: string;
  /** The query before the fragment, which is where links of the older form have their board. */
  outerQuery: string;
}

export function withoutClosingMarks(text: string): string {
  return text.replace(CLOSING_MARKS, '');
}

export function readRoute({ search, hash }: Pick<Location, 'search' | 'hash'>): Route {
  const [, word = '', lesson, query = ''] = /^#([a-z]*)(?:\/(.*)|\?(.*))?/i.exec(hash) ?? [];
  const name = word.toLowerCase();
  const screen = Object.hasOwn(VIEWS, name) ? (name as Screen) : 'play';
  return {
    screen,
    view: VIEWS[screen],
    lesson: lesson && withoutClosingMarks(lesson),
    query: screen === 'search' ? withoutClosingMarks(query) : query,
    outerQuery: search.slice(1),
  };
}

export function writeFragment(screen: Screen, query = ''): string {
  return query ? `#${screen}?${query}` : `#${screen}`;
}

/** The whole address of a screen, for use outside the page. */
export function writeAddress(screen: Screen, query: string): string {
  return new URL(location.pathname + writeFragment(screen, query), location.href).href;
}
