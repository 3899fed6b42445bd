/** A list of games, of which any can be deleted and brought back. */
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { announce } from '../ui/announce';
import { Icon } from '../ui/Icon';

/** How many rows each press of the button at the end adds. */
const PAGE_ROWS = 50;
/** A deletion can shift the page and bring another X under the finger, so a second tap this soon is ignored. */
const DOUBLE_TAP_MILLISECONDS = 500;

export interface Deletions<T> {
  /** The games that were given, and those that were deleted from among them. */
  entries: [string, T][];
  isDeleted: (id: string) => boolean;
  remove: (id: string, game: T) => void;
  undo: (id: string) => void;
}

/** `remove` deletes a game from storage, and returns a function that brings it back. */
export function useDeletions<T>(
  games: Map<string, T>,
  remove: (id: string, game: T) => () => void,
): Deletions<T> {
  const [deleted, setDeleted] = useState(new Map<string, { game: T; restore: () => void }>());
  // A game that has come back is an ordinary one again, and may leave the list in other ways.
  useLayoutEffect(() => {
    const gone = [...deleted].filter(([id]) => !games.has(id));
    if (gone.length < deleted.size) setDeleted(new Map(gone));
  }, [games]);
  const kept = [...deleted].map(([id, { game }]) => [id, game] as const);
  return {
    entries: [...new Map([...kept, ...games])],
    isDeleted: (id) => !games.has(id),
    remove: (id, game) => setDeleted(new Map(deleted).set(id, { game, restore: remove(id, game) })),
    undo: (id) => deleted.get(id)?.restore(),
  };
}

export interface GameRow {
  name: string;
  detail: string;
  action?: ComponentChildren;
}

interface Props<T> {
  entries: [string, T][];
  deletions: Deletions<T>;
  describe: (id: string, game: T) => GameRow;
  /** How many rows show at first. */
  firstRows: number;
}

/** A deleted game keeps its row, which offers Undo. */
export function GameList<T>({ entries, deletions, describe, firstRows }: Props<T>): JSX.Element {
  const [rows, setRows] = useState(firstRows);
  const lastDeletion = useRef(-Infinity);
  const hidden = entries.length - rows;
  return (
    <>
      <ul class="games">
        {entries.slice(0, rows).map(([id, game]) => {
          const { name, detail, action } = describe(id, game);
          const isDeleted = deletions.isDeleted(id);
          function remove({ timeStamp }: MouseEvent): void {
            if (timeStamp - lastDeletion.current < DOUBLE_TAP_MILLISECONDS) return;
            lastDeletion.current = timeStamp;
            deletions.remove(id, game);
            announce(`Deleted ${name}.`);
          }
          return (
            <li key={id} class={isDeleted ? 'deleted' : undefined}>
              <p>
                <span>{name}</span>
                <small>{detail}</small>
              </p>
              {isDeleted ? (
                <UndoButton name={name} onClick={() => deletions.undo(id)} />
              ) : (
                <>
                  {action}
                  <button
                    type="button"
                    class="cross"
                    aria-label={`Delete ${name}`}
                    onClick={remove}
                  >
                    <Icon name="close" />
                  </button>
                </>
              )}
            </li>
          );
        })}
      </ul>
      {hidden > 0 && (
        <button type="button" onClick={() => setRows(rows + PAGE_ROWS)}>
          Show {Math.min(hidden, PAGE_ROWS)} more
        </button>
      )}
    </>
  );
}

function UndoButton({ name, onClick }: { name: string; onClick: () => void }): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    // The X that had the focus is gone.
    if (document.activeElement === document.body) button.current?.focus({ preventScroll: true });
  }, []);
  return (
    <button ref={button} type="button" aria-label={`Undo deleting ${name}`} onClick={onClick}>
      Undo
    </button>
  );
}
