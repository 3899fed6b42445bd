/** Playing a solution back. */
import { useEffect, useMemo, useState } from 'preact/hooks';
import { WAYS } from '../engine/boards';
import { type Board, replay } from '../engine/library';
import { announce } from './announce';
import type { Player } from './Transport';

export interface Playback extends Player {
  moves: string;
  tiles: number[];
  /** The label of each of those tiles. */
  names: string[];
  board: Board;
  next: { tile: number | undefined; move: string | undefined };
  /** How long a tile should glide. */
  milliseconds: number;
}

export function usePlayback(
  start: Board,
  moves: string,
  firstSpeed = 2,
  labels?: string[],
  firstIndex = 0,
): Playback {
  const fresh = { start, moves, index: firstIndex, isOn: false };
  const [stored, setState] = useState(fresh);
  const { index, isOn } = stored.start === start && stored.moves === moves ? stored : fresh;
  const [speed, setSpeed] = useState(firstSpeed);
  const tiles = useMemo(() => replay(start, moves).tiles, [start, moves]);
  const names = useMemo(() => tiles.map((tile) => labels?.[tile] ?? String(tile)), [tiles]);
  const isPlaying = isOn && index < moves.length;
  const say = (slide: number): void =>
    announce(
      `${names[slide]} ${WAYS[moves.charAt(slide)]?.word}${slide + 1 === moves.length ? '. Done.' : ''}`,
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
    names,
    index,
    length: moves.length,
    isPlaying,
    speed,
    setSpeed,
    board: useMemo(() => replay(start, moves.slice(0, index)).board, [start, moves, index]),
    next: { tile: tiles[index], move: moves[index] },
    milliseconds: Math.min(220, 800 / speed),
    seek(wanted) {
      const to = Math.max(0, Math.min(moves.length, wanted));
      if (to === index + 1) say(index);
      else if (to === index - 1) announce(`${names[to]} back`);
      setState({ ...fresh, index: to });
    },
    toggle() {
      setState({ ...fresh, index: index % moves.length, isOn: !isPlaying });
    },
  };
}
