/** Finds the kind of solution that was asked for, and says what is known of it. */
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { isSmall } from '../engine/boards';
import {
  type Answer,
  type Mode,
  type Progress,
  type Puzzle,
  replayPuzzle,
} from '../engine/library';
import { plainBoards } from '../engine/puzzles';
import { count, roughTime } from '../engine/words';
import { type Link, type Question, writeQuestion } from '../links';
import { Choice } from '../ui/controls';
import { Fault } from '../ui/Fault';
import { Share } from '../ui/Share';
import { type Outcome, useSearch } from '../ui/useSearch';
import type { Entry } from './entry';
import { Solution } from './Solution';

const MODES: Record<Mode, string> = {
  shortest: 'Shortest',
  auto: 'Near-shortest',
  human: 'Human method',
};

interface Props {
  entry: Entry;
  question: Question;
  onPlay: (link: Link) => void;
}

/** A plain board needs only the module that the page has already. Without a mode it rests. */
function useSolution(puzzle: Puzzle, mode: Mode | false): Outcome<Answer> {
  const plain = plainBoards(puzzle);
  return useSearch(
    plain ? 'solve' : 'solvePuzzle',
    mode && (plain ? [plain.board, plain.goal, mode] : [puzzle.start, puzzle.goal, mode]),
  );
}

export function Solving({ entry, question, onPlay }: Props): JSX.Element {
  const { puzzle, moves: shared } = question;
  const plain = plainBoards(puzzle);
  const lacksMethod = question.mode === 'human' && !puzzle.plain_goal;
  const mode = lacksMethod ? 'auto' : question.mode;
  const [cancelled, setCancelled] = useState<Question>();
  const isOn = cancelled !== question;
  // A proof on a large board may never end, so a quick solution comes first.
  const first = useSolution(puzzle, mode === 'human' ? mode : 'auto');
  const needsProof = mode === 'shortest' && first.result?.shortest === false;
  const proof = useSolution(puzzle, isOn && needsProof && mode);
  const answer = proof.result ?? first.result;
  const error = proof.error ?? first.error;
  const isBusy = !error && (answer ? isOn && needsProof && !proof.result : true);

  const moves = shared ?? answer?.moves;
  const solves = useMemo(
    () => moves !== undefined && replayPuzzle(puzzle.start, puzzle.goal, moves).is_solved,
    [moves],
  );
  const link = writeQuestion(
    mode === 'human' && shared === undefined ? question : { puzzle, moves },
  );
  return (
    <Solution
      puzzle={puzzle}
      solves={solves}
      moves={moves}
      steps={(shared === undefined && answer?.steps) || []}
    >
      <section class="card" aria-label="Answer">
        <Choice
          label="Kind of solution"
          options={MODES}
          value={shared === undefined ? question.mode : undefined}
          onChange={(mode) => entry.ask({ puzzle, mode })}
        />
        <div role="status">
          {lacksMethod && (
            <p class="no-method">
              The human method does not apply to walls, identical tiles or a goal with ?. This is
              the solver’s own way.
            </p>
          )}
          <h2>
            {moves === undefined
              ? error
                ? 'No solution was found'
                : 'Searching…'
              : count(moves.length, 'slide')}
          </h2>
          {moves !== undefined && (
            <p>{standing(moves.length, solves, shared !== undefined, answer)}</p>
          )}
        </div>
        {error && <Fault lead="The solver failed." message={error} />}
        {isBusy && (moves === undefined || needsProof) && (
          <div class="row busy">
            <p class="faint grow">
              {doing(
                answer ? proof.progress : first.progress,
                Boolean(answer),
                Boolean(puzzle.plain_goal) && isSmall(puzzle.board),
              )}
            </p>
            <button
              type="button"
              onClick={() => (answer ? setCancelled(question) : (entry.question.value = undefined))}
            >
              Cancel
            </button>
          </div>
        )}
        <div class="row">
          <button type="button" onClick={() => (entry.question.value = undefined)}>
            Edit board
          </button>
          {needsProof && !isOn && (
            <button type="button" onClick={() => setCancelled(undefined)}>
              Look for a proof
            </button>
          )}
          {plain && (
            <button type="button" onClick={() => onPlay(plain)}>
              Play it
            </button>
          )}
          {moves !== undefined && <Share label="Share" link={link} />}
        </div>
      </section>
    </Solution>
  );
}

/** A link's moves are believed no further than they are checked. */
function standing(length: number, solves: boolean, isShared: boolean, answer?: Answer): string {
  const steps = answer?.steps.length;
  const byMethod = steps ? `Row by row, in ${count(steps, 'step')}. ` : '';
  const origin = isShared ? 'From a link. ' : byMethod;
  if (!solves) return `${origin}These slides do not solve the board.`;
  if (length === 0) return 'The board is solved already.';
  if (!answer) return origin;
  if (answer.lower_bound === length) return `${origin}Proven shortest.`;
  if (answer.shortest) return `${origin}Shortest possible: ${answer.lower_bound}.`;
  if (steps) return origin;
  return `${origin || 'The best found. '}Not proven shortest: at least ${answer.lower_bound} are needed.`;
}

function doing(progress: Progress | undefined, isProof: boolean, isSmall: boolean): string {
  if (progress?.event === 'building')
    return `Building tables: ${Math.round(100 * progress.done)}%.`;
  if (!progress)
    return isProof
      ? 'Looking for a proof.'
      : isSmall
        ? 'This takes a moment.'
        : 'This takes two seconds.';
  const { lower_bound, seconds_left } = progress;
  const left =
    isProof && seconds_left !== undefined ? ` The proof may take ${roughTime(seconds_left)}.` : '';
  return `At least ${lower_bound} slides are needed.${left}`;
}
