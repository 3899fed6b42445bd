/** Playing a solution back: its state, and its controls. */
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { WAYS } from '../engine/boards';
import { type Board, replay } from '../engine/library';
import { announce } from './announce';
import { Icon } from './Icon';

/** Slides a second. */
const SPEEDS = [1, 2, 4, 8, 16, 32];

export interface Playback {
  moves: string;
  tiles: number[];
  /** How many slides have been made. */
  index: number;
  board: Board;
  next: { tile: number | undefined; move: string | undefined };
  isPlaying: boolean;
  speed: number;
  /** How long a tile should glide. */
  milliseconds: number;
  seek: (index: number) => void;
  toggle: () => void;
  setSpeed: (speed: number) => void;
}

export function usePlayback(start: Board, moves: string, firstSpeed = 2): Playback {
  const fresh = { start, moves, index: 0, isOn: false };
  const [stored, setState] = useState(fresh);
  const { index, isOn } = stored.start === start && stored.moves === moves ? stored : fresh;
  const [speed, setSpeed] = useState(firstSpeed);
  const tiles = useMemo(() => replay(start, moves).tiles, [start, moves]);
  const isPlaying = isOn && index < moves.length;
  const say = (slide: number): void =>
    announce(
      `${tiles[slide]} ${WAYS[moves.charAt(slide)]?.word}${slide + 1 === moves.length ? '. Done.' : ''}`,
    );

  useEffect(() => {
    if (!isPlaying) return undefined;
    const timer = setInterval(
      () =>
        setState((state) => ({ ...state, index: Math.min(state.index + 1, state.moves.length) })),
      1000 / speed,
    );
    return () => clearInterval(timer);
  }, [isPlaying, speed]);
  useEffect(() => {
    // Speech cannot keep up with more.
    if (isOn && index > 0 && (speed <= 2 || index === moves.length)) say(index - 1);
  }, [index]);

  return {
    moves,
    tiles,
    index,
    isPlaying,
    speed,
    setSpeed,
    board: useMemo(() => replay(start, moves.slice(0, index)).board, [start, moves, index]),
    next: { tile: tiles[index], move: moves[index] },
    milliseconds: Math.min(220, 800 / speed),
    seek(wanted) {
      const to = Math.max(0, Math.min(moves.length, wanted));
      if (to === index + 1) say(index);
      else if (to === index - 1) announce(`${tiles[to]} back`);
      setState({ ...fresh, index: to });
    },
    toggle() {
      setState({ ...fresh, index: index % moves.length, isOn: !isPlaying });
    },
  };
}

export function Transport({ playback }: { playback: Playback }): JSX.Element {
  const { index, moves, isPlaying, speed, seek, toggle, setSpeed } = playback;
  return (
    <div class="transport" role="group" aria-label="Playback">
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={`${index} of ${moves.length} slides made`}
        max={moves.length}
        value={index}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <span class="figure" aria-hidden="true">
        {index} / {moves.length}
      </span>
      <div class="row">
        <button type="button" aria-label="To the start" onClick={() => seek(0)}>
          <Icon name="start" />
        </button>
        <button type="button" aria-label="Step back" onClick={() => seek(index - 1)}>
          <Icon name="back" />
        </button>
        <button
          type="button"
          class="primary"
          aria-label={isPlaying ? 'Pause' : 'Play'}
          onClick={toggle}
        >
          <Icon name={isPlaying ? 'pause' : 'play'} />
        </button>
        <button type="button" aria-label="Step forward" onClick={() => seek(index + 1)}>
          <Icon name="forward" />
        </button>
        <select
          aria-label="Speed, in slides a second"
          value={speed}
          onChange={(event) => setSpeed(Number(event.currentTarget.value))}
        >
          {SPEEDS.map((option) => (
            <option key={option} value={option}>
              {option}/s
            </option>
          ))}
        </select>
      </div>
    </div>
  );
}
