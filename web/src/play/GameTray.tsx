/** The board in play, as the player's settings and the mode have it. */
import type { JSX } from 'preact';
import { sizeName } from '../engine/boards';
import type { Hint } from '../engine/library';
import { picture, showsNumbers, usesHover } from '../storage/settings';
import { Tray } from '../ui/Tray';
import { huesOf } from './colours';
import type { Session } from './session';
import { useHover } from './useHover';

const HIDDEN_LABEL = '•';

export function GameTray({ session, hint }: { session: Session; hint?: Hint }): JSX.Element {
  const { start, goal, board } = session.state.value;
  const { hands } = session;
  const onHover = useHover(hands, `${session.id} ${sizeName(start)}`);
  const address = picture.value;
  const looks = session.isHidden()
    ? { labels: board.cells.map((_, tile) => (tile > 0 ? HIDDEN_LABEL : '0')) }
    : {
        goal,
        hues: huesOf(goal),
        picture: address ? { address, showsNumbers: showsNumbers.value } : undefined,
      };
  return (
    <Tray
      label={`Board, ${sizeName(board)}`}
      board={board}
      hands={hands}
      onHover={usesHover.value ? onHover : undefined}
      next={hint}
      step={hint?.step}
      {...looks}
    />
  );
}
