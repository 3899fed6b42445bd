/** The way back from the editor to a solution that is under way. */
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { writeFragment } from '../route';
import { unfinishedSolution } from '../storage/solutions';

export function Resume(): JSX.Element | null {
  const solution = useMemo(unfinishedSolution, []);
  if (!solution) return null;
  return (
    <a class="button" href={writeFragment('solve', solution.query)}>
      Back to your solution, at slide {solution.place} of {solution.moves.length}
    </a>
  );
}
