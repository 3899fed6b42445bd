import type { JSX } from 'preact';

const PATHS = {
  undo: 'M9 5 4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3',
  redo: 'm15 5 5 5-5 5m5-5H9a5 5 0 0 0 0 10h3',
  restart: 'M4 4v6h6M4.5 10A8 8 0 1 1 5 16',
  hint: 'M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z',
  link: 'M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1m2 4a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1',
  play: 'M7 5v14l12-7z',
  pause: 'M8 5v14m8-14v14',
  back: 'm15 5-7 7 7 7',
  forward: 'm9 5 7 7-7 7',
  start: 'M6 5v14M18 5l-7 7 7 7',
  end: 'M18 5v14M6 5l7 7-7 7',
  shuffle: 'M3 7h4l9 10h5m-3-3 3 3-3 3M3 17h4l9-10h5m-3-3 3 3-3 3',
  more: 'm6 9 6 6 6-6',
  camera: 'M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6',
  image: 'M4 4h16v16H4zM4 17l5-6 5 6 2-2 4 4M15 9h.1',
  close: 'm6 6 12 12M18 6 6 18',
};

export function Icon({ name }: { name: keyof typeof PATHS }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
