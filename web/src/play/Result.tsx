/** How a finished game compares with the best. */
import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { isSmall } from '../engine/boards';
import type { GameState, Score } from '../engine/library';
import { clock, count } from '../engine/words';
import type { SavedGame } from '../storage/games';
import { showsRates } from '../storage/settings';
import { More } from '../ui/More';
import { useSearch } from '../ui/useSearch';
import { recordingOf, totalsOf } from './attempt';
import { ReplayButton } from './Replay';
import { Review } from './Review';
import { Splits } from './Splits';
import { TimeSplits } from './TimeSplits';

interface Props {
  saved: SavedGame;
  score: Score;
  onNext: () => void;
}

export function Result({ saved, score, onNext }: Props): JSX.Element {
  const { slides, milliseconds } = totalsOf(saved);
  const hints = saved.earlier.hints + score.hints;
  const isRelay = saved.earlier.boards.length > 0;
  // The slides of a link have no times.
  const isTimed = milliseconds > 0 && saved.hasBegun;
  const recording = useMemo(() => recordingOf(saved), [saved]);
  const [showsPace, setShowsPace] = useState(showsRates.value || isRelay);
  const pace = isTimed && recording && (
    <More label="Splits and replay" isOpen={showsPace} onToggle={setShowsPace}>
      <TimeSplits recording={recording} />
      <ReplayButton load={() => Promise.resolve(recording)} />
    </More>
  );
  const help = score.assisted > 0 ? 'From a link' : 'No hints';
  const mode = { standard: '', relay: 'Relay · ', blind: 'Blind · ' }[saved.mode];
  return (
    <section class="card result" aria-label="Result">
      <header>
        <div>
          <p class="eyebrow">
            {mode}
            {hints > 0 ? `With ${count(hints, 'hint')}` : help}
          </p>
          <h2>
            Solved in {count(slides, 'slide')}
            {score.assisted < slides && `, ${clock(milliseconds)}`}
          </h2>
        </div>
        <button type="button" class="primary" onClick={onNext}>
          Next game
        </button>
      </header>
      {isRelay ? pace : <Comparison state={saved.game.state()}>{pace}</Comparison>}
    </section>
  );
}

interface ComparisonProps {
  state: GameState;
  /** Stands between the verdict and the review. */
  children: ComponentChildren;
}

function Comparison({ state: { start, goal, moves }, children }: ComparisonProps): JSX.Element {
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
  const best = Math.min(answer?.moves?.length ?? review?.best_length ?? Infinity, moves.length);
  const isProven = (answer?.lower_bound ?? review?.shortest_length) === best;
  const lost = moves.length - best;
  return (
    <>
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
      {children}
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
    </>
  );
}
