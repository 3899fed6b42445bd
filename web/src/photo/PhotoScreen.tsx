/** From a photo or a screenshot to a puzzle. */
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { GOALS } from '../engine/boards';
import { PUZZLE_GOALS } from '../engine/puzzles';
import { Choice, SizeFields } from '../ui/controls';
import { Fault } from '../ui/Fault';
import { Icon } from '../ui/Icon';
import { Arrangement } from './Arrangement';
import { Correction } from './Correction';
import { draft as current, isSettled, opening, type PhotoDraft, withReading } from './draft';
import { openPicture, replacePhoto } from './files';
import { amend, earlier, undo } from './history';
import { ImageButton } from './ImageButton';
import { Overlay } from './Overlay';
import { hasHighestNumber, hasLookAlikes, withoutLookAlikes, withTile } from './reading';
import { chooseCorners, chooseSize, reread } from './recognition';
import { Refusal, sentence, Verdict } from './Verdict';
import { vision } from './vision';

/** Corners that the user is to set begin this share of the photo away from its edges. */
const FIRST_INSET = 0.15;

/** `goal` is the one that a new photo of numbered tiles begins with. */
export function PhotoScreen({ goal }: { goal: string }): JSX.Element {
  // The reader is fetched while the user chooses. A failure is reported once it is needed.
  useLayoutEffect(() => void vision('maxPixels').catch(() => undefined), []);
  if (current.value) return <Review draft={current.value} />;
  return (
    <section class="card photo-start">
      <h2>Read a photo or a screenshot</h2>
      <p>
        Get the whole board in, from nearly straight above. It may have numbers or a picture. The
        image never leaves this device.
      </p>
      <Opening />
      <Sources goal={goal} />
    </section>
  );
}

function Opening(): JSX.Element | null {
  if (!opening.value) return null;
  const { fault } = opening.value;
  if (fault) return <Fault lead="The image was not opened." message={sentence(fault)} />;
  return <p role="status">Opening the image…</p>;
}

function Sources({ goal }: { goal: string }): JSX.Element {
  const onImage = (file: File): unknown => replacePhoto(file, goal);
  return (
    <>
      <div class="row actions sources">
        <ImageButton camera onImage={onImage}>
          Take a photo
        </ImageButton>
        <ImageButton onImage={onImage}>Choose an image</ImageButton>
      </div>
      <p class="faint">
        Or paste or drop an image, or <a href="#solve">enter the tiles yourself</a>.
      </p>
    </>
  );
}

function Review({ draft }: { draft: PhotoDraft }): JSX.Element {
  const { photo, kind, size, reading, refusal } = draft;
  const [view, setView] = useState<'pieces' | 'board' | 'whole'>('pieces');
  const [tapped, setTapped] = useState<number>();
  useLayoutEffect(() => {
    setView('pieces');
    scrollTo(0, 0);
  }, [photo, kind, draft.picture]);
  useLayoutEffect(() => setTapped(undefined), [draft.corners, size]);
  const isArranging = view === 'pieces' && reading?.order !== undefined;
  const chosen = isArranging || opening.value ? undefined : tapped;

  function setCorners(): void {
    const [left, top] = [FIRST_INSET * photo.width, FIRST_INSET * photo.height];
    const [right, bottom] = [photo.width - left, photo.height - top];
    setView('whole');
    chooseCorners([
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ]);
  }
  function correct(cell: number, tile: number): void {
    if (!reading) return;
    const corrected = withTile(reading, cell, tile);
    amend(withReading(draft, corrected));
    setTapped(kind === 'numbers' ? corrected.doubtful[0] : undefined);
  }
  const check = (): void =>
    kind === 'picture' ? setView('pieces') : setTapped(reading?.doubtful[0]);

  return (
    <>
      <section class="stage photo" aria-label="Your photo and its reading">
        <div class="row spread">
          <Choice
            label="On the tiles"
            options={{ numbers: 'Numbers', picture: 'Picture' }}
            value={kind}
            onChange={(kind) => reread({ kind })}
          />
          <SizeFields size={size} onChange={chooseSize} />
        </div>
        {reading && isArranging ? (
          <Arrangement draft={draft} reading={reading} />
        ) : (
          <Overlay
            {...{ draft, chosen }}
            isWhole={view === 'whole'}
            onChoose={(cell) => setTapped(cell === chosen ? undefined : cell)}
            onCorners={(corners) => {
              if (view === 'pieces') setView('board');
              chooseCorners(corners);
            }}
          />
        )}
        <div class="row spread">
          <Choice
            label="What to show"
            options={
              {
                ...(kind === 'picture' && { pieces: 'Finished' }),
                board: 'Board',
                whole: 'Whole photo',
              } as Record<typeof view, string>
            }
            value={view === 'pieces' && !isArranging ? 'board' : view}
            onChange={setView}
          />
          <button
            type="button"
            aria-label="Undo"
            aria-disabled={earlier.value.length === 0}
            onClick={undo}
          >
            <Icon name="undo" />
          </button>
        </div>
      </section>
      <div class="side photo-side">
        <div class="solve-bar">
          <Opening />
          {!isSettled(draft) && <p role="status">Reading…</p>}
          {refusal && <Refusal {...{ draft, refusal }} onSetCorners={setCorners} />}
          {reading && chosen !== undefined && (
            <Correction
              {...{ size, reading }}
              cell={chosen}
              onTile={(tile) => correct(chosen, tile)}
              onClose={() => setTapped(undefined)}
            />
          )}
          {reading && chosen === undefined && (
            <Verdict {...{ draft, reading, isArranging }} onCheck={check} />
          )}
        </div>
        {kind === 'picture' ? <PictureOptions draft={draft} /> : <GoalField draft={draft} />}
        <Sources goal={draft.goal in GOALS ? draft.goal : 'last'} />
      </div>
    </>
  );
}

function PictureOptions({ draft: { picture, reading } }: { draft: PhotoDraft }): JSX.Element {
  return (
    <div class="row actions">
      {picture ? (
        <button type="button" onClick={() => reread({ picture: undefined })}>
          <img class="thumbnail" src={picture.address} alt="" />
          Remove the finished picture
        </button>
      ) : (
        <ImageButton onImage={openPicture}>Add the finished picture</ImageButton>
      )}
      {reading && hasLookAlikes(reading) && (
        <button type="button" onClick={() => amend({ reading: withoutLookAlikes(reading) })}>
          Tell look-alike pieces apart
        </button>
      )}
    </div>
  );
}

function GoalField({ draft }: { draft: PhotoDraft }): JSX.Element {
  const offersOwn = draft.goal === 'own' || (draft.reading && hasHighestNumber(draft.reading));
  const named = offersOwn ? { ...GOALS, own: PUZZLE_GOALS.own } : GOALS;
  const options = draft.goal in named ? named : { [draft.goal]: 'As before', ...named };
  return (
    <label class="row spread">
      <span class="eyebrow">Goal</span>
      <select
        class="grow"
        value={draft.goal}
        disabled={!isSettled(draft)}
        onChange={(event) => amend({ goal: event.currentTarget.value })}
      >
        {Object.entries(options).map(([name, words]) => (
          <option key={name} value={name}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}
