/**
 * Versioned JSON in local storage.
 *
 * Each game and each record has a key of its own, so that tabs never write over each other's, and damage
 * stays in one entry. A damaged entry stays until a sound value is saved under its key. An entry of a later
 * version is never changed or removed.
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

  /** Whether the id has a sound entry, or one of a later version. */
  has(id: string): boolean {
    const { value, isWritable } = this.read(id);
    return this.unsaved.has(id) || value !== undefined || !isWritable;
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
      ((isOwn && this.written !== undefined) || this.read(id).isWritable) &&
      attempt(() => (localStorage.setItem(this.prefix + id, text), true));
    this.written = text;
    if (isStored) this.unsaved.delete(id);
    else this.unsaved.set(id, value);
    return isStored ?? false;
  }

  /** Stores all of them or, if one cannot be stored, leaves every entry as it was. Returns which. */
  setAll(entries: [id: string, value: T][]): boolean {
    const before = entries.map(([id]) => ({
      id,
      text: attempt(() => localStorage.getItem(this.prefix + id)),
      unsaved: this.unsaved.get(id),
    }));
    if (entries.every(([id, value]) => this.set(id, value))) return true;
    // Going backwards never needs more room than there was at the time.
    for (const { id, text, unsaved } of before.reverse()) {
      const key = this.prefix + id;
      if (text === null) attempt(() => localStorage.removeItem(key));
      else if (text !== undefined) attempt(() => localStorage.setItem(key, text));
      if (unsaved === undefined) this.unsaved.delete(id);
      else this.unsaved.set(id, unsaved);
    }
    return false;
  }

  remove(id: string): void {
    this.unsaved.delete(id);
    if (this.read(id).value !== undefined) attempt(() => localStorage.removeItem(this.prefix + id));
  }

  /** Calls `listener` with the id of each entry that another tab changes. */
  watch(listener: (id: string) => void): void {
    addEventListener('storage', ({ key }) => {
      if (key?.startsWith(this.prefix)) listener(key.slice(this.prefix.length));
    });
  }

  private read(id: string): { value?: T; isWritable: boolean } {
    const text = attempt(() => localStorage.getItem(this.prefix + id));
    if (text === null || text === undefined) return { isWritable: true };
    const entry = parsed(text);
    const value = this.decoded(entry);
    if (value === undefined) trouble.value = trouble.peek() ?? 'unreadable';
    return { value, isWritable: !isLaterThan(this.version, entry) };
  }
}

/** Text that is not JSON gives nothing. */
function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whether a later release wrote the entry, in a version above the given one. */
export function isLaterThan(known: number, entry: unknown): boolean {
  const { version } = (entry ?? {}) as Fields;
  return isCount(version) && version > known;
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
