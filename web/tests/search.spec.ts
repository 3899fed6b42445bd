import { readFileSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import { initSync, trace } from '../wasm/taquin.js';
import { button, expect, open, PHONE, test } from './page';

const TWO_ROWS = '3,4,1/2,0,5';
const THREE_ROWS = '1,8,3/4,0,5/2,7,6';

function panel(page: Page, index = 0) {
  return page.locator('.panel').nth(index);
}

async function show(page: Page, query: string) {
  await page.goto(`#search?${query}`);
  await expect(page.locator('.plot svg')).toHaveCount(2);
}

async function counts(scope: Locator) {
  return (await scope.locator('dd').allTextContents()).map((text) => Number(text.replace(',', '')));
}

function dots(scope: Locator, kind: string) {
  return scope
    .locator(`.dots.${kind}`)
    .evaluate((path) => (path.getAttribute('d') ?? '').split('M').length - 1);
}

function position(page: Page) {
  return page.getByRole('slider');
}

test('the view is fetched when it is opened, and keeps its place', async ({ page }) => {
  const fetched: string[] = [];
  page.on('request', (request) => request.url().includes('Search') && fetched.push(request.url()));
  await open(page);
  expect(fetched).toEqual([]);
  await page.getByRole('link', { name: 'Search' }).click();
  await button(page, 'Step forward').click({ clickCount: 3 });
  expect(fetched).not.toEqual([]);
  await page.getByRole('link', { name: 'Learn' }).click();
  await page.getByRole('link', { name: 'Search' }).click();
  await expect(position(page)).toHaveValue('3');
  await expect(page).toHaveURL(/#search\?.*step=3$/);
});

test('the last counts are those of the library', async ({ page }) => {
  initSync({ module: readFileSync(new URL('../wasm/taquin_bg.wasm', import.meta.url)) });
  for (const start of [TWO_ROWS, THREE_ROWS, '1,2,3/4,5,0', '8,6,7/2,5,4/3,0,1']) {
    const cells = start.split(/\W/).map(Number);
    const board = { rows: cells.length / 3, columns: 3, cells };
    for (const pair of [
      ['bfs', 'bidirectional'],
      ['iddfs', 'greedy'],
      ['astar', 'idastar'],
    ]) {
      await show(page, `start=${start}&a=${pair[0]}&b=${pair[1]}&step=999999`);
      for (const [index, algorithm] of pair.entries()) {
        const [, length, , ...totals] = trace(board, algorithm, 'manhattan', 1, 30_000).slice(0, 5);
        await expect
          .poll(async () => (await counts(panel(page, index))).slice(0, 2))
          .toEqual(totals);
        await expect(panel(page, index).locator('.outcome')).toContainText(
          length < 0 ? 'Stopped at 30,000 nodes' : `${length} slides`,
        );
      }
    }
  }
});

for (const search of ['bfs', 'bidirectional', 'greedy', 'astar,misplaced', 'astar,manhattan,5'])
  test(`${search} always expands the head of the queue that is shown`, async ({ page }) => {
    await show(page, `start=4,5,0/1,2,3&a=${search}&b=${search}`);
    const { heads, expanded } = await panel(page).evaluate(async (panel) => {
      const first = (kind: string) => panel.querySelector(`.strip.${kind} li`)?.textContent;
      const [heads, expanded] = [[], []] as unknown[][];
      while (!panel.querySelector('.solved') && heads.length < 1000) {
        heads.push(first('frontier'));
        document.querySelector<HTMLElement>('[aria-label="Step forward"]')?.click();
        // The page is updated in a microtask, and need not be painted.
        await Promise.resolve();
        expanded.push(first('current'));
      }
      return { heads, expanded };
    });
    expect(heads.length).toBeGreaterThan(20);
    expect(expanded).toEqual(heads);
  });

test('a depth-first search shows its limit and its path', async ({ page }) => {
  await show(page, 'a=iddfs&step=4');
  await expect(panel(page)).toContainText('Limit: depth ≤ 2');
  expect(await counts(panel(page))).toEqual([4, 9, 2]);
});

test('the table reaches 360 boards, and never the others', async ({ page }) => {
  await show(page, `start=${TWO_ROWS}&show=table&step=14`);
  expect(await counts(panel(page))).toEqual([14, 44, 233]);
  await page.keyboard.press('ArrowRight');
  await expect(panel(page)).toContainText('Look up the start: 15 slides');
  await page.keyboard.press('End');
  await expect.poll(() => counts(panel(page))).toEqual([21, 1, 360]);
  for (const index of [0, 1]) expect(await dots(panel(page, index), 'unreached')).toBe(360);
  await panel(page, 1).locator('.label circle').click({ force: true });
  await expect(page.getByRole('textbox', { name: 'Start' })).toHaveValue('1 2 3/5 4 0');
  await expect(panel(page)).toContainText('Full, without the start');
  await page.getByRole('radio', { name: '2×3 graph' }).click();
  await expect(panel(page)).toContainText('This start cannot reach the goal');
});

test('a start can be typed or shuffled, and any state is a link', async ({ page }) => {
  await show(page, '');
  const start = page.getByRole('textbox', { name: 'Start' });
  await start.fill('1 2/3 0');
  await start.press('Enter');
  await expect(page.getByRole('alert')).toContainText('this board is 2×2');
  await start.fill(THREE_ROWS);
  await start.press('Enter');
  await expect(page.getByRole('radio', { name: '3×3 tree' })).toBeChecked();
  await page.keyboard.press('ArrowRight');
  await panel(page, 1).getByLabel('Heuristic').selectOption('pdb');
  await panel(page, 1).getByLabel('Weight').selectOption('1.5');
  await expect(page).toHaveURL(`#search?start=${THREE_ROWS}&a=bfs&b=astar,pdb,1.5&step=1`);
  const text = await page.locator('.panels').textContent();
  await page.reload();
  await expect(page.locator('.panels')).toHaveText(text ?? '');
  await button(page, 'Shuffle').click();
  await expect(start).not.toHaveValue('1 8 3/4 0 5/2 7 6');
  await expect(position(page)).toHaveValue('0');
});

test('playing runs to the end', async ({ page }) => {
  await show(page, `start=${TWO_ROWS}`);
  await page.getByLabel('Speed').selectOption('1000');
  await button(page, 'Play').click();
  await expect(page.locator('.outcome')).toHaveText(['15 slides, shortest', '15 slides, shortest']);
  await expect(button(page, 'Play')).toBeVisible();
  await expect(page).toHaveURL(/step=220$/);
});

test('a damaged link says which part is at fault', async ({ page }) => {
  for (const [query, words] of [
    ['start=1,1,3/4,5,0', 'In its start'],
    ['a=constructor', 'In its a: “constructor” is not one of bfs'],
    ['b=astar,<b>&step=1', 'In its b: “<b>”'],
    ['step=-1', 'In its step'],
    [`start=${THREE_ROWS}&show=table`, 'drawn for 2×3'],
  ]) {
    await show(page, query);
    await expect(page.getByRole('alert')).toContainText(words);
  }
});

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 1024, height: 768 },
  { width: 390, height: 720 },
  { width: 320, height: 720 },
])
  test.describe(`at ${viewport.width}×${viewport.height}`, () => {
    test.use(viewport.width < 500 ? { ...PHONE, viewport } : { viewport });

    test('nothing scrolls, and the tabs are on one line', async ({ page }) => {
      for (const query of ['step=50', 'show=table', `start=${THREE_ROWS}&b=idastar&step=9999`]) {
        await show(page, query);
        const { scrollWidth, scrollHeight, top } = await page.evaluate(() => ({
          scrollWidth: document.documentElement.scrollWidth,
          scrollHeight: document.documentElement.scrollHeight,
          top: document.querySelector('.top')?.clientHeight,
        }));
        expect({ width: scrollWidth, height: scrollHeight }).toEqual(viewport);
        expect(top).toBeLessThan(60);
      }
    });
  });
