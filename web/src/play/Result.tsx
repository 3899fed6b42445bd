/** How a finished game compares with the best. */
import type { JSX } from 'preact';
import { isSmall } from '../engine/boards';
import type { GameState, Score } from '../engine/library';
import { clock, count } from '../engine/words';
import { useSearch } from '../ui/useSearch';
import { Review } from './Review';
import { Splits } from './Splits';

interface Props {
  state: GameState;
  score: Score;
  onNext: () => void;
}

export function Result({ state: { start, goal, moves }, score, onNext }: Props): JSX.Element {
  // On a small board the review measures every slide, which takes longer than the answer alone.
  const isQuick = isSmall(start);
  const solving = useSearch('solve', isQuick && [start, goal, 'auto']);
  const reviewing = useSearch('review', (!isQuick || !!solving.result) && [start, goal, moves]);
  const [answer, review, error] = [
    solving.result,
    reviewing.result,
    solving.error ?? reviewing.error,
  ];
  const isKnown = Boolean(answer ?? review);
  const best = Math.min(answer?.moves?.length ?? review?.best_length ?? Infinity, score.slides);
  const isProven = (answer?.lower_bound ?? review?.shortest_length) === best;
  const lost = score.slides - best;
  return (
    <section class="card result" aria-label="Result">
      <header>
        <div>
          <p class="eyebrow">
            {score.hints > 0
              ? `With ${count(score.hints, 'hint')}`
              : score.assisted > 0
                ? 'From a link'
                : 'No hints'}
          </p>
          <h2>
            Solved in {count(score.slides, 'slide')}
            {score.assisted < score.slides && `, ${clock(score.milliseconds)}`}
          </h2>
        </div>
        <button type="button" class="primary" onClick={onNext}>
          Next game
        </button>
      </header>
      <p role="status">
        {error && `The solver failed: ${error}.`}
        {!error && !isKnown && 'Looking for the fewest slides…'}
        {isKnown && (
          <>
            <strong>
              {isProven ? 'Shortest possible' : 'Best found'}: {best}
            </strong>
            {!isProven && ', not proven shortest'}.{' '}
            {lost > 0
              ? `You took ${lost} more.`
              : isProven
                ? 'A perfect game.'
                : 'The solver did no better than you.'}
          </>
        )}
      </p>
      {answer && !review && !error && <p class="faint">Judging each slide…</p>}
      {review?.splits && <Splits splits={review.splits} lesson={review.lesson} />}
      {review?.distances && review.wasted && review.better && moves && (
        <Review
          start={start}
          goal={goal}
          moves={moves}
          distances={review.distances}
          wasted={review.wasted}
          better={review.better}
        />
      )}
    </section>
  );
}
