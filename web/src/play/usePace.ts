/** Playing a game back at the pace at which it was played. */
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Player } from '../ui/Transport';

/** The first slide is at time 0, so playback begins this much earlier in order to show the start. */
const LEAD_MILLISECONDS = 600;

const START = { index: 0, time: -LEAD_MILLISECONDS };

/** `times` has the clock at each slide. The player's speed is a multiple of the real pace. */
export function usePace(times: number[]): Player & { milliseconds: number } {
  const [{ index, time }, setPosition] = useState(START);
  const [isOn, setOn] = useState(true);
  const [speed, setSpeed] = useState(1);
  const isPlaying = isOn && index < times.length;

  useLayoutEffect(() => {
    if (!isPlaying) return undefined;
    const since = performance.now();
    let frame = requestAnimationFrame(function draw() {
      const now = Math.min(time + speed * (performance.now() - since), times.at(-1) ?? 0);
      setPosition({ index: times.findLastIndex((slide) => slide <= now) + 1, time: now });
      frame = requestAnimationFrame(draw);
    });
    return () => cancelAnimationFrame(frame);
  }, [isPlaying, speed]);

  return {
    index,
    length: times.length,
    milliseconds: Math.max(0, time),
    isPlaying,
    speed,
    setSpeed,
    seek(wanted) {
      const to = Math.max(0, Math.min(times.length, wanted));
      setOn(false);
      setPosition({ index: to, time: times[to - 1] ?? START.time });
    },
    toggle() {
      if (index === times.length) setPosition(START);
      setOn(!isPlaying);
    },
  };
}
