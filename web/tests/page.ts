/** What the tests share. Every test fails on a page error, or on a request that leaves the game's folder. */
import { readFileSync } from 'node:fs';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { host } from '../tools/host.mjs';

export { expect };

export const SIX = '?board=4,1,3/7,2,5/0,8,6';
export const SIX_TILES = [7, 4, 1, 2, 5, 6];
export const TYPICAL = '15,14,1,6/9,11,4,12/0,10,7,3/13,8,5,2';
/** 80 slides: many seconds of search. */
export const HARDEST = '0,12,9,13/15,11,10,14/3,7,2,5/4,8,6,1';
export const FIVE = '17,1,20,9,16/2,22,19,14,5/15,21,0,3,24/23,18,13,12,7/10,8,6,4,11';
export const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };
/** The size for which the Solve view promises that nothing needs scrolling. */
export const TOY_PHONE = { ...PHONE, viewport: { width: 390, height: 720 } };

export const test = base.extend<object, { site: Awaited<ReturnType<typeof host>> }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
    async ({}, use) => {
      const site = await host();
      await use(site);
      site.close();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ site }, use) => use(site.address),
  context: async ({ context, site }, use) => {
    const faults: string[] = [];
    context.on('weberror', (error) => faults.push(String(error.error())));
    context.on(
      'console',
      (message) => message.text().includes('Content Security') && faults.push(message.text()),
    );
    context.on('request', (request) => {
      const address = request.url();
      if (
        /^http:\/\/(?!127)|^https/.test(address) ||
        (address.startsWith(new URL(site.address).origin) && !address.startsWith(site.address))
      )
        faults.push(address);
    });
    await use(context);
    expect(faults).toEqual([]);
  },
});

export function button(scope: Page | Locator, name: string | number) {
  return scope.getByRole('button', { name: String(name), exact: true });
}

export const answer = (page: Page) => page.getByRole('region', { name: 'Answer' });
export const cell = (page: Page, number: number) => page.locator('.slot').nth(number);
export const loose = (page: Page, name: string | number) =>
  button(page.getByRole('group', { name: 'Tiles', exact: true }), name);
export const pushes = async (page: Page) =>
  (await page.locator('.pushes li').allTextContents()).map(Number);

export function field(scope: Page | Locator) {
  return scope.locator('.field').first();
}

/** The first board, as `1,2/3,0`, from what a screen reader is told. */
export async function boardOf(scope: Page | Locator) {
  const text = await field(scope).evaluate(
    (node) => node.getAttribute('aria-description') ?? node.ariaLabel?.split(': ')[1] ?? '',
  );
  return text.replaceAll('; ', '/').replaceAll(' ', '').replace('gap', '0');
}

export function expectBoard(scope: Page | Locator, board: string) {
  return expect.poll(() => boardOf(scope)).toBe(board);
}

export function slides(page: Page) {
  return page.locator('dd').first();
}

export async function open(page: Page, address = '') {
  await page.goto(address || './');
  await expect(field(page)).toBeVisible();
}

export function keptFile(name: string) {
  return JSON.parse(readFileSync(new URL(`files/${name}`, import.meta.url), 'utf8'));
}

export const stored = (page: Page) => page.evaluate(() => ({ ...localStorage }));

/** Fills local storage before the page first opens. */
export async function plant(page: Page, entries: Record<string, string>) {
  await page.goto('icon.svg');
  await page.evaluate((entries) => Object.assign(localStorage, entries) && 0, entries);
}

export function openSetup(page: Page) {
  return page.getByRole('button', { name: /size and picture/ }).click();
}

/** Presses the arrow for each letter, without waiting for the tiles. */
export async function press(page: Page, moves: string) {
  for (const letter of moves)
    await page.keyboard.press(`Arrow${{ U: 'Up', D: 'Down', L: 'Left', R: 'Right' }[letter]}`);
}

export async function middle(locator: Locator) {
  const box = await locator.boundingBox();
  if (!box) throw new Error('not shown');
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, side: box.width };
}

/** Plain rules, apart from the library's: pushes tiles that are next to the gap. */
export function pushAll(board: string, tiles: number[]) {
  const rows = board.split('/').map((row) => row.split(',').map(Number));
  const find = (tile: number) =>
    rows.flatMap((row, y) => (row.includes(tile) ? [y, row.indexOf(tile)] : []));
  for (const tile of tiles) {
    const [[y, x], [gapY, gapX]] = [find(tile), find(0)];
    expect(Math.abs(y - gapY) + Math.abs(x - gapX)).toBe(1);
    [rows[y][x], rows[gapY][gapX]] = [0, tile];
  }
  return rows.join('/');
}

export function solved(rows: number, columns: number) {
  const cell = (y: number) => (_: unknown, x: number) => (y * columns + x + 1) % (rows * columns);
  return Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, cell(y))).join('/');
}
