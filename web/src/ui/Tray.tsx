/** A board, drawn. Its state changes at once and the tiles glide after it, so no input waits for them. */
import type { ComponentChildren, JSX } from 'preact';
import { isSame, place, placeName, runFrom, type Size, sizeName, WAYS } from '../engine/boards';
import { type Board, finishedCells, type Step } from '../engine/library';
import { ANY, cellName, WALL } from '../engine/puzzles';
import { type Hands, useGestures } from './gestures';
import { steer } from './keys';
import { TileFace } from './Pieces';

export interface Marks {
  /** The tile to push, and the letter of its way. */
  next?: { tile: number | undefined; move: string | undefined };
  /** A step of the method: its tiles, the cells that they go to, and those that are finished. */
  step?: Pick<Step, 'tiles' | 'targets' | 'finished'>;
  /** Tiles to draw the eye to. */
  lit?: number[];
  badges?: Map<number, number>;
}

interface Props extends Marks {
  label: string;
  board: Board;
  /** Without one, no tile is marked as finished. */
  goal?: Board;
  /** What each number stands for, where that is not the number itself. */
  labels?: string[];
  /** Marks every tile as finished. */
  isFinished?: boolean;
  /** Makes it playable. */
  hands?: Hands;
  /** Is told of each cell of a playable tray that the mouse passes over. */
  onHover?: (cell: number) => void;
  /** The hue of each tile in degrees, by its number. */
  hues?: number[];
  /** Makes its tiles buttons that do not slide. */
  onChoose?: (tile: number) => void;
  picture?: { address: string; showsNumbers: boolean };
  /** How long a slide takes. */
  milliseconds?: number;
  children?: ComponentChildren;
}

export function at(size: Size, cell: number): Record<string, number> {
  const { x, y } = place(size, cell);
  return { '--x': x, '--y': y };
}

export function Frame({
  size,
  children,
}: {
  size: Size;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div
      class={Math.max(size.rows, size.columns) > 6 ? 'tray dense' : 'tray'}
      style={{ '--rows': size.rows, '--columns': size.columns }}
    >
      {children}
    </div>
  );
}

function reading({ rows, columns, cells }: Board, labelOf: (tile: number) => string): string {
  const row = (_: unknown, y: number): string =>
    cells
      .slice(y * columns, (y + 1) * columns)
      .map((tile) => cellName(labelOf(tile)))
      .join(', ');
  return Array.from({ length: rows }, row).join('; ');
}

export function Tray(props: Props): JSX.Element {
  const { board, goal, hands, onChoose, next, step, lit, badges, picture, milliseconds } = props;
  const [gestures, drag] = useGestures(hands, props.onHover);
  const labelOf = (tile: number): string => props.labels?.[tile] ?? String(tile);
  const isLive = Boolean(hands ?? onChoose);
  const isSolved = goal && isSame(board, goal);
  // The method may move a line that is complete by chance, so a step knows best what is finished.
  const finished = goal && !step ? finishedCells(board, goal) : [];
  const isFinished = (cell: number): boolean =>
    step?.finished.includes(cell) ?? finished[cell] === 1;

  const drawTile = (tile: number): JSX.Element => {
    const [cell, home] = [board.cells.indexOf(tile), (goal ?? board).cells.indexOf(tile)];
    const [{ x, y }, own] = [place(board, cell), place(board, home)];
    const pull = drag?.tiles.includes(tile) ? WAYS[drag.move] : undefined;
    const [dx, dy] = [pull?.x ?? 0, pull?.y ?? 0].map((way) => way * (drag?.share ?? 0));
    const isMovable = Boolean(hands && runFrom(board, cell));
    const classes = {
      tile: true,
      wall: labelOf(tile) === WALL,
      open: labelOf(tile) === ANY,
      finished: props.isFinished || (cell === home && isFinished(cell)),
      coloured: props.hues,
      dragged: pull,
      movable: isMovable || onChoose,
      carried: step?.tiles.includes(tile) || lit?.includes(tile),
      next: next?.tile === tile,
    };
    const shared = {
      class: Object.entries(classes)
        .flatMap(([name, isOn]) => (isOn ? name : []))
        .join(' '),
      style: {
        '--x': x + (dx ?? 0),
        '--y': y + (dy ?? 0),
        '--home-x': own.x,
        '--home-y': own.y,
        '--hue': props.hues?.[tile],
      },
      'data-cell': cell,
    };
    const face = (
      <span
        class="face"
        data-move={next?.tile === tile ? next.move : undefined}
        data-badge={badges?.get(tile)}
      >
        {picture && <span class="cut" />}
        {!classes.wall && <TileFace label={labelOf(tile)} />}
      </span>
    );
    if (!isLive)
      return (
        <div key={tile} {...shared}>
          {face}
        </div>
      );
    return (
      <button
        key={tile}
        {...shared}
        type="button"
        aria-label={labelOf(tile)}
        aria-description={placeName(board, cell)}
        tabIndex={isMovable || onChoose ? 0 : -1}
        // Pointers are the gestures' business. This is for keys and assistive tools.
        onClick={(event) => (onChoose ? onChoose(tile) : event.detail === 0 && hands?.push(tile))}
      >
        {face}
      </button>
    );
  };

  // In a fixed order, so that a tile glides rather than being drawn afresh.
  const tiles = board.cells.filter((tile) => tile > 0).sort((a, b) => a - b);
  const look = picture ? ` picture${picture.showsNumbers && !isSolved ? '' : ' bare'}` : '';
  return (
    <Frame size={board}>
      <div
        // Tiles glide within a board, not from one size to another.
        key={sizeName(board)}
        class={`field${hands ? ' playable' : ''}${isSolved ? ' solved' : ''}${look}`}
        style={{
          '--picture': picture && `url(${picture.address})`,
          '--glide': milliseconds && `${milliseconds}ms`,
        }}
        role={isLive ? 'group' : 'img'}
        aria-label={isLive ? props.label : `${props.label}: ${reading(board, labelOf)}`}
        aria-description={isLive ? reading(board, labelOf) : undefined}
        tabIndex={hands ? 0 : undefined}
        onKeyDown={hands && ((event) => steer(event, hands))}
        {...gestures}
      >
        {tiles.map(drawTile)}
        {step?.targets.map((cell, index) => (
          <span
            key={`target ${cell}`}
            class="target"
            style={at(board, cell)}
            data-cell={cell}
            data-tile={labelOf(step.tiles[index] ?? 0)}
            aria-hidden="true"
          />
        ))}
        {props.children}
      </div>
    </Frame>
  );
}
