/**
 * Versioned JSON in local storage.
 *
 * Each game and each record has a key of its own, so that tabs never write over each other's, and damage
 * stays in one entry. An entry that cannot be read, such as a later release's, is never changed or removed.
 */
import { signal } from '@preact/signals';

const PREFIX = 'taquin.';

export type Fields = Partial<Record<string, unknown>>;

/** What went wrong with storage, for a notice. Play goes on regardless. */
export const trouble = signal<'blocked' | 'unreadable' | undefined>(undefined);

/** Entries of one kind. What could not be stored lasts until the page closes. */
export class Store<T> {
  private readonly unsaved = new Map<string, T>();
  private readonly prefix: string;
  /** Saves reading back, at every slide, what this tab wrote at the last. */
  private written?: string;

  /**
   * `decode` gets entries of every version up to `version`, which is the one that is written. It throws or
   * returns nothing for fields that are not sound.
   */
  constructor(
    kind: string,
    private readonly decode: (fields: Fields) => T | undefined,
    private readonly encode: (value: T) => object,
    private readonly version = 1,
  ) {
    this.prefix = `${PREFIX}${kind}.`;
  }

  get(id: string): T | undefined {
    return this.unsaved.get(id) ?? this.read(id).value;
  }

  /** Whether the id is taken, even by an entry that cannot be read. */
  has(id: string): boolean {
    const { value, isFree } = this.read(id);
    return this.unsaved.has(id) || value !== undefined || !isFree;
  }

  /** The value of a parsed entry, if that is sound and of a known version. */
  decoded(entry: unknown): T | undefined {
    const { version } = (entry ?? {}) as Fields;
    try {
      const isKnown = isCount(version) && version >= 1 && version <= this.version;
      return isKnown ? this.decode(entry as Fields) : undefined;
    } catch {
      return undefined;
    }
  }

  all(): Map<string, T> {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    const ids = keys
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => key.slice(this.prefix.length));
    const entries = ids.flatMap((id) => {
      const { value } = this.read(id);
      return value === undefined ? [] : [[id, value] as const];
    });
    return new Map([...entries, ...this.unsaved]);
  }

  /** Returns whether it will outlast the page. */
  set(id: string, value: T): boolean {
    const text = JSON.stringify({ version: this.version, ...this.encode(value) });
    const isOwn = attempt(() => localStorage.getItem(this.prefix + id)) === this.written;
    const isStored =
      ((isOwn && this.written !== undefined) || this.read(id).isFree) &&
      attempt(() => (localStorage.setItem(this.prefix + id, text), true));
    this.written = text;
    if (isStored) this.unsaved.delete(id);
    else this.unsaved.set(id, value);
    return isStored ?? false;
  }

  remove(id: string): void {
    this.unsaved.delete(id);
    if (this.read(id).isFree) attempt(() => localStorage.removeItem(this.prefix + id));
  }

  /** Calls `listener` with the id of each entry that another tab changes. */
  watch(listener: (id: string) => void): void {
    addEventListener('storage', ({ key }) => {
      if (key?.startsWith(this.prefix)) listener(key.slice(this.prefix.length));
    });
  }

  private read(id: string): { value?: T; isFree: boolean } {
    const text = attempt(() => localStorage.getItem(this.prefix + id));
    if (text === null || text === undefined) return { isFree: true };
    try {
      const value = this.decoded(JSON.parse(text));
      if (value !== undefined) return { value, isFree: true };
    } catch {
      // Unreadable too.
    }
    trouble.value = trouble.peek() ?? 'unreadable';
    return { isFree: false };
  }
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    trouble.value = 'blocked';
    return undefined;
  }
}

export function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}
