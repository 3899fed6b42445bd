/** The toy and the screen differ: the user corrects the board, or takes a new photo. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { go } from '../address';
import { exchanged } from '../engine/boards';
import { type Grid, type Puzzle, replay, whyImpossible } from '../engine/library';
import { withStart } from '../engine/puzzles';
import type { Question } from '../links';
import { ImageButton } from '../photo/ImageButton';
import { canRetake, retakePhoto } from '../photo/retake';
import type { Solution } from '../solve/useSolution';
import { Fault } from '../ui/Fault';
import { SwapTray } from '../ui/SwapTray';

/** How many slides of a solution lead to these cells, if they are on its way. */
function placeOf({ board, labels }: Puzzle, moves: string, grid: Grid): number | undefined {
  const { tiles } = replay(board, moves);
  let cells = board.cells;
  for (let place = 0; place <= tiles.length; place++) {
    if (cells.every((tile, cell) => labels[tile] === grid.cells[cell])) return place;
    cells = exchanged(cells, cells.indexOf(0), cells.indexOf(tiles[place] ?? 0));
  }
  return undefined;
}

interface Props {
  question: Question;
  solution: Solution;
  /** The cells as they would be without the slip. */
  expected: Grid;
  onDone: () => void;
}

export function Slipped({ question, solution, expected, onDone }: Props): JSX.Element {
  const { puzzle } = question;
  const [grid, setGrid] = useState(expected);
  const [refused, setRefused] = useState<Grid>();

  /** After a push too many or too few the board is still on the solution, which is then kept. */
  function goOn(): void {
    const place = grid === expected ? solution.place : placeOf(puzzle, solution.moves ?? '', grid);
    if (place !== undefined) {
      solution.setPlace(place);
      onDone();
    } else if (whyImpossible(grid, puzzle.goal)) setRefused(grid);
    else go('follow', { ...question, puzzle: withStart(puzzle, grid), moves: undefined });
  }

  return (
    <section class="follow" aria-label="I slipped">
      <header>
        <h2>Make it match your toy</h2>
      </header>
      <div class="board">
        <SwapTray
          label="Your toy"
          grid={grid}
          onSwap={(a, b) => setGrid({ ...grid, cells: exchanged(grid.cells, a, b) })}
        />
      </div>
      <div class="orders">
        {refused === grid ? (
          <Fault lead="No slides lead to this board." message="Compare it with your toy again." />
        ) : (
          <p>Drag a tile to where it is on your toy, or tap two cells to exchange them.</p>
        )}
        {canRetake(question) && (
          <ImageButton camera onImage={(file) => retakePhoto(file, question)}>
            Take a new photo
          </ImageButton>
        )}
      </div>
      <footer class="row actions">
        <button type="button" onClick={onDone}>
          Cancel
        </button>
        <button type="button" class="primary" onClick={goOn}>
          Go on from here
        </button>
      </footer>
    </section>
  );
}
