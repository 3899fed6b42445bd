/** Choosing a goal by name, or typing it out. */
import type { JSX } from 'preact';
import { type Grid, messageOf } from '../engine/library';
import { PUZZLE_GOALS } from '../engine/puzzles';
import { NotLoaded } from '../engine/reading';
import { Fault } from '../ui/Fault';
import { GridTray } from '../ui/GridTray';
import type { Entry } from './entry';

function Preview({ entry, isQuiet }: Props): JSX.Element | null {
  let grid: Grid;
  try {
    grid = entry.goalGrid();
  } catch (error) {
    if (error instanceof NotLoaded) return null;
    return isQuiet ? null : <Fault lead="That is not a goal yet." message={messageOf(error)} />;
  }
  return (
    <div class="small">
      <GridTray label="Goal" grid={grid} />
    </div>
  );
}

interface Props {
  entry: Entry;
  /** Whether a fault is on show elsewhere, so that a second one would only repeat it. */
  isQuiet: boolean;
}

export function GoalCard({ entry, isQuiet }: Props): JSX.Element {
  const goal = entry.goal.value;
  return (
    <section class="card">
      <label class="labelled wide">
        <span>Goal</span>
        <select
          value={goal.name}
          onChange={(event) => entry.chooseGoalName(event.currentTarget.value)}
        >
          {Object.entries({ ...PUZZLE_GOALS, other: 'Another…' }).map(([name, words]) => (
            <option key={name} value={name}>
              {words}
            </option>
          ))}
        </select>
      </label>
      {goal.name === 'other' && (
        <label class="labelled wide">
          <span>The solved board, with ? for any tile</span>
          <textarea
            rows={3}
            spellcheck={false}
            autocapitalize="off"
            value={entry.goalText()}
            onInput={(event) =>
              entry.chooseGoal({ name: 'other', text: event.currentTarget.value })
            }
          />
        </label>
      )}
      <Preview entry={entry} isQuiet={isQuiet} />
    </section>
  );
}
