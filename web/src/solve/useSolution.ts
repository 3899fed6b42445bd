/** The solution that a question is answered with: the one that was kept, or else a new one. */
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import {
  type Answer,
  type Mode,
  type Progress,
  type Puzzle,
  replayPuzzle,
  type Step,
} from '../engine/library';
import { plainBoards } from '../engine/puzzles';
import { type Question, questionQuery } from '../links';
import { keepSolution, type KeptSolution, keptSolution } from '../storage/solutions';
import { recall } from '../storage/tab';
import { type Outcome, useSearch } from '../ui/useSearch';

export interface Solution {
  /** Nothing while the search runs. */
  moves?: string;
  /** Whether the moves reach the goal. A link's may not. */
  solves: boolean;
  steps: Step[];
  /** How many of the slides have been made. */
  place: number;
  setPlace: (place: number) => void;
  /** No solution has fewer slides, as far as a search has shown. */
  bound?: number;
  /** Whether a solution of just that length is known. */
  isBoundExact: boolean;
  /** A shorter solution that waits for the user to ask for it. */
  shorter?: { length: number; take: () => void };
  error?: string;
  progress?: Progress;
  /** Only where a proof was asked for and is still lacking. */
  proof?: { isOn: boolean; turn: (isOn: boolean) => void };
}

/** A plain board needs only the module that the page has already. Without a mode it rests. */
function useAnswer(puzzle: Puzzle, mode: Mode | false): Outcome<Answer> {
  const plain = plainBoards(puzzle);
  return useSearch(
    plain ? 'solve' : 'solvePuzzle',
    mode && (plain ? [plain.board, plain.goal, mode] : [puzzle.start, puzzle.goal, mode]),
  );
}

function isSolvedBy({ start, goal }: Puzzle, moves: string | undefined): boolean {
  try {
    return moves !== undefined && replayPuzzle(start, goal, moves).is_solved;
  } catch {
    return false;
  }
}

/** Stored slides are believed no further than they are checked. */
function useSolvingRecord(puzzle: Puzzle, id: string): KeptSolution | undefined {
  const kept = keptSolution(id);
  const isSound = useMemo(
    () => isSolvedBy(puzzle, kept?.moves) && isSolvedBy(puzzle, kept?.shorter ?? kept?.moves),
    [id, kept?.moves, kept?.shorter],
  );
  return isSound ? kept : undefined;
}

/** Earlier versions kept one place, in session storage. */
function placeInTab({ board }: Puzzle, moves: string): number {
  const stored = recall('place') as unknown[] | null;
  return stored?.[0] === board.cells.join() + moves && typeof stored[1] === 'number'
    ? stored[1]
    : 0;
}

/** `mayProve` is false where a long search would only drain the battery. */
export function useSolution(question: Question, mayProve: boolean): Solution {
  const { puzzle, moves: shared, mode } = question;
  const query = questionQuery(question);
  const isMethod = mode === 'human' && shared === undefined && Boolean(puzzle.plain_goal);
  // Both kinds of search share one solution, so a proof goes on from the near-shortest one.
  const searchId = questionQuery({ puzzle });
  const id = questionQuery({ puzzle, moves: shared, mode: isMethod ? 'human' : undefined });
  const found = useSolvingRecord(puzzle, searchId);
  const isBoundExact = found !== undefined && (found.shorter ?? found.moves).length === found.bound;

  // A proof on a large board may never end, so a quick solution comes first.
  const first = useAnswer(puzzle, isMethod ? 'human' : !found && 'auto');
  const [isCancelled, setCancelled] = useState(false);
  useLayoutEffect(() => setCancelled(false), [mode]);
  const lacksProof = mayProve && mode === 'shortest' && found !== undefined && !isBoundExact;
  const proof = useAnswer(puzzle, lacksProof && !isCancelled && 'shortest');

  useLayoutEffect(() => {
    const { moves, lower_bound: bound = 0 } = first.result ?? {};
    if (isMethod || found || moves === undefined) return;
    keepSolution(searchId, { query, moves, bound, place: placeInTab(puzzle, moves) });
  }, [first.result]);
  useLayoutEffect(() => {
    const { moves, lower_bound: bound = 0 } = proof.result ?? {};
    if (!found || moves === undefined) return;
    const isShorter = moves.length < found.moves.length;
    const change = !isShorter ? {} : found.place === 0 ? { moves } : { shorter: moves };
    keepSolution(searchId, { ...found, bound: Math.max(bound, found.bound), ...change });
  }, [proof.result]);

  const method = isMethod ? first.result : undefined;
  const moves = shared ?? (isMethod ? method?.moves : found?.moves);
  const kept = keptSolution(id);
  const own = kept?.moves === moves ? kept : undefined;
  const shorter = id === searchId ? found?.shorter : undefined;
  const error = proof.error ?? first.error;
  return {
    moves,
    solves: useMemo(() => isSolvedBy(puzzle, moves), [searchId, moves]),
    steps: method?.steps ?? [],
    place: own?.place ?? placeInTab(puzzle, moves ?? ''),
    setPlace(place) {
      if (moves !== undefined) keepSolution(id, { bound: 0, ...own, query, moves, place });
    },
    bound: isMethod ? method?.lower_bound : found?.bound,
    isBoundExact: isMethod ? method?.shortest === true : isBoundExact,
    shorter: shorter
      ? {
          length: shorter.length,
          take: () => keepSolution(id, { query, moves: shorter, bound: shorter.length, place: 0 }),
        }
      : undefined,
    error,
    progress: moves === undefined ? first.progress : proof.progress,
    proof:
      lacksProof && !error && !proof.result
        ? { isOn: !isCancelled, turn: (isOn) => setCancelled(!isOn) }
        : undefined,
  };
}
