/** A board that has no solution: the verdict, the remedy, and for those who ask, the count. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { go } from '../address';
import { swapped } from '../engine/boards';
import type { Board, Check } from '../engine/library';
import { goalWords, puzzleOf } from '../engine/puzzles';
import { count } from '../engine/words';
import { type Link, type Question, writeQuestion } from '../links';
import { More } from '../ui/More';
import { badgesOf, type Pair, Pairs } from '../ui/Pairs';
import { Remedy } from '../ui/Remedy';
import { Share } from '../ui/Share';
import { Tray } from '../ui/Tray';

/** More arcs than this are a tangle. */
const MOST_ARCS = 6;

interface Props {
  question: Question;
  boards: Link;
  onEdit: () => void;
  verdict: Check;
}

export function Impossible({
  question,
  boards: { board, goal },
  verdict,
  onEdit,
}: Props): JSX.Element {
  const ask = (board: Board, goal: Board): void =>
    go('solve', { ...question, puzzle: puzzleOf(board, goal), moves: undefined });
  const { pairs, swap, other_goals } = verdict;
  const [isCounting, setCounting] = useState(false);
  const [tile, setTile] = useState(pairs.length > MOST_ARCS ? pairs[0]?.[0] : undefined);
  const shown = pairs.filter(([first]) => tile === undefined || first === tile);
  return (
    <>
      <section class="stage impossible" aria-label="Your board">
        {isCounting ? (
          <Tray label="Board" board={board} badges={badgesOf(pairs)} onChoose={setTile}>
            <Pairs board={board} pairs={shown} />
          </Tray>
        ) : (
          <Tray label="Board" board={board} lit={swap} />
        )}
      </section>
      <div class="side">
        <section class="card warning">
          <Remedy swap={swap} />
          <div class="row">
            {swap && (
              <button type="button" class="primary" onClick={() => ask(swapped(board, swap), goal)}>
                Swap {swap[0]} and {swap[1]}
              </button>
            )}
            <button type="button" onClick={onEdit}>
              Edit board
            </button>
            <Share label="Share" link={writeQuestion({ puzzle: puzzleOf(board, goal) })} />
          </div>
          <More label="Show the count that proves it" onToggle={setCounting}>
            <p class="faint" role="status">
              {describe(shown, tile)}
              {pairs.length > 1 &&
                ` The red numbers add up to ${count(pairs.length, 'pair')}. Tap a tile to see its own.`}
            </p>
            <p>
              {verdict.count} <a href="#learn/parity">Learn to count it yourself</a>.
            </p>
          </More>
        </section>
        <section class="card">
          <h2>Never taken apart?</h2>
          <p>
            Then check the tiles that you entered, and the goal: {goalWords(question.puzzle)}.
            {other_goals.length > 0 &&
              ' If your puzzle is meant to end like this, it can be solved as it is.'}
          </p>
          <div class="other-goals">
            {other_goals.map((other) => (
              <div key={other.cells.join()} class="small">
                <Tray label="Another goal" board={other} />
                <button type="button" onClick={() => ask(board, other)}>
                  Solve for this
                </button>
              </div>
            ))}
          </div>
        </section>
      </div>
    </>
  );
}

/** The pairs that are drawn, which are those of one tile or of all. */
function describe(pairs: Pair[], tile: number | undefined): string {
  if (tile === undefined) {
    const each = pairs.map((pair) => pair.join(' before '));
    return pairs.length > 0 ? `Out of order: ${each.join(', ')}.` : '';
  }
  return pairs.length > 0
    ? `${tile} stands before ${pairs.map(([, second]) => second).join(', ')}, and belongs after.`
    : `No later tile belongs before ${tile}.`;
}
