/** Entering a puzzle and choosing its goal. */
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { go } from '../address';
import { type Size, sizeName } from '../engine/boards';
import { isFetching } from '../engine/fullModule';
import { messageOf } from '../engine/library';
import { namedGoalWords } from '../engine/puzzles';
import { makePuzzle, withReader } from '../engine/reading';
import { count } from '../engine/words';
import { announce } from '../ui/announce';
import { Choice, SizeFields } from '../ui/controls';
import { Fault } from '../ui/Fault';
import { Icon } from '../ui/Icon';
import { blank, completed } from './draft';
import type { Entry } from './entry';
import { GoalCard } from './GoalCard';
import { TILE_SETS, type TileSet } from './keypad';
import { randomStart } from './random';
import { readInto, sizesOffered } from './reading';
import { Resume } from './Resume';
import { Slots } from './Slots';
import { TextField } from './TextField';

interface EditorFault {
  lead: string;
  message: string;
  /** The sizes that a flat list could have, and what to do once one is chosen. */
  offer?: { sizes: Size[]; choose: (size: Size) => void };
}

/** It is a component of its own, so that a failed fetch does not redraw the goal and fetch again. */
function FetchNote(): JSX.Element | null {
  return isFetching.value ? (
    <p class="faint" role="status">
      Fetching the reader for this text…
    </p>
  ) : null;
}

export function Editor({ entry }: { entry: Entry }): JSX.Element {
  const [start, side] = [entry.start.value, entry.side.value];
  const [lastFault, setLastFault] = useState<EditorFault & { about: unknown[] }>();
  // A fault goes away once the start or the goal changes.
  const fault =
    lastFault?.about[0] === start && lastFault.about[1] === entry.goal.value
      ? lastFault
      : undefined;
  const faultBox = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => faultBox.current?.scrollIntoView({ block: 'nearest' }), [fault]);

  function setFault(lead: string, message: string, offer?: EditorFault['offer']): void {
    setLastFault({ lead, message, offer, about: [entry.start.peek(), entry.goal.peek()] });
  }
  /** On a phone, the cells are far above the field and the keyboard hides what is below it. */
  function showCells(): void {
    if (matchMedia('(pointer: coarse)').matches) (document.activeElement as HTMLElement).blur();
    scrollTo(0, 0);
  }
  /** Reads the text into the cells, and if that works goes on to `next`. */
  function read(next: () => void, size: Size = start): void {
    const text = entry.text.peek();
    void withReader(
      () => {
        const { start, hasGoal } = readInto(entry, text.value, size);
        entry.text.value = { ...text, state: 'read' };
        announce(`Read a ${sizeName(start)} board${hasGoal ? ' and its goal' : ''}.`);
        next();
      },
      (error) => {
        entry.text.value = { ...text, state: 'refused', over: entry.start.peek() };
        const sizes = sizesOffered(error);
        const choose = (size: Size): void => read(next, size);
        if (sizes.length > 1)
          setFault('Which shape is it?', 'Rows come first, then columns.', { sizes, choose });
        else setFault('That is not a board.', messageOf(error));
      },
    );
  }
  function solveCells(): void {
    const whole = completed(entry.start.peek());
    const empty = entry.start.peek().cells.filter((cell) => cell === undefined).length;
    if (whole)
      void withReader(
        () => go('solve', { puzzle: makePuzzle(whole, entry.goalText()) }),
        (error) => setFault('That is not a puzzle yet.', messageOf(error)),
      );
    else setFault('The board is not whole.', `It still needs ${count(empty, 'cell')} filled.`);
  }
  /** Text counts only if it is newer than the tiles, or if there are none. */
  function solve(): void {
    const { value, state, over } = entry.text.peek();
    const isNewer = over === start || start.cells.every((cell) => cell === undefined);
    if (value.trim() !== '' && state !== 'read' && isNewer) read(solveCells);
    else solveCells();
  }
  function deal(): void {
    void withReader(
      () => {
        entry.fill(randomStart(entry.goalGrid(), start));
        showCells();
      },
      (error) => setFault('There is no goal to shuffle from.', messageOf(error)),
    );
  }

  return (
    <>
      <section class="stage" aria-label="Your board">
        <Resume />
        <div class="row size-row">
          <SizeFields size={start} onChange={(size) => entry.resize(size)} />
          <span class="grow" />
          <button type="button" aria-label="Undo" onClick={() => entry.undo()}>
            <Icon name="undo" />
          </button>
          <button type="button" onClick={() => entry.edit(blank(start))}>
            Clear
          </button>
        </div>
        <Slots entry={entry}>
          <div class="row spread">
            <Choice
              label="Cells to edit"
              options={{ start: 'Start', goal: 'Goal' }}
              value={side}
              onChange={(side) => entry.turnTo(side)}
            />
            {side === 'start' ? (
              <select
                class="beside-sides"
                aria-label="Kind of tiles"
                value={entry.tileSet.value}
                onChange={(event) => (entry.tileSet.value = event.currentTarget.value as TileSet)}
              >
                {Object.entries(TILE_SETS).map(([name, words]) => (
                  <option key={name} value={name}>
                    {words}
                  </option>
                ))}
              </select>
            ) : (
              <p class="beside-sides faint">
                {entry.draft.value.cells.includes(undefined)
                  ? 'Any tile may end on an empty cell.'
                  : 'Tap two to swap them, or Clear.'}
              </p>
            )}
          </div>
        </Slots>
      </section>
      <div class="side">
        <section class="card">
          <h2>Stuck on a puzzle?</h2>
          <div class="solve-bar" ref={faultBox}>
            <FetchNote />
            {fault && <Fault lead={fault.lead} message={fault.message} />}
            {fault?.offer && (
              <div class="row actions">
                {fault.offer.sizes.map((size) => (
                  <button key={size.rows} type="button" onClick={() => fault.offer?.choose(size)}>
                    {sizeName(size)}
                  </button>
                ))}
              </div>
            )}
            <div class="row spread">
              <p class="faint grow" role="status">
                {entry.goalDroppedFor.value === start && 'The earlier goal does not fit. '}
                Goal: {namedGoalWords(entry.goal.value.name)}
              </p>
              <a class="button" href="#photo">
                <Icon name="camera" />
                Photo
              </a>
              <button type="button" class="primary" onClick={solve}>
                Solve
              </button>
            </div>
          </div>
          <p>
            Take or paste a photo of it. Or tap or type its tiles in order, row by row, or drag them
            into place. To exchange two, tap both.
          </p>
          <TextField entry={entry} onPaste={() => read(showCells)} />
          <div class="row">
            <button type="button" onClick={() => read(showCells)}>
              Read text
            </button>
            <button type="button" onClick={deal}>
              Random
            </button>
          </div>
        </section>
        <GoalCard entry={entry} isQuiet={Boolean(fault)} />
      </div>
    </>
  );
}
