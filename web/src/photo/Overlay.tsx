/** A photo with its reading drawn over it, and corners that can be dragged. */
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { place, placeName, type Size, WAYS } from '../engine/boards';
import { cellName, GAP } from '../engine/puzzles';
import { ARROWS } from '../ui/keys';
import type { PhotoDraft } from './draft';
import { type Box, boxOf, homography, isConvex, type Point } from './perspective';
import { labelsOf } from './reading';

const CORNER_NAMES = ['Top left', 'Top right', 'Bottom right', 'Bottom left'];
/**
 * The margin round each box, as a share of its longer side. Those of the board and the photo keep
 * the corners’ handles in reach. That of a cell is negative, to keep its button off its neighbours.
 */
const MARGIN = { board: 0.09, photo: 0.03, cell: -0.06 };
/** An arrow key moves a corner by this share of the view. */
const KEY_STEP = 0.01;

function outlineOf(corners: Point[], size: Size, cell: number): Point[] {
  const [toPhoto, { x, y }] = [homography(corners), place(size, cell)];
  const at = (right: number, down: number): Point =>
    toPhoto((x + right) / size.columns, (y + down) / size.rows);
  return [at(0, 0), at(1, 0), at(1, 1), at(0, 1)];
}

/** The style that puts an element over a box of the photo. */
function over(view: Box, { x, y, width, height }: Box): Record<string, string> {
  const across = (length: number): string => `${(100 * length) / view.width}%`;
  const down = (length: number): string => `${(100 * length) / view.height}%`;
  return {
    left: across(x - view.x),
    top: down(y - view.y),
    width: across(width),
    height: down(height),
  };
}

interface Props {
  draft: PhotoDraft;
  /** Whether to show the whole photo, rather than only the board. */
  isWhole: boolean;
  chosen: number | undefined;
  onChoose: (cell: number) => void;
  onCorners: (corners: Point[]) => void;
}

export function Overlay({ draft, isWhole, chosen, onChoose, onCorners }: Props): JSX.Element {
  const { photo, size, reading } = draft;
  const frame = useRef<HTMLDivElement>(null);
  const [dragged, setDragged] = useState<Point[]>();
  /** From the pointer to the corner that it holds, so that the corner does not jump under it. */
  const grip = useRef<Point | undefined>(undefined);
  const corners = dragged ?? draft.corners;
  const whole: Point[] = [
    [0, 0],
    [photo.width, photo.height],
  ];
  const view =
    draft.corners && !isWhole ? boxOf(draft.corners, MARGIN.board) : boxOf(whole, MARGIN.photo);
  const outlines = corners
    ? Array.from({ length: size.rows * size.columns }, (_, cell) => outlineOf(corners, size, cell))
    : [];
  const lookOf = (cell: number): string =>
    `${reading?.doubtful.includes(cell) ? 'doubtful' : ''} ${cell === chosen ? 'chosen' : ''}`;

  function pointOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width } = frame.current?.getBoundingClientRect() ?? new DOMRect();
    const scale = view.width / width;
    return [view.x + (clientX - left) * scale, view.y + (clientY - top) * scale];
  }
  /** The corners with one of them moved, unless that would fold the outline. */
  function moved(index: number, x: number, y: number): Point[] | undefined {
    const within = (value: number, most: number): number => Math.max(0, Math.min(most, value));
    const next = corners?.with(index, [within(x, photo.width), within(y, photo.height)]);
    return next && isConvex(next) ? next : dragged;
  }
  function release(): void {
    grip.current = undefined;
    setDragged(undefined);
    if (dragged) onCorners(dragged);
  }
  const drawHandle = ([x, y]: Point, index: number): JSX.Element => (
    <button
      key={index}
      type="button"
      class="corner"
      style={over(view, { x, y, width: 0, height: 0 })}
      aria-label={`${CORNER_NAMES[index]} corner`}
      onPointerDown={(event) => {
        const [pointerX, pointerY] = pointOf(event);
        grip.current = [x - pointerX, y - pointerY];
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        const [pointerX, pointerY] = pointOf(event);
        if (grip.current)
          setDragged(moved(index, pointerX + grip.current[0], pointerY + grip.current[1]));
      }}
      onLostPointerCapture={release}
      onKeyDown={(event) => {
        const [way, step] = [WAYS[ARROWS[event.key] ?? ''], KEY_STEP * view.width];
        if (!way) return;
        event.preventDefault();
        setDragged(moved(index, x + way.x * step, y + way.y * step));
      }}
      onKeyUp={release}
    />
  );

  return (
    <div
      class="overlay"
      ref={frame}
      style={{ '--aspect': view.width / view.height, '--side': Math.max(size.rows, size.columns) }}
    >
      <svg
        viewBox={`${view.x} ${view.y} ${view.width} ${view.height}`}
        role="img"
        aria-label="Your photo"
      >
        <image href={photo.address} width={photo.width} height={photo.height} />
        {outlines.map((outline, cell) => (
          <polygon key={cell} class={lookOf(cell)} points={outline.join(' ')} />
        ))}
      </svg>
      {corners?.map(drawHandle)}
      {reading && (
        <div role="group" aria-label="Reading">
          {labelsOf(reading).map((label, cell) => (
            <button
              key={cell}
              type="button"
              class={`read-cell ${lookOf(cell)}`}
              style={over(view, boxOf(outlines[cell] ?? [], MARGIN.cell))}
              aria-label={`${cellName(label)}, ${placeName(size, cell)}`}
              aria-description={reading.doubtful.includes(cell) ? 'doubtful' : undefined}
              aria-pressed={cell === chosen}
              onClick={() => onChoose(cell)}
            >
              <span>{label === GAP ? 'gap' : label}</span>
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
