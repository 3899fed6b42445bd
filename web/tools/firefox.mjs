/**
 * Goes through the main paths of the built page in Firefox, which is `FIREFOX` or else Debian's.
 * Playwright drives only its own build of that browser, so this uses Puppeteer.
 */
import { deepStrictEqual } from 'node:assert/strict';
import { join } from 'node:path';
import { launch } from 'puppeteer-core';
import { host } from './host.mjs';
import { web } from './run.mjs';

const SIX = '?board=4,1,3/7,2,5/0,8,6';
const SCREENSHOT = join(web, '../crates/taquin-cli/tests/files/board.png');

const site = await host();
const executablePath = process.env.FIREFOX ?? '/usr/bin/firefox-esr';
const browser = await launch({ browser: 'firefox', executablePath });
/** @type {string[]} */
const faults = [];

/**
 * Opens an address in a browser context of its own.
 * @param {string} address
 */
async function open(address) {
  const page = await (await browser.createBrowserContext()).newPage();
  page.on('pageerror', (error) => faults.push(String(error)));
  await page.goto(site.address + address);
  return page;
}

/**
 * @param {import('puppeteer-core').Page} page
 * @param {string} text
 */
async function see(page, text) {
  await page.waitForFunction((text) => document.body.innerText.includes(text), {}, text);
  console.log(`Firefox shows "${text}".`);
}

/**
 * @param {import('puppeteer-core').Page} page
 * @param {string} text The element's whole text.
 */
function click(page, text, tag = 'button') {
  return page.locator(`::-p-xpath(//${tag}[normalize-space()="${text}"])`).click();
}

try {
  const game = await open(SIX);
  await game.waitForSelector('.field button');
  for (const tile of [7, 4, 1, 2, 5, 6]) await click(game, String(tile));
  await see(game, 'Shortest possible: 6');

  const solver = await open('?board=15,14,1,6/9,11,4,12/0,10,7,3/13,8,5,2#solve');
  await see(solver, '52 slides');
  await solver.reload();
  await see(solver, '52 slides');

  const photo = await open('#solve');
  await click(photo, 'Photo', 'a');
  await (await photo.waitForSelector('input[type=file]:not([capture])'))?.uploadFile(SCREENSHOT);
  await photo.waitForSelector('.read-cell');
  await click(photo, 'Solve');
  await see(photo, '6 slides');
  await click(photo, 'Follow on a toy');
  await see(photo, 'I slipped');

  await (await open('#learn/tile')).waitForSelector('.field');
  await (await open('#search')).waitForSelector('[aria-label="Step forward"]');
  deepStrictEqual(faults, []);
} finally {
  await browser.close();
  site.close();
}
