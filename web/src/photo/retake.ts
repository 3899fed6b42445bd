/** A new photo of a toy that is being followed. */
import { plainBoards, puzzleGoalName, writeGrid } from '../engine/puzzles';
import type { Question } from '../links';
import { keptPieces } from '../storage/pieces';
import type { PhotoDraft } from './draft';
import { openFile } from './files';
import { assemble, type Photo } from './images';
import { read } from './recognition';

/** The reader knows numbers and pictures, and no letters or walls. */
export function canRetake({ puzzle, pieces }: Question): boolean {
  return Boolean(plainBoards(puzzle) ?? keptPieces(pieces)?.isPicture);
}

/** Reads a new photo of a toy that is being followed, whose size and goal are known. */
export function retakePhoto(file: Blob, { puzzle, pieces: id, mode }: Question): Promise<void> {
  const pieces = keptPieces(id);
  const size = { rows: puzzle.start.rows, columns: puzzle.start.columns };
  async function draftOf(photo: Photo): Promise<PhotoDraft> {
    const picture = pieces?.isPicture ? await assemble(pieces, puzzle.goal) : undefined;
    const goal = picture ? 'last' : (puzzleGoalName(puzzle) ?? writeGrid(puzzle.goal));
    const kind = picture ? 'picture' : 'numbers';
    return { photo, kind, picture, hints: size, size, goal, following: { mode } };
  }
  return openFile(file, draftOf, read);
}
