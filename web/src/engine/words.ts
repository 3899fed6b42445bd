/** Numbers as the page writes them. */

export function count(number: number, noun: string): string {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}

/** `7, 8 and 9` */
export function listed(tiles: number[]): string {
  return new Intl.ListFormat('en-GB').format(tiles.map(String));
}

/** `1:05.3` */
export function clock(milliseconds: number): string {
  const tenths = Math.floor(milliseconds / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

/** A day and a time, such as `31 Dec, 14:05`, with spaces at which a line does not break. */
export function moment(date: number): string {
  const parts = { day: 'numeric', month: 'short', hour: '2-digit', minute: '2-digit' } as const;
  return new Date(date).toLocaleString('en-GB', parts).replaceAll(' ', '\u00a0');
}

export function roughTime(seconds: number): string {
  const units: [string, number][] = [
    ['day', 86_400],
    ['hour', 3_600],
    ['minute', 60],
  ];
  if (seconds > 365 * 86_400) return 'years';
  const [unit, length] = units.find(([, length]) => seconds >= 2 * length) ?? ['second', 1];
  return `about ${count(Math.ceil(seconds / length), unit)}`;
}
