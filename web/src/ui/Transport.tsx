/** The slider and buttons that play something back. */
import type { JSX } from 'preact';
import { Icon } from './Icon';

/** Slides a second. */
const SPEEDS = [1, 2, 4, 8, 16, 32];

export interface Player {
  /** How many slides or steps have been made, out of `length`. */
  index: number;
  length: number;
  isPlaying: boolean;
  speed: number;
  seek: (index: number) => void;
  toggle: () => void;
  setSpeed: (speed: number) => void;
}

interface Props {
  playback: Player;
  unit?: string;
  speeds?: number[];
  /** Whether a button leads straight to the end. */
  hasEnd?: boolean;
  /** Whether speeds are multiples of a real pace, rather than units a second. */
  isSpeedRelative?: boolean;
}

export function Transport({
  playback,
  unit = 'slides',
  speeds = SPEEDS,
  hasEnd,
  isSpeedRelative,
}: Props): JSX.Element {
  const { index, length, isPlaying, speed, seek, toggle, setSpeed } = playback;
  return (
    <div class="transport" role="group" aria-label="Playback">
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={`${index} of ${length} ${unit} made`}
        max={length}
        value={index}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <span class="figure" aria-hidden="true">
        {index} / {length}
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
        {hasEnd && (
          <button type="button" aria-label="To the end" onClick={() => seek(length)}>
            <Icon name="end" />
          </button>
        )}
        <select
          aria-label={isSpeedRelative ? 'Speed' : `Speed, in ${unit} a second`}
          value={speed}
          onChange={(event) => setSpeed(Number(event.currentTarget.value))}
        >
          {speeds.map((option) => (
            <option key={option} value={option}>
              {option}
              {isSpeedRelative ? '×' : '/s'}
            </option>
          ))}
        </select>
      </div>
    </div>
  );
}
