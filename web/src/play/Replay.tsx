/** A finished game, played back in a dialog at its real pace. */
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { type Board, replay } from '../engine/library';
import { clock } from '../engine/words';
import type { Recording } from '../storage/recordings';
import { Fault } from '../ui/Fault';
import { Icon } from '../ui/Icon';
import { Transport } from '../ui/Transport';
import { Tray } from '../ui/Tray';
import { huesOf } from './colours';
import { TimeSplits } from './TimeSplits';
import { usePace } from './usePace';

const SPEEDS = [0.25, 0.5, 1, 2, 4];

interface Props {
  /** Tells this button from others for a screen reader. */
  label?: string;
  load: () => Promise<Recording | undefined>;
}

export function ReplayButton({ label, load }: Props): JSX.Element {
  const [shown, setShown] = useState<{ recording?: Recording }>();
  async function open(): Promise<void> {
    setShown({ recording: await load().catch(() => undefined) });
  }
  return (
    <>
      <button type="button" aria-haspopup="dialog" aria-label={label} onClick={() => void open()}>
        Replay
      </button>
      {shown && <ReplayDialog recording={shown.recording} onClose={() => setShown(undefined)} />}
    </>
  );
}

function ReplayDialog(props: { recording?: Recording; onClose: () => void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="replay" aria-label="Replay" onClose={props.onClose}>
      <header>
        <h2>Replay</h2>
        <button type="button" aria-label="Close" onClick={() => dialog.current?.close()}>
          <Icon name="close" />
        </button>
      </header>
      {props.recording ? (
        <>
          <Playback recording={props.recording} />
          <TimeSplits recording={props.recording} />
        </>
      ) : (
        <Fault lead="No replay." message="This browser no longer has the slides of this game." />
      )}
    </dialog>
  );
}

/** The board after a number of slides. A relay's solved board gives way to the next, as it did in play. */
function positionAt(recording: Recording, slides: number): [Board, goal: Board] | undefined {
  let left = slides;
  for (const [index, { start, goal, moves }] of recording.entries()) {
    if (left < moves.length || index === recording.length - 1)
      return [replay(start, moves.slice(0, left)).board, goal];
    left -= moves.length;
  }
  return undefined;
}

function Playback({ recording }: { recording: Recording }): JSX.Element {
  const pace = usePace(useMemo(() => recording.flatMap(({ times }) => times), [recording]));
  const position = useMemo(() => positionAt(recording, pace.index), [recording, pace.index]);
  const hues = position && huesOf(position[1]);
  // The clock changes at every frame, and the tiles only at a slide.
  const tray = useMemo(
    () => position && <Tray label="Board" board={position[0]} goal={position[1]} hues={hues} />,
    [position],
  );
  return (
    <>
      <div class="screen">{tray}</div>
      <p class="elapsed" role="timer">
        {clock(pace.milliseconds)}
      </p>
      <Transport playback={pace} speeds={SPEEDS} isSpeedRelative />
    </>
  );
}
