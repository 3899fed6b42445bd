/** A solution as pushes. A finger moves a whole run of tiles in one line at once. */

/** A run of slides that all go one way, from index `from` up to but not including `to`. */
export interface Push {
  from: number;
  to: number;
  move: string;
}

export function pushesOf(moves: string): Push[] {
  return [...moves.matchAll(/(.)\1*/g)].map(({ 0: run, index }) => ({
    from: index,
    to: index + run.length,
    move: run.charAt(0),
  }));
}

/** The pushes that are left once `place` slides have been made, which may be in mid-run. */
export function pushesAfter(pushes: Push[], place: number): Push[] {
  return pushes
    .filter(({ to }) => to > place)
    .map((push) => ({ ...push, from: Math.max(push.from, place) }));
}
