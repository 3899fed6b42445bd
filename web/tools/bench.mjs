/**
 * `bench [FILE] [COUNT]`: a shortest 4×4 solution from a cold start, in the page beside the command.
 *
 * Each board gets a new process with an empty cache, and a new browser context. Memory is read from
 * /proc, so this needs Linux.
 */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { chromium } from '@playwright/test';
import { launchOptions } from './chromium.mjs';
import { host } from './host.mjs';
import { fail, output, run, targetFolder } from './run.mjs';

run(['cargo', 'build', '--release', '--locked', '--package=taquin-cli']);
const taquin = join(targetFolder(), 'release', 'taquin');
const [file, count = '40'] = process.argv.slice(2);

/** @returns {string[]} */
function readBoards() {
  if (!file)
    return (
      output([taquin, 'scramble', '--size=4x4', '--seed=6', `--count=${count}`])?.split('\n') ?? []
    );
  const path = resolve(process.env.INIT_CWD ?? '.', file);
  const { stdout } = spawnSync(taquin, ['check', '--format=json', path], { encoding: 'utf8' });
  return stdout
    .trim()
    .split('\n')
    .slice(0, Number(count))
    .map((line) => JSON.parse(line).board.join('/'));
}

/**
 * @param {string} board
 * @returns {{ length: string | undefined, milliseconds: number }}
 */
function native(board) {
  process.env.TAQUIN_CACHE_DIR = mkdtempSync(join(tmpdir(), 'taquin-'));
  const start = performance.now();
  const length = output([taquin, 'solve', '--format=length', board]);
  const milliseconds = performance.now() - start;
  rmSync(process.env.TAQUIN_CACHE_DIR, { recursive: true });
  return { length, milliseconds };
}

/** Runs in the page: notes when Solve is pressed, and when the answer is there. */
function watch() {
  addEventListener('click', () => performance.mark('asked'), true);
  new MutationObserver((_, observer) => {
    if (!document.body?.textContent.includes('Proven shortest')) return;
    observer.disconnect();
    const now = performance.now() - (performance.getEntriesByName('asked')[0]?.startTime ?? 0);
    console.info(now);
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

const [site, browser] = [await host(), await chromium.launch(launchOptions)];
const devtools = await browser.newBrowserCDPSession();

/** @returns {Promise<number>} The most that any page's process has of its own, without Chromium's code. */
async function megabytes() {
  const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
  const sizes = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => {
      const status = output(['cat', `/proc/${id}/status`]) ?? '';
      /** @type {(name: string) => number} */
      const field = (name) => Number(new RegExp(`${name}:\\s*(\\d+)`).exec(status)?.[1] ?? 0);
      return ((field('VmHWM') - field('RssFile')) * 1024) / 1e6;
    });
  return Math.max(...sizes);
}

/**
 * @param {string} board
 * @param {boolean} isLink Whether the time includes loading the page.
 * @returns {Promise<{ length: string, milliseconds: number, megabytes: number }>}
 */
async function inPage(board, isLink) {
  const page = await browser.newPage();
  await page.addInitScript(watch);
  const timed = page.waitForEvent('console', { timeout: 0 });
  // Chromium is still busy with the new context.
  await page.waitForTimeout(500);
  await page.goto(`${site.address}${isLink ? `?board=${board}` : ''}#solve`);
  if (!isLink) {
    await page.getByLabel('Or paste or type it').fill(board);
    await page.waitForTimeout(300);
    await page.getByRole('button', { name: 'Solve' }).click();
  }
  const milliseconds = Number((await timed).text());
  const length = String(await page.locator('.pushes li').count());
  const result = { length, milliseconds, megabytes: await megabytes() };
  await page.close();
  return result;
}

const [totals, boards] = [{ command: 0, pressed: 0, linked: 0, megabytes: 0 }, readBoards()];
for (const board of boards) {
  const [command, pressed, linked] = [
    native(board),
    await inPage(board, false),
    await inPage(board, true),
  ];
  if (pressed.length !== command.length || linked.length !== command.length)
    fail(`The lengths of ${board} differ.`);
  totals.command += command.milliseconds;
  totals.pressed += pressed.milliseconds;
  totals.linked += linked.milliseconds;
  totals.megabytes = Math.max(totals.megabytes, pressed.megabytes, linked.megabytes);
}
await browser.close();
site.close();

/** @type {(total: number) => string} */
const figures = (total) =>
  `${(total / boards.length).toFixed(0)} ms, ${(total / totals.command).toFixed(1)}x`;
console.log(`Means of ${boards.length} boards, with the same lengths everywhere.
the command, from its start      ${figures(totals.command)}
the page, from pressing Solve    ${figures(totals.pressed)}
the page, from opening a link    ${figures(totals.linked)}
the most memory of a page        ${totals.megabytes.toFixed(0)} MB`);
