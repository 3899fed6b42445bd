import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { host } from '../tools/host.mjs';
import { photoOf } from '../tools/scenes.mjs';
import { boardOf, button, expect, expectBoard, open, SIX, test } from './page';

test.use({ serviceWorkers: 'allow' });

/** Runs in the page: how many of the files that are kept offline have this in their address. */
async function countKept(part: string) {
  const kept = await Promise.all(
    (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
  );
  return kept.flat().filter(({ url }) => url.includes(part)).length;
}

test('plain boards work offline after one visit', async ({ page, context }) => {
  const site = await host();
  await open(page, site.address);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const board = await boardOf(page);
  site.close();
  await context.setOffline(true);
  await page.reload();
  await expectBoard(page, board);
  await open(page, `${site.address}index.html${SIX}#solve`);
  await expect(page.getByText('Proven shortest.')).toBeVisible();
  await button(page, 'Edit board').click();
  for (const [text, outcome] of [
    ['1 2 3/4 5 5/7 8 0', 'tile 5 appears twice'],
    ['{"board": [[1, 2], [0, 3]]}', 'needs the network once'],
    ['8 6 7 2 5 4 3 0 1', '31 slides'],
  ]) {
    await page.getByLabel('Or paste or type it').fill(text);
    await button(page, 'Solve').click();
    await expect(page.getByText(outcome)).toBeVisible();
  }
  await page.getByRole('link', { name: 'Search' }).click();
  await expect(page.locator('.plot svg')).toHaveCount(2);
});

test('all that a first visit fetches is at most 500 KB compressed', async ({ page }) => {
  const site = await host();
  await open(page, site.address);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  site.close();
  const files = new Set([...site.requested].map((path) => (path === '/' ? '/index.html' : path)));
  const sizes = [...files].map(
    (path) => gzipSync(readFileSync(new URL(`../dist${path}`, import.meta.url))).length,
  );
  expect(sizes.length).toBeGreaterThan(8);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(500_000);
});

test('puzzles with walls need the network once, and then work offline', async ({
  page,
  context,
}) => {
  const site = await host();
  const ring = `${site.address}?board=4,1,2/6,=,3/7,0,5#solve`;
  await open(page, ring);
  await expect(page.getByText('Proven shortest.')).toBeVisible();
  await expect.poll(() => page.evaluate(countKept, '/full')).toBe(3);
  expect(await page.evaluate(countKept, '/vision')).toBe(0);
  site.close();
  await context.setOffline(true);
  await page.reload();
  await expect(page.getByText('Proven shortest.')).toBeVisible();
});

test('the reader of images needs the network once, and then works offline', async ({
  page,
  context,
}) => {
  const site = await host();
  await page.goto(`${site.address}#photo`);
  await expect.poll(() => page.evaluate(countKept, '/vision')).toBe(2);
  site.close();
  await context.setOffline(true);
  await page.reload();
  const photo = await photoOf(page, { board: '4,1,3/7,2,5/0,8,6' });
  await page.getByLabel('Choose an image').setInputFiles(photo);
  await expect(page.getByText('Read as 3×3')).toBeVisible();
});
