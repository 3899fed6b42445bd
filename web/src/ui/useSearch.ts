import { useLayoutEffect, useState } from 'preact/hooks';
import { messageOf, type Progress } from '../engine/library';
import type { Name, Searches } from '../engine/protocol';
import { search } from '../engine/search';

export interface Outcome<T> {
  result?: T;
  error?: string;
  progress?: Progress;
}

/** Searches while the component is shown, and cancels when its inputs change. Without inputs it rests. */
export function useSearch<N extends Name>(
  name: N,
  inputs: Parameters<Searches[N]> | undefined | false,
): Outcome<ReturnType<Searches[N]>> {
  const key = JSON.stringify([name, inputs]);
  const [state, setState] = useState<Outcome<ReturnType<Searches[N]>> & { key?: string }>({});
  useLayoutEffect(() => {
    if (!inputs) return undefined;
    const control = new AbortController();
    const onProgress = (progress: Progress): void => setState({ key, progress });
    search(name, inputs, { signal: control.signal, onProgress }).then(
      (result) => setState({ key, result }),
      (error: unknown) => setState({ key, error: messageOf(error) }),
    );
    return () => control.abort();
  }, [key]);
  return state.key === key ? state : {};
}
