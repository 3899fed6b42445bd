/**
 * `bench [OPTIONS] [FILE] [COUNT]`: a shortest 4×4 solution from a cold start, in the page beside the
 * command, and the time that the page takes to read a 12-megapixel photo.
 *
 * - `--taquin PATH` measures that command, and does not compile one.
 * - `--baseline PATH` and `--baseline-checkout FOLDER` go together. They name another build's command,
 *   and a checkout in which its page is built. The two builds then take turns on each board.
 *
 * Each board gets a new process with an empty cache, and a new browser context. Memory is read from
 * /proc, so this needs Linux.
 */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { timePhoto } from './bench-photo.mjs';
import { launchOptions } from './chromium.mjs';
import { host } from './host.mjs';
import { fail, output, run, targetFolder } from './run.mjs';

/** @typedef {{ command: number, pressed: number, linked: number, megabytes: number }} Totals */
/** @typedef {{ program: string, site: Awaited<ReturnType<typeof host>>, totals: Totals }} Build */

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    taquin: { type: 'string' },
    baseline: { type: 'string' },
    'baseline-checkout': { type: 'string' },
  },
});
const { baseline: baselineCommand, 'baseline-checkout': baselineCheckout } = options;
if (!baselineCommand !== !baselineCheckout) fail('Give both --baseline and --baseline-checkout.');
const [file, count = '40'] = positionals;

/** @type {(path: string) => string} npm runs scripts in `web`, not where the user typed the path. */
const absolute = (path) => resolve(process.env.INIT_CWD ?? '.', path);

if (!options.taquin) run(['cargo', 'build', '--release', '--locked', '--package=taquin-cli']);
const taquin = absolute(options.taquin ?? join(targetFolder(), 'release', 'taquin'));

/** @returns {string[]} */
function readBoards() {
  if (!file)
    return (
      output([taquin, 'scramble', '--size=4x4', '--seed=6', `--count=${count}`])?.split('\n') ?? []
    );
  const path = absolute(file);
  const { stdout } = spawnSync(taquin, ['check', '--format=json', path], { encoding: 'utf8' });
  return stdout
    .trim()
    .split('\n')
    .slice(0, Number(count))
    .map((line) => JSON.parse(line).board.join('/'));
}

/**
 * @param {string} program
 * @param {string} board
 * @returns {{ length: string | undefined, milliseconds: number }}
 */
function native(program, board) {
  process.env.TAQUIN_CACHE_DIR = mkdtempSync(join(tmpdir(), 'taquin-'));
  const start = performance.now();
  const length = output([program, 'solve', '--format=length', board]);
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

/** @type {(program: string, site: Build['site']) => Build} */
const newBuild = (program, site) => ({
  program,
  site,
  totals: { command: 0, pressed: 0, linked: 0, megabytes: 0 },
});

/**
 * @param {string} checkout
 * @returns {ReturnType<typeof host>} The page of that checkout, from its own host.
 */
async function hostOf(checkout) {
  /** @type {unknown} */
  const module = await import(pathToFileURL(join(checkout, 'web/tools/host.mjs')).href);
  return /** @type {{ host: typeof host }} */ (module).host();
}

const ours = newBuild(taquin, await host());
const baseline =
  baselineCommand && baselineCheckout
    ? newBuild(absolute(baselineCommand), await hostOf(absolute(baselineCheckout)))
    : undefined;
const browser = await chromium.launch(launchOptions);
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
 * @param {Build['site']} site
 * @param {string} board
 * @param {boolean} isLink Whether the time includes loading the page.
 * @returns {Promise<{ length: string, milliseconds: number, megabytes: number }>}
 */
async function inPage(site, board, isLink) {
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

const [builds, boards] = [baseline ? [ours, baseline] : [ours], readBoards()];
for (const board of boards) {
  const lengths = new Set();
  for (const { program, site, totals } of builds) {
    const [command, pressed, linked] = [
      native(program, board),
      await inPage(site, board, false),
      await inPage(site, board, true),
    ];
    lengths.add(command.length).add(pressed.length).add(linked.length);
    totals.command += command.milliseconds;
    totals.pressed += pressed.milliseconds;
    totals.linked += linked.milliseconds;
    totals.megabytes = Math.max(totals.megabytes, pressed.megabytes, linked.megabytes);
  }
  if (lengths.size !== 1) fail(`The lengths of ${board} differ.`);
  // Neither build always goes first.
  builds.reverse();
}
const photoMilliseconds = await timePhoto(browser, ours.site.address);
await browser.close();
for (const { site } of builds) site.close();

/**
 * Our figure, and in brackets the baseline's and ours divided by it.
 * @param {keyof Totals} name
 * @param {(total: number) => string} format
 * @returns {string}
 */
function figure(name, format) {
  const [total, other] = [ours.totals[name], baseline?.totals[name]];
  if (other === undefined) return format(total);
  return `${format(total)} [baseline ${format(other)}, ${(total / other).toFixed(3)}x]`;
}

/** @type {(name: keyof Totals) => string} */
const time = (name) =>
  figure(name, (total) => `${(total / boards.length).toFixed(0)} ms`) +
  `, ${(ours.totals[name] / ours.totals.command).toFixed(1)}x the command`;
console.log(`Means of ${boards.length} boards, with the same lengths everywhere.
the command, from its start      ${time('command')}
the page, from pressing Solve    ${time('pressed')}
the page, from opening a link    ${time('linked')}
the most memory of a page        ${figure('megabytes', (most) => `${most.toFixed(0)} MB`)}
a 12-megapixel photo, to reading ${photoMilliseconds.toFixed(0)} ms`);
