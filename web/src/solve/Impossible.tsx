/** Why a board has no solution, and how to mend it. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { goalName, swapped } from '../engine/boards';
import type { Check } from '../engine/library';
import { count } from '../engine/words';
import { type Link, writeLink } from '../links';
import { badgesOf, Pairs } from '../ui/Pairs';
import { Share } from '../ui/Share';
import { Tray } from '../ui/Tray';
import type { Entry } from './entry';

/** More arcs than this are a tangle. */
const MOST_ARCS = 6;

interface Props {
  entry: Entry;
  question: Link;
  verdict: Check;
}

export function Impossible({ entry, question: { board, goal }, verdict }: Props): JSX.Element {
  const { pairs, swap, other_goals } = verdict;
  const [tile, setTile] = useState(pairs.length > MOST_ARCS ? pairs[0]?.[0] : undefined);
  const shown = pairs.filter(([first]) => tile === undefined || first === tile);
  return (
    <>
      <section class="stage" aria-label="Your board">
        <Tray
          label="Board"
          board={board}
          goal={goal}
          lit={swap}
          badges={badgesOf(pairs)}
          onChoose={setTile}
        >
          <Pairs board={board} pairs={shown} />
        </Tray>
        <p class="faint" role="status">
          {tile === undefined
            ? pairs.length > 0 &&
              `Out of order: ${shown.map((pair) => pair.join(' before ')).join(', ')}.`
            : shown.length > 0
              ? `${tile} stands before ${shown.map(([, second]) => second).join(', ')}, and belongs after.`
              : `No later tile belongs before ${tile}.`}
          {pairs.length > 1 &&
            ` The small numbers add up to ${count(pairs.length, 'pair')}: choose a tile to see its own.`}
        </p>
      </section>
      <div class="side">
        <section class="card warning">
          <h2>This board cannot be solved</h2>
          <p>{verdict.reason}</p>
          <p>
            If your puzzle was never taken apart, check the tiles and the goal that you entered.
          </p>
          <div class="row">
            {swap && (
              <button
                type="button"
                class="primary"
                onClick={() => entry.ask({ board: swapped(board, swap), goal })}
              >
                Swap {swap[0]} and {swap[1]}
              </button>
            )}
            {other_goals.map((other) => (
              <button
                key={other.cells.join()}
                type="button"
                onClick={() => entry.ask({ board, goal: other })}
              >
                Solve for “{goalName(other)}”
              </button>
            ))}
            <button type="button" onClick={() => (entry.question.value = undefined)}>
              Edit board
            </button>
            <Share label="Share" link={writeLink({ board, goal }, 'solve')} />
          </div>
        </section>
      </div>
    </>
  );
}
