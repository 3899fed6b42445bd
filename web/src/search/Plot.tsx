/** A drawing of dots and lines that fills its box. Each layer is one path, so thousands are cheap. */
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Cells } from './cells';
import { Miniature } from './Miniature';

/** Both coordinates run from 0 to 1. */
export interface Point {
  x: number;
  y: number;
}

export interface Layer {
  /** Its class in the style sheet. */
  kind: string;
  dots?: Point[];
  lines?: [Point, Point][];
}

interface Props {
  description: string;
  layers: Layer[];
  /** The rows are numbered from 0 to this. */
  lastRow: number;
  isUpward?: boolean;
  /** The most dots that stand side by side. */
  across: number;
  /** Boards that have a ring and a word. */
  labels: [string, Point | undefined][];
  /** The boards that a pointer can look at and choose. */
  boards?: Map<Cells, Point>;
  onPick?: (cells: Cells) => void;
}

/** In pixels. The left one has room for the numbers of the rows. */
const MARGIN = { left: 24, right: 6, y: 10 };
/** The least height of a numbered row, in pixels. */
const NUMBER_HEIGHT = 14;
/** A dot's diameter: its share of the space that it has, and its limits in pixels. */
const DOT = { share: 0.85, least: 3.2, most: 13 };
/** How far from a dot a pointer may be, in pixels. */
const REACH = 24;

export function Plot(props: Props): JSX.Element {
  const { description, layers, lastRow, isUpward, across, labels, boards, onPick } = props;
  const box = useRef<HTMLDivElement>(null);
  const [{ width, height }, setSize] = useState({ width: 0, height: 0 });
  const [pointed, setPointed] = useState<[Cells, Point]>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  const [wide, high] = [width - MARGIN.left - MARGIN.right, height - 2 * MARGIN.y];
  const left = ({ x }: Point): number => Math.round(2 * (MARGIN.left + x * wide)) / 2;
  const top = ({ y }: Point): number => Math.round(2 * (MARGIN.y + y * high)) / 2;
  const at = (point: Point): string => `${left(point)} ${top(point)}`;
  // Much of a large tree falls on the same pixels, and is drawn once.
  const path = (parts: string[]): string => [...new Set(parts)].join('');
  const space = Math.min(wide / across, high / lastRow);
  const dot = Math.max(DOT.least, Math.min(DOT.most, DOT.share * space));
  const stride = [1, 2, 3, 5, 10, 20].find((rows) => (rows * high) / lastRow >= NUMBER_HEIGHT);
  const rows = [...Array(lastRow + 1).keys()].filter(
    (row) => row % (stride ?? Math.ceil(lastRow / 4)) === 0,
  );

  function nearest({ clientX, clientY }: MouseEvent): [Cells, Point] | undefined {
    const { x = 0, y = 0 } = box.current?.getBoundingClientRect() ?? {};
    const away = ([, point]: [Cells, Point]): number =>
      Math.hypot(x + left(point) - clientX, y + top(point) - clientY);
    return [...(boards ?? [])].sort((a, b) => away(a) - away(b)).find((one) => away(one) < REACH);
  }

  return (
    <div
      class={pointed ? 'plot pointing' : 'plot'}
      ref={box}
      role="img"
      aria-label={description}
      style={{ '--dot': `${dot}px` }}
      onPointerMove={(event) => event.pointerType === 'mouse' && setPointed(nearest(event))}
      onPointerLeave={() => setPointed(undefined)}
      onClick={(event) => {
        const [cells] = nearest(event) ?? [];
        if (cells) onPick?.(cells);
      }}
    >
      {width > 0 && (
        <svg>
          {rows.map((row) => (
            <text
              key={row}
              x={14}
              y={top({ x: 0, y: Math.abs(Number(!!isUpward) - row / lastRow) })}
            >
              {row}
            </text>
          ))}
          {layers.map(({ kind, lines = [] }) => (
            <path
              key={kind}
              class={`lines ${kind}`}
              d={path(lines.map(([from, to]) => `M${at(from)}L${at(to)}`))}
            />
          ))}
          {layers.map(({ kind, dots = [] }) => (
            <path key={kind} class={`dots ${kind}`} d={path(dots.map((one) => `M${at(one)}h0`))} />
          ))}
          {[...labels, ['', pointed?.[1]] as const].map(
            ([word, point]) =>
              point && (
                <g key={word} class="label" transform={`translate(${at(point)})`}>
                  <circle r={dot / 2 + 3} />
                  <text
                    x={(point.x > 0.5 ? -1 : 1) * (dot / 2 + 8)}
                    text-anchor={point.x > 0.5 ? 'end' : 'start'}
                  >
                    {word}
                  </text>
                </g>
              ),
          )}
        </svg>
      )}
      {pointed && (
        <div class="preview" style={{ left: `${left(pointed[1])}px`, top: `${top(pointed[1])}px` }}>
          <Miniature cells={pointed[0]} />
        </div>
      )}
    </div>
  );
}
