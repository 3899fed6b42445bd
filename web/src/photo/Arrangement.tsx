/** The pieces of a photo, put together as the finished picture, for the user to rearrange. */
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { WithPieces } from '../ui/Pieces';
import { SwapTray } from '../ui/SwapTray';
import type { PhotoDraft } from './draft';
import { amend } from './history';
import { straighten } from './images';
import { piecesOf } from './question';
import { goalLabelsOf, type Reading, withPieceMoved } from './reading';

interface Props {
  draft: PhotoDraft;
  reading: Reading;
}

export function Arrangement({ draft, reading }: Props): JSX.Element {
  const { photo, corners = [], size } = draft;
  const [sheet, setSheet] = useState<string>();
  useLayoutEffect(
    () => void straighten(photo, corners, size).then(setSheet),
    [photo, corners, size],
  );
  const pieces = sheet === undefined ? undefined : piecesOf(size, reading, sheet);
  return (
    <WithPieces pieces={pieces}>
      <SwapTray
        label="Finished picture"
        grid={{ ...size, cells: goalLabelsOf(reading) ?? [] }}
        doubtful={reading.doubtful.map((cell) => reading.order?.indexOf(cell) ?? cell)}
        onSwap={(from, to) => amend({ reading: withPieceMoved(reading, from, to) })}
      />
    </WithPieces>
  );
}
