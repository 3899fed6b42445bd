/** The finished order, and what the page's colours and marks mean. */
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { goalOf } from '../engine/boards';
import { examples } from '../engine/lessons';
import { type Board, replay } from '../engine/library';
import { Tray } from '../ui/Tray';

export function Legend({ boards }: { boards: Board[] }): JSX.Element {
  const marked = useMemo(() => examples('tile'), []);
  return (
    <div class="live legend">
      {boards.map((board, index) => (
        <Tray key={index} label="The finished puzzle" board={board} goal={board} />
      ))}
      <h2>The colours on this page</h2>
      {marked.map(({ board, step }, index) => {
        const move = step.moves.charAt(0);
        return (
          <Tray
            key={index}
            label="Example"
            board={board}
            goal={goalOf(board)}
            step={step}
            next={{ move, tile: replay(board, move).tiles[0] }}
          />
        );
      })}
      <ul>
        <li>
          <b>Green</b> tiles are finished.
        </li>
        <li>
          <b>Orange</b> tiles are the ones that you are bringing home.
        </li>
        <li>
          A <b>dashed frame</b> is a tile’s home. The small number in its corner says whose.
        </li>
        <li>
          The <b>arrow</b> marks the tile to push next.
        </li>
      </ul>
    </div>
  );
}
