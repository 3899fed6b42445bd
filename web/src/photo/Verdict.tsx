/** What has come of a photo so far, and the way on from there. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { go } from '../address';
import { sizeName } from '../engine/boards';
import { messageOf } from '../engine/library';
import { count } from '../engine/words';
import { Fault } from '../ui/Fault';
import type { PhotoDraft } from './draft';
import { amend } from './history';
import { questionOf } from './question';
import type { Reading } from './reading';
import { chooseSize, reread } from './recognition';

/** The reader's errors are sentences without a capital or a full stop. */
export function sentence(message: string): string {
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}

interface RefusalProps {
  draft: PhotoDraft;
  refusal: string;
  onSetCorners: () => void;
}

export function Refusal({ draft, refusal, onSetCorners }: RefusalProps): JSX.Element {
  return (
    <>
      <Fault lead="Not read." message={sentence(refusal)} />
      <div class="row actions">
        {draft.kind === 'numbers' && (
          <button type="button" onClick={() => reread({ kind: 'picture' })}>
            It is a picture
          </button>
        )}
        {draft.hints.corners && !draft.hints.rows ? (
          <button type="button" onClick={() => chooseSize(draft.size)}>
            It is {sizeName(draft.size)}
          </button>
        ) : (
          <button type="button" onClick={onSetCorners}>
            Set corners
          </button>
        )}
        <a class="button" href="#solve">
          Type it
        </a>
      </div>
    </>
  );
}

interface Props {
  draft: PhotoDraft;
  reading: Reading;
  /** Whether the finished picture is on show, in place of the photo. */
  isArranging: boolean;
  /** Leads to the first doubtful cell. */
  onCheck: () => void;
}

function adviceOn({ draft, reading, isArranging }: Props): string {
  const { length } = reading.doubtful;
  const doubts = length > 0 ? `${count(length, reading.order ? 'piece' : 'cell')} in doubt. ` : '';
  if (isArranging) return `${doubts}If the picture is wrong, drag its pieces.`;
  const advice = doubts
    ? 'If the grid is off, drag its corners.'
    : 'Tap a wrong cell to correct it.';
  return `Read as ${sizeName(draft.size)}. ${doubts}${advice}`;
}

export function Verdict(props: Props): JSX.Element {
  const { draft, reading, isArranging, onCheck } = props;
  const [fault, setFault] = useState<{ draft: PhotoDraft; message: string }>();
  const solve = (): void =>
    void questionOf(draft, reading).then(
      (question) => question && go(draft.following ? 'follow' : 'solve', question),
      (error: unknown) => setFault({ draft, message: messageOf(error) }),
    );
  const confirm = (): void => amend({ reading: { ...reading, doubtful: [] } });
  const [words, action] =
    reading.doubtful.length === 0
      ? [draft.following ? 'Go on' : 'Solve', solve]
      : isArranging
        ? ['It is right', confirm]
        : ['Check', onCheck];
  return (
    <>
      {fault?.draft === draft && <Fault lead="That is not a puzzle yet." message={fault.message} />}
      <div class="row spread">
        <p class="faint grow" role="status">
          {adviceOn(props)}
        </p>
        <button type="button" class="primary" onClick={action}>
          {words}
        </button>
      </div>
    </>
  );
}
