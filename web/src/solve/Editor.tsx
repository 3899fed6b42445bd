/** Entering a puzzle and choosing its goal. */
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { sizeName } from '../engine/boards';
import { isFetching } from '../engine/fullModule';
import { freshSeed, messageOf, scramble } from '../engine/library';
import { gridOf } from '../engine/puzzles';
import { makePuzzle, withReader } from '../engine/reading';
import { count } from '../engine/words';
import { announce } from '../ui/announce';
import { Choice, SizeFields } from '../ui/controls';
import { Fault } from '../ui/Fault';
import { Icon } from '../ui/Icon';
import { withAdvice } from './advice';
import { blank, completed } from './draft';
import type { Entry } from './entry';
import { GoalCard } from './GoalCard';
import { TILE_SETS, type TileSet } from './keypad';
import { readInto } from './reading';
import { Slots } from './Slots';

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
  const [text, setText] = useState('');
  const [lastFault, setLastFault] = useState<{ lead: string; message: string; about: unknown[] }>();
  /** Whether the text has been changed since the tiles were. */
  const [typedOver, setTypedOver] = useState<unknown>();
  // A fault goes away once the start or the goal changes.
  const fault =
    lastFault?.about[0] === start && lastFault.about[1] === entry.goal.value
      ? lastFault
      : undefined;
  const faultBox = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => faultBox.current?.scrollIntoView({ block: 'nearest' }), [fault]);

  function setFault(lead: string, message: string): void {
    setLastFault({ lead, message, about: [entry.start.peek(), entry.goal.peek()] });
  }
  /** Reads text into the cells, and if that works goes on to `next`. */
  function read(text: string, next?: () => void): void {
    void withReader(
      () => {
        const { start, hasGoal } = readInto(entry, text);
        announce(`Read a ${sizeName(start)} board${hasGoal ? ' and its goal' : ''}.`);
        next?.();
      },
      (error) => setFault('That is not a board.', withAdvice(error)),
    );
  }
  function solveCells(): void {
    const whole = completed(entry.start.peek());
    const empty = start.cells.filter((cell) => cell === undefined).length;
    if (whole)
      void withReader(
        () => entry.ask({ puzzle: makePuzzle(whole, entry.goalText()) }),
        (error) => setFault('That is not a puzzle yet.', messageOf(error)),
      );
    else setFault('The board is not whole.', `It still needs ${count(empty, 'cell')} filled.`);
  }
  function solve(): void {
    const isTyped = text.trim() !== '' && (typedOver === start || !completed(start));
    if (isTyped) read(text, solveCells);
    else solveCells();
  }

  return (
    <>
      <section class="stage" aria-label="Your board">
        <div class="row">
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
          <header>
            <h2>Stuck on a puzzle?</h2>
            <button type="button" class="primary" onClick={solve}>
              Solve
            </button>
          </header>
          <FetchNote />
          {fault && (
            <div ref={faultBox}>
              <Fault lead={fault.lead} message={fault.message} />
            </div>
          )}
          <p>
            Tap its tiles in order, row by row, or drag them into place. To exchange two, tap both.
          </p>
          <label class="labelled wide">
            <span>Or paste or type it, with = for a wall</span>
            <textarea
              rows={3}
              spellcheck={false}
              autocapitalize="off"
              placeholder={'4 1 3\n7 2 5\n_ 8 6'}
              value={text}
              onInput={(event) => {
                setText(event.currentTarget.value);
                setTypedOver(start);
                if (event.inputType === 'insertFromPaste') read(event.currentTarget.value);
              }}
            />
          </label>
          <div class="row">
            <button type="button" onClick={() => read(text, () => scrollTo(0, 0))}>
              Read text
            </button>
            <button
              type="button"
              onClick={() => entry.fill(gridOf(scramble(start.rows, start.columns, freshSeed())))}
            >
              Random
            </button>
          </div>
        </section>
        <GoalCard entry={entry} isQuiet={Boolean(fault)} />
      </div>
    </>
  );
}
