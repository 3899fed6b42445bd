/** What one tab remembers across a reload. It is a convenience, so any failure is passed over. */

export function recall(name: string): unknown {
  try {
    return JSON.parse(sessionStorage.getItem(`taquin.${name}`) ?? 'null');
  } catch {
    return null;
  }
}

export function remember(name: string, value: unknown): void {
  try {
    sessionStorage.setItem(`taquin.${name}`, JSON.stringify(value));
  } catch {
    // The next reload starts afresh.
  }
}
