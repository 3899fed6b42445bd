/**
 * Buttons that can be dragged onto a cell as well as tapped, on a page that still scrolls.
 *
 * Their style leaves vertical swipes to the browser. So a finger drags by setting off sideways, or by
 * resting first.
 */
import { useRef, useState } from 'preact/hooks';

/** A pointer that moves less has tapped. */
const DRAG_PIXELS = 8;
/** Longer than the start of a swipe, and shorter than the press that opens a phone's own menu. */
const HOLD_MILLISECONDS = 300;

export interface Held<T> {
  piece: T;
  x: number;
  y: number;
}

interface Press {
  x: number;
  y: number;
  isDrag: boolean;
  hasRested?: boolean;
  timer?: ReturnType<typeof setTimeout>;
}

type Handlers = Record<string, (event: PointerEvent) => void>;

/** Cells are buttons with `data-cell`. A button without a piece can only be tapped. */
export function useDragging<T>(onDrop: (piece: T, cell: number) => void): {
  held: Held<T> | undefined;
  handle: (piece: T | undefined, onTap: () => unknown) => Handlers;
} {
  const [held, setHeld] = useState<Held<T>>();
  const press = useRef<Press | undefined>(undefined);
  function release(): void {
    clearTimeout(press.current?.timer);
    setHeld(undefined);
  }
  const handle = (piece: T | undefined, onTap: () => unknown): Handlers => ({
    onPointerDown({ clientX: x, clientY: y, currentTarget, pointerId, pointerType }) {
      release();
      const begun: Press = (press.current = { x, y, isDrag: false });
      (currentTarget as Element).setPointerCapture(pointerId);
      if (piece === undefined || pointerType !== 'touch') return;
      begun.timer = setTimeout(() => {
        begun.isDrag = begun.hasRested = true;
        setHeld({ piece, x, y });
      }, HOLD_MILLISECONDS);
    },
    onPointerMove({ clientX: x, clientY: y, buttons }) {
      const from = press.current;
      if (!from || !buttons || piece === undefined) return;
      if (from.isDrag || Math.hypot(x - from.x, y - from.y) > DRAG_PIXELS) {
        clearTimeout(from.timer);
        from.isDrag = true;
        setHeld({ piece, x, y });
      }
    },
    // Only a finger that has rested keeps the browser from scrolling.
    onTouchMove(event) {
      if (press.current?.hasRested && event.cancelable) event.preventDefault();
    },
    onPointerUp({ clientX, clientY, currentTarget }) {
      release();
      const under = document.elementFromPoint(clientX, clientY)?.closest('button');
      // A tap that slipped is still a tap.
      if (under === currentTarget) press.current = undefined;
      else if (piece !== undefined && under?.dataset.cell)
        onDrop(piece, Number(under.dataset.cell));
    },
    onPointerCancel: release,
    onClick({ detail }) {
      if (detail === 0 || !press.current?.isDrag) onTap();
    },
  });
  return { held, handle };
}
