/** The counts and the clock above the board, with the buttons for the next game. */
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { clock } from '../engine/words';
import { showsRates } from '../storage/settings';
import { totalsOf } from './attempt';
import { tilesPerSecond, writeRate } from './statistics';
import type { Session } from './session';
import { Setup } from './Setup';

/** The clock shows tenths of a second. */
const TICK_MILLISECONDS = 100;

export function Meters({ session }: { session: Session }): JSX.Element {
  const { slides, pushes } = totalsOf(session.current());
  return (
    <div class="meters">
      <dl>
        <div>
          <dt>Slides</dt>
          <dd>{slides}</dd>
        </div>
        <div>
          <dt>Time</dt>
          <Ticking session={session} write={clock} />
        </div>
      </dl>
      <Setup session={session} />
      <button type="button" onClick={() => session.newGame()}>
        New game
      </button>
      {showsRates.value && (
        <dl class="rates">
          <div>
            <dt>Pushes</dt>
            <dd>{pushes}</dd>
          </div>
          <div>
            <dt>Tiles per second</dt>
            <Ticking session={session} write={(time) => writeRate(tilesPerSecond(slides, time))} />
          </div>
        </dl>
      )}
    </div>
  );
}

interface TickingProps {
  session: Session;
  write: (milliseconds: number) => string;
}

/** A figure that depends on the clock. */
function Ticking({ session, write }: TickingProps): JSX.Element {
  const isRunning = session.isRunning();
  const [, setTime] = useState(0);
  useEffect(() => {
    const timer = isRunning ? setInterval(() => setTime(Date.now()), TICK_MILLISECONDS) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);
  return <dd>{write(session.milliseconds())}</dd>;
}
