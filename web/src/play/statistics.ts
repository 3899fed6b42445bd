/** The counts, rates and averages that speed solvers go by. */

/** An average leaves out this share of the games at each end, rounded up, as speed solvers reckon it. */
const TRIMMED_SHARE = 1 / 20;

/** Multi-tile moves: slides in one direction that follow each other count as one. */
export function countPushes(moves: string): number {
  return moves.match(/U+|D+|L+|R+/g)?.length ?? 0;
}

export function tilesPerSecond(slides: number, milliseconds: number): number | undefined {
  return milliseconds > 0 ? (1000 * slides) / milliseconds : undefined;
}

export function writeRate(rate: number | undefined): string {
  return rate?.toFixed(1) ?? '–';
}

/** The trimmed mean of the last `count` figures, if there are that many and all are known. */
export function average(figures: (number | undefined)[], count: number): number | undefined {
  const latest = figures.slice(-count).filter((figure) => figure !== undefined);
  if (latest.length < count) return undefined;
  const trimmed = Math.ceil(count * TRIMMED_SHARE);
  const middle = latest.sort((a, b) => a - b).slice(trimmed, -trimmed);
  return middle.reduce((sum, figure) => sum + figure) / middle.length;
}
