/** A solution as an animation, with the list of its slides and what can be done with it. */
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { go } from '../address';
import { WAYS } from '../engine/boards';
import { labelledGrid, plainBoards, puzzleGoalName, withStart } from '../engine/puzzles';
import { type Link, OWN_PICTURE, type Question, writeQuestion } from '../links';
import { picture } from '../storage/settings';
import { GridTray } from '../ui/GridTray';
import { isTaken } from '../ui/keys';
import { usePlayback } from '../ui/playback';
import { Share } from '../ui/Share';
import { Caption } from '../ui/steps';
import { Transport } from '../ui/Transport';
import { Tray } from '../ui/Tray';
import { Pushes } from './Pushes';
import { stretchesOf } from './stretches';
import type { Solution } from './useSolution';

/** As many as fit one line on a phone. */
const SLIDES_AHEAD = 5;

interface Props {
  question: Question;
  solution: Solution;
  onEdit: () => void;
  onPlay: (link: Link) => void;
}

export function Animation({ question, solution, onEdit, onPlay }: Props): JSX.Element {
  const { puzzle, mode } = question;
  const { moves, solves, steps, place } = solution;
  const plain = plainBoards(puzzle);
  const address = question.pieces === OWN_PICTURE && plain && picture.value;
  const playback = usePlayback(puzzle.board, moves ?? '', undefined, puzzle.labels, place);
  const { index, next, seek } = playback;
  useLayoutEffect(() => solution.setPlace(index), [index, moves, mode]);
  const stretches = stretchesOf(steps, playback.moves.length);
  const { step, stepStart = 0 } = stretches.find(({ to }) => index < to) ?? {};

  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (isTaken(event)) return;
      if (by) seek(index + by);
      if (event.key === ' ' && !(event.target as Element).closest('button, input')) {
        event.preventDefault();
        playback.toggle();
      }
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  function solveFromHere(): void {
    const rest = withStart(puzzle, labelledGrid(puzzle, playback.board));
    go('solve', { ...question, puzzle: rest, moves: undefined });
  }

  /** Someone who has watched to the end wants to follow from the start. */
  const isUnderWay = index > 0 && index < playback.length;
  function follow(): void {
    if (!isUnderWay) solution.setPlace(0);
    go('follow', question);
  }

  return (
    <>
      <section class="stage animation" aria-label="Animation">
        <Tray
          label="Board"
          board={playback.board}
          goal={puzzle.plain_goal}
          labels={puzzle.labels}
          isFinished={solves && index === playback.length}
          next={next}
          step={step}
          // The words of a solution name tiles by number.
          picture={address ? { address, showsNumbers: true } : undefined}
          milliseconds={playback.milliseconds}
        />
        {moves && (
          <p class="coming">
            {next.tile ? (
              <>
                <strong>
                  Push {playback.names[index]} {WAYS[next.move ?? '']?.arrow}
                </strong>{' '}
                {playback.names.slice(index + 1, index + 1 + SLIDES_AHEAD).join(' ')}
              </>
            ) : (
              <strong>The end</strong>
            )}
          </p>
        )}
        {moves && <Transport playback={playback} />}
        {steps.length > 0 &&
          (step ? <Caption step={step} made={index - stepStart} /> : <p class="caption" />)}
      </section>
      <div class="side">
        <div class="row actions">
          {moves && (
            <button type="button" class="primary" onClick={follow}>
              {isUnderWay ? 'Follow from here' : 'Follow on a toy'}
            </button>
          )}
          <button type="button" onClick={onEdit}>
            Edit board
          </button>
          {index > 0 && !(solves && index === playback.length) && (
            <button type="button" onClick={solveFromHere}>
              Solve from here
            </button>
          )}
          {plain && (
            <button type="button" onClick={() => onPlay(plain)}>
              Play it
            </button>
          )}
          {moves !== undefined && (
            <Share
              label="Share"
              link={writeQuestion(steps.length > 0 ? { puzzle, mode } : { puzzle, moves })}
            />
          )}
        </div>
        {!(plain && puzzleGoalName(puzzle) === 'last') && (
          <section class="card">
            <h2>Goal</h2>
            <div class="small">
              <GridTray label="Goal" grid={puzzle.goal} />
            </div>
          </section>
        )}
        {moves && <Pushes playback={playback} stretches={stretches} />}
      </div>
    </>
  );
}
