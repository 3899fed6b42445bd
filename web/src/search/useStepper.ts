/** Moving through the steps, by the clock or by the keyboard. */
import { useLayoutEffect, useState } from 'preact/hooks';
import { isTaken } from '../ui/keys';
import type { Player } from '../ui/Transport';

/** Steps a second. The slowest suits a talk, and the fastest plays the largest tree in 20 seconds. */
export const SPEEDS = [1, 3, 10, 30, 100, 1000];

interface Options {
  index: number;
  length: number;
  firstSpeed: number;
  /** Playing stops when this changes. */
  subject: unknown;
  onStep: (index: number, isResting: boolean) => void;
}

export function useStepper({ index, length, firstSpeed, subject, onStep }: Options): Player {
  const [isPlaying, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(firstSpeed);
  useLayoutEffect(() => setSpeed(firstSpeed), [firstSpeed]);
  useLayoutEffect(() => setPlaying(false), [subject]);

  function seek(wanted: number): void {
    setPlaying(false);
    onStep(Math.max(0, Math.min(length, wanted)), true);
  }
  function toggle(): void {
    if (index === length) onStep(0, false);
    setPlaying(!isPlaying);
  }

  useLayoutEffect(() => {
    if (!isPlaying) return undefined;
    const began = performance.now();
    let shown = index;
    let frame = requestAnimationFrame(function advance() {
      const due = index + Math.floor(((performance.now() - began) * speed) / 1000);
      if (due >= length) return seek(length);
      if (due > shown) onStep((shown = due), false);
      frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [isPlaying, speed]);

  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (isTaken(event) || event.ctrlKey || event.metaKey) return;
      const [back, forward] = [() => seek(index - 1), () => seek(index + 1)];
      // A presenter's remote control sends the page keys.
      const actions: Partial<Record<string, () => void>> = {
        ArrowLeft: back,
        PageUp: back,
        ArrowRight: forward,
        PageDown: forward,
        Home: () => seek(0),
        End: () => seek(length),
        ' ': (event.target as Element).closest('button, [type=radio]') ? undefined : toggle,
      };
      const action = actions[event.key];
      if (action) event.preventDefault();
      action?.();
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  return { index, length, isPlaying, speed, setSpeed, seek, toggle };
}
