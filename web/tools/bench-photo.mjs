/** The part of the benchmark that times a 12-megapixel photo, from its being chosen to its reading. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fail } from './run.mjs';
import { photoOf } from './scenes.mjs';

const BOARD = '15,14,1,6/9,11,4,12/0,10,7,3/13,8,5,2';
const RUNS = 5;

/** Runs in the page: notes when a file is chosen, and when its reading has been drawn. */
function watch() {
  addEventListener('change', () => performance.mark('chosen'), true);
  new MutationObserver((_, observer) => {
    if (!document.querySelector('.read-cell, .fault')) return;
    observer.disconnect();
    const chosen = performance.getEntriesByName('chosen')[0]?.startTime ?? 0;
    requestAnimationFrame(() => setTimeout(() => console.info(performance.now() - chosen)));
  }).observe(document, { subtree: true, childList: true });
}

/**
 * Each run has a new browser context, and chooses the file as soon as the screen is there.
 * @param {import('@playwright/test').Browser} browser
 * @param {string} address The page's.
 * @returns {Promise<number>} The mean, in milliseconds.
 */
export async function timePhoto(browser, address) {
  const easel = await browser.newPage();
  const photo = await photoOf(easel, { board: BOARD, width: 4000, degrees: 6, grain: 8 });
  await easel.close();
  const folder = mkdtempSync(join(tmpdir(), 'taquin-'));
  const path = join(folder, photo.name);
  writeFileSync(path, photo.buffer);
  let total = 0;
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage();
    await page.addInitScript(watch);
    const timed = page.waitForEvent('console', { timeout: 0 });
    // Chromium is still busy with the new context.
    await page.waitForTimeout(500);
    await page.goto(`${address}#photo`);
    await page.getByLabel('Choose an image').setInputFiles(path);
    total += Number((await timed).text());
    const read = (await page.locator('.read-cell').allTextContents()).join().replace('gap', '0');
    if (read !== BOARD.replaceAll('/', ',')) fail(`The photo was read as "${read}".`);
    await page.close();
  }
  rmSync(folder, { recursive: true });
  return total / RUNS;
}
