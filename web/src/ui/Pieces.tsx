/** Draws tiles with the pieces of the user's own toy, where there is a photo of it. */
import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { place } from '../engine/boards';
import type { Pieces } from '../storage/pieces';
import { Label } from './Label';

const Current = createContext<Pieces | undefined>(undefined);

interface Props {
  pieces: Pieces | undefined;
  children: ComponentChildren;
}

/** Every `TileFace` within it shows one of these pieces. */
export function WithPieces({ pieces, children }: Props): JSX.Element {
  const style = pieces && {
    '--sheet': `url(${pieces.sheet})`,
    '--sheet-rows': pieces.rows,
    '--sheet-columns': pieces.columns,
  };
  return (
    <div class="with-pieces" style={style}>
      <Current.Provider value={pieces}>{children}</Current.Provider>
    </div>
  );
}

/** What is on a tile: its piece, or else its label. */
export function TileFace({ label }: { label: string }): JSX.Element {
  const pieces = useContext(Current);
  const cell = pieces?.labels.indexOf(label) ?? -1;
  if (!pieces || cell < 0) return <Label text={label} />;
  const { x, y } = place(pieces, cell);
  return (
    <span class="piece" style={{ '--piece-x': x, '--piece-y': y }}>
      {pieces.isPicture && <span class="tag">{label}</span>}
    </span>
  );
}
