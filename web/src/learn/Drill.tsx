/** A lesson's trick on a live board. Switching between watching and practising keeps both places. */
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { goalOf } from '../engine/boards';
import { examples } from '../engine/lessons';
import { freshSeed, type Lesson } from '../engine/library';
import { usePlayback } from '../ui/playback';
import { Transport } from '../ui/Transport';
import { Caption } from '../ui/steps';
import { Tray } from '../ui/Tray';
import { positionOf, Practice } from './Practice';

/** Slides a second: slow enough to read each caption. */
const SPEED = 1;

export interface LiveProps {
  lesson: Lesson;
  isPractice: boolean;
}

export function Drill({ lesson, isPractice }: LiveProps): JSX.Element {
  const [round, setRound] = useState(0);
  // The first examples are about the very tiles that the lesson's words name.
  const { board, step } = useMemo(
    () => examples(lesson.name)[round] ?? positionOf(lesson, round, freshSeed()),
    [round],
  );
  const playback = usePlayback(board, step.moves, SPEED);
  useEffect(() => {
    if (isPractice && playback.isPlaying) playback.toggle();
  }, [isPractice]);
  if (isPractice) return <Practice lesson={lesson} />;
  return (
    <>
      <p class="faint summary">{step.summary}</p>
      <Tray
        label="Example"
        board={playback.board}
        goal={goalOf(board)}
        step={playback.next.tile ? step : undefined}
        next={playback.next}
        milliseconds={playback.milliseconds}
      />
      <Caption step={step} made={playback.index} />
      <Transport playback={playback} />
      <button type="button" onClick={() => setRound(round + 1)}>
        {round + 1 < lesson.drills.length ? 'The other kind of trap' : 'Another example'}
      </button>
    </>
  );
}
