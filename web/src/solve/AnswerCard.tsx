/** The choice of a kind of solution, and what is known of the one on show. */
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { go } from '../address';
import { isSmall } from '../engine/boards';
import type { Mode, Progress } from '../engine/library';
import { goalWords } from '../engine/puzzles';
import { count, roughTime } from '../engine/words';
import type { Question } from '../links';
import { Choice } from '../ui/controls';
import { Fault } from '../ui/Fault';
import type { Solution } from './useSolution';

const MODES: Record<Mode, string> = {
  shortest: 'Shortest',
  auto: 'Near-shortest',
  human: 'Human method',
};

interface Props {
  question: Question;
  solution: Solution;
  onCancel: () => void;
}

export function AnswerCard({ question, solution, onCancel }: Props): JSX.Element {
  const { puzzle, moves: shared } = question;
  const { moves, error, proof, progress, shorter } = solution;
  const isBusy = moves === undefined ? !error : proof?.isOn;
  const isQuick = Boolean(puzzle.plain_goal) && isSmall(puzzle.board);
  const goal = useMemo(() => goalWords(puzzle), [puzzle]);
  const waiting = error ? 'No solution was found' : 'Searching…';
  return (
    <section class="card answer" aria-label="Answer">
      <Choice
        label="Kind of solution"
        options={MODES}
        value={shared === undefined ? question.mode : undefined}
        onChange={(mode) => go('solve', { ...question, moves: undefined, mode }, 'replace')}
      />
      <div class="row spread">
        <div class="grow">
          <div role="status">
            <h2>{moves === undefined ? waiting : count(moves.length, 'slide')}</h2>
            <p>
              {moves !== undefined && standing(moves.length, shared !== undefined, solution)} Goal:{' '}
              {goal}.
            </p>
            {question.mode === 'human' && !puzzle.plain_goal && (
              <p class="no-method">
                The human method does not apply to walls, identical tiles or a goal with ?. This is
                the solver’s own way.
              </p>
            )}
          </div>
          {isBusy && <p class="faint">{doing(progress, moves !== undefined, isQuick)}</p>}
        </div>
        {isBusy && (
          <button type="button" onClick={() => (proof ? proof.turn(false) : onCancel())}>
            Cancel
          </button>
        )}
        {proof && !proof.isOn && (
          <button type="button" onClick={() => proof.turn(true)}>
            Look for a proof
          </button>
        )}
        {shorter && (
          <button type="button" onClick={shorter.take}>
            Start over in {shorter.length}
          </button>
        )}
      </div>
      {error && <Fault lead="The solver failed." message={error} />}
    </section>
  );
}

/** A link's moves are believed no further than they are checked. */
function standing(length: number, isShared: boolean, solution: Solution): string {
  const { solves, steps, bound, isBoundExact } = solution;
  const byMethod = steps.length > 0 ? `Row by row, in ${count(steps.length, 'step')}. ` : '';
  const origin = isShared ? 'From a link. ' : byMethod;
  if (!solves) return `${origin}These slides do not solve the board.`;
  if (length === 0) return 'The board is solved already.';
  if (bound === undefined) return origin;
  if (bound === length) return `${origin}Proven shortest.`;
  if (isBoundExact) return `${origin}Shortest possible: ${bound}.`;
  if (byMethod) return origin;
  return `${origin || 'The best found. '}Not proven shortest: at least ${bound} are needed.`;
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
