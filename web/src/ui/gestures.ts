/**
 * Taps, drags and swipes on a tray.
 *
 * A press is matched to a cell, not to the element under it, so it finds the right tile while that tile is
 * still on its way there.
 */
import { useRef, useState } from 'preact/hooks';
import { type Run, runFrom, type Size, WAYS } from '../engine/boards';
import type { Board } from '../engine/library';

/** A pointer that moves less has tapped. */
const TAP_PIXELS = 10;
/** A run that is dragged this far across its cell goes the rest of the way, as does one that is flicked. */
const DRAG_SHARE = 0.3;
const FLICK_MILLISECONDS = 250;

/** What an input device can do to a board: look at it, push a tile, or slide one in a direction. */
export interface Hands {
  /** The board as it is this moment, which may be ahead of the picture. */
  now: () => Board;
  push: (tile: number) => void;
  slide: (move: string) => void;
}

/** A run that is following a pointer, and how far across a cell it is. */
export interface Drag extends Run {
  share: number;
}

interface Press {
  x: number;
  y: number;
  time: number;
  tile: number;
  hasMoved: boolean;
}

type Handlers = Record<
  'onPointerDown' | 'onPointerMove' | 'onPointerUp' | 'onPointerCancel',
  (event: PointerEvent) => void
>;

function frameOf(event: PointerEvent): DOMRect {
  return (event.currentTarget as HTMLElement).getBoundingClientRect();
}

/** The nearest cell, if the pointer is outside the frame. */
function cellUnder({ clientX, clientY }: PointerEvent, frame: DOMRect, size: Size): number {
  const index = (share: number, count: number): number =>
    Math.max(0, Math.min(count - 1, Math.floor(share * count)));
  const row = index((clientY - frame.top) / frame.height, size.rows);
  return row * size.columns + index((clientX - frame.left) / frame.width, size.columns);
}

/** `onHover` is told of each cell that a pointer passes over without pressing. */
export function useGestures(
  hands: Hands | undefined,
  onHover?: (cell: number) => void,
): [Handlers | undefined, Drag | undefined] {
  const presses = useRef(new Map<number, Press>()).current;
  const [drag, setDrag] = useState<Drag>();
  if (!hands) return [undefined, undefined];

  /** The way that the pointer has mostly gone, and the run that it drags if that leads to the gap. */
  const follow = (
    press: Press,
    event: PointerEvent,
  ): { move: string; pixels: number; drag?: Drag } => {
    const [x, y, board] = [event.clientX - press.x, event.clientY - press.y, hands.now()];
    const move = Math.abs(x) > Math.abs(y) ? (x > 0 ? 'R' : 'L') : y > 0 ? 'D' : 'U';
    const pixels = x * (WAYS[move]?.x ?? 0) + y * (WAYS[move]?.y ?? 0);
    press.hasMoved ||= pixels > TAP_PIXELS;
    const run = runFrom(board, board.cells.indexOf(press.tile));
    const share = Math.min(1, (pixels * board.columns) / frameOf(event).width);
    return {
      move,
      pixels,
      drag: press.hasMoved && run?.move === move ? { ...run, share } : undefined,
    };
  };

  const onPointerCancel = (event: PointerEvent): void => {
    presses.delete(event.pointerId);
    setDrag(undefined);
  };

  const handlers: Handlers = {
    onPointerDown(event) {
      if (event.button !== 0) return;
      const [x, y, board] = [event.clientX, event.clientY, hands.now()];
      const tile = board.cells[cellUnder(event, frameOf(event), board)] ?? 0;
      presses.set(event.pointerId, { x, y, time: event.timeStamp, tile, hasMoved: false });
      if (event.isTrusted) (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    },
    onPointerMove(event) {
      const press = presses.get(event.pointerId);
      if (press) setDrag(follow(press, event).drag);
      if (!onHover || event.buttons !== 0) return;
      // A fast mouse turns a corner within one frame. Plain HTTP gives only the frame's last point.
      const path = event.getCoalescedEvents?.() ?? [];
      const [frame, size] = [frameOf(event), hands.now()];
      for (const point of [...path, event]) onHover(cellUnder(point, frame, size));
    },
    onPointerUp(event) {
      const press = presses.get(event.pointerId);
      onPointerCancel(event);
      if (!press) return;
      const { move, pixels, drag } = follow(press, event);
      const isFlick = event.timeStamp - press.time < FLICK_MILLISECONDS;
      if (!press.hasMoved || (drag && (isFlick || drag.share > DRAG_SHARE))) hands.push(press.tile);
      else if (!drag && pixels > 2 * TAP_PIXELS) hands.slide(move);
      // A hurried click that slipped.
      else if (!drag && isFlick) hands.push(press.tile);
    },
    onPointerCancel,
  };
  return [handlers, drag];
}
