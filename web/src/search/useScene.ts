/** The scene on show. It follows the address, and outlasts a visit to another view. */
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { route, showSearch } from '../address';
import { fullLibrary } from '../engine/fullModule';
import { messageOf } from '../engine/library';
import { recall, remember } from '../storage/tab';
import { FIRST_SCENE, readScene, type Scene, writeScene } from './scene';

interface State {
  scene: Scene;
  /** What is wrong with the link that was opened. */
  fault?: string;
}

let latest: Scene | undefined;

function recalled(): Scene {
  const query = recall('search');
  try {
    return readScene(typeof query === 'string' ? query : '');
  } catch {
    return FIRST_SCENE;
  }
}

function open(query: string): State {
  const scene = latest ?? recalled();
  try {
    return { scene: query ? readScene(query) : scene };
  } catch (error) {
    return { scene, fault: messageOf(error) };
  }
}

export function useScene(): State & { change: (changes: Partial<Scene>) => void } {
  const link = route.value;
  const [state, setState] = useState(() => open(link.query));
  // A start that was written by hand can be read only once the full module has come.
  const reader = state.fault ? fullLibrary.value : undefined;
  useLayoutEffect(() => {
    if (reader) setState(open(link.query));
  }, [reader]);
  const opened = useRef(link);
  useLayoutEffect(() => {
    if (opened.current !== link && link.view === 'search') setState(open(link.query));
    opened.current = link;
  }, [link]);
  useLayoutEffect(() => {
    // A damaged link stays in the address bar, where it can be mended.
    if (state.fault) return;
    latest = state.scene;
    const query = writeScene(latest);
    remember('search', query);
    showSearch(query);
  }, [state]);
  return {
    ...state,
    change: (changes) => setState(({ scene }) => ({ scene: { ...scene, ...changes } })),
  };
}
