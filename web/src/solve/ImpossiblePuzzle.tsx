/** A puzzle that has no solution and is not a plain board: the verdict, and the library's reason. */
import type { JSX } from 'preact';
import type { Puzzle } from '../engine/library';
import { writeQuestion } from '../links';
import { GridTray } from '../ui/GridTray';
import { Share } from '../ui/Share';
import { Tray } from '../ui/Tray';

interface Props {
  onEdit: () => void;
  puzzle: Puzzle;
  reason: string;
}

export function ImpossiblePuzzle({ puzzle, reason, onEdit }: Props): JSX.Element {
  return (
    <>
      <section class="stage start-and-goal" aria-label="Your board">
        <figure>
          <figcaption>Start</figcaption>
          <Tray label="Board" board={puzzle.board} labels={puzzle.labels} />
        </figure>
        <figure>
          <figcaption>Goal</figcaption>
          <GridTray label="Goal" grid={puzzle.goal} />
        </figure>
      </section>
      <div class="side">
        <section class="card warning">
          <h2>This puzzle cannot be solved</h2>
          <p>{reason}</p>
          <div class="row">
            <button type="button" onClick={onEdit}>
              Edit board
            </button>
            <Share label="Share" link={writeQuestion({ puzzle })} />
          </div>
        </section>
      </div>
    </>
  );
}
