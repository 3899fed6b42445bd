import type { Page } from '@playwright/test';
import {
  answer,
  button,
  cell,
  expect,
  expectBoard,
  FIVE,
  HARDEST,
  loose,
  open,
  pushAll,
  pushes,
  SIX,
  solved,
  test,
  TYPICAL,
} from './page';

async function enter(page: Page, text: string) {
  await open(page, '#solve');
  await page.getByLabel('Or paste or type it').fill(text);
  await button(page, 'Solve').click();
}

test('a board is tapped and dragged in, solved and played back', async ({ page }) => {
  await open(page, '#solve');
  await page.getByLabel('Rows').selectOption('2');
  await page.getByLabel('Columns').selectOption('3');
  for (const tile of [1, 'Gap', 2]) await loose(page, tile).click();
  await button(page, 'Solve').click();
  await expect(page.getByRole('alert')).toContainText('needs 3 cells');
  await loose(page, 4).dragTo(cell(page, 5));
  await loose(page, 3).press('Enter');
  await loose(page, 5).click();
  await cell(page, 0).dragTo(cell(page, 1));
  await cell(page, 3).click();
  await cell(page, 5).click();
  await button(page, 'Solve').click();
  await expect(answer(page)).toContainText('3 slidesProven shortest.');
  expect(await pushes(page)).toEqual([1, 2, 3]);

  await button(page, 'Step forward').click();
  await expectBoard(page, '1,0,2/4,5,3');
  await expect(page.locator('.pushes [aria-current]')).toHaveText('2');
  await page.getByRole('slider').fill('2');
  await expectBoard(page, '1,2,0/4,5,3');
  await button(page, 'To the start').click();
  await page.getByLabel('Speed').selectOption('8');
  await button(page, 'Play').click();
  await expectBoard(page, solved(2, 3));
  await page.getByLabel('Speed').selectOption('1');
  await page.clock.install();
  await button(page, 'Play').click();
  await button(page, 'Pause').click();
  const paused = await page.getByRole('slider').inputValue();
  await page.clock.runFor(5_000);
  await expect(page.getByRole('slider')).toHaveValue(paused);
});

for (const [text, length] of [
  ['[[4, 1, 3], [7, 2, 5], [0, 8, 6]]', 6],
  ['4\t1\t3\r\n7\t2\t5\r\n_\t8\t6\r\n', 6],
  ['8 6 7 2 5 4 3 0 1', 31],
  [TYPICAL, 52],
] as const) {
  test(`${JSON.stringify(text)} takes ${length} slides`, async ({ page }) => {
    await enter(page, text);
    await expect(answer(page)).toContainText(`${length} slidesProven shortest.`);
  });
}

test('a goal is chosen by name or typed out', async ({ page }) => {
  await open(page, '#solve');
  await page.getByRole('combobox', { name: 'Goal' }).selectOption('Snail');
  await page.getByLabel('Or paste or type it').fill('2 8 3/1 6 4/7 0 5');
  await button(page, 'Solve').click();
  await expect(answer(page)).toContainText('5 slides');
  await button(page, 'Edit board').click();
  await page.getByRole('combobox', { name: 'Goal' }).selectOption('Another…');
  await page.getByLabel('The solved board').fill('1 2/3 0');
  await expect(page.getByRole('alert')).toContainText('the goal is 2x2, but the board is 3x3');
  await page.getByLabel('The solved board').fill('2 8 3/1 0 4/7 6 5');
  await button(page, 'Solve').click();
  await expect(answer(page)).toContainText('1 slideProven');
});

test('a 5×5 gets each kind of solution, and its proof can be cancelled', async ({ page }) => {
  await enter(page, FIVE);
  await expect(answer(page)).toContainText('Not proven shortest');
  const near = await pushes(page);
  expect(pushAll(FIVE, near)).toBe(solved(5, 5));
  await page.getByRole('radio', { name: 'Shortest', exact: true }).check();
  await expect(answer(page)).toContainText(/At least \d+ slides|Building tables/);
  await button(page, 'Cancel').click();
  await expect(answer(page)).toContainText(`${near.length} slidesThe best found`);
  await page.getByRole('radio', { name: 'Human method' }).check();
  await expect(page.locator('.pushes p').first()).toContainText('Bring 1 home');
  const human = await pushes(page);
  expect(pushAll(FIVE, human)).toBe(solved(5, 5));
  expect(human.length).toBeGreaterThan(near.length);
});

test('cancelling ends the worker, and the next search works', async ({ page }) => {
  const started = page.waitForEvent('worker');
  await enter(page, HARDEST);
  const ended = (await started).waitForEvent('close');
  await button(page, 'Cancel').click();
  await ended;
  await page.getByLabel('Or paste or type it').fill(TYPICAL);
  await button(page, 'Solve').click();
  await expect(answer(page)).toContainText('52 slides');
});

test('an impossible board is explained and mended', async ({ page }) => {
  await enter(page, '1 2 3/4 8 6/7 5 0');
  await expect(page.getByText('lift out 5 and 8 and swap them')).toBeVisible();
  await expect(page.getByText('5 pairs of tiles are out of order')).toBeHidden();
  await page.getByText('Show the count').click();
  await expect(page.getByText('5 pairs of tiles are out of order')).toBeVisible();
  await expect(page.locator('.pairs path')).toHaveCount(5);
  await button(page, 8).click();
  await expect(page.locator('.pairs path')).toHaveCount(3);
  await expect(page.getByText('8 stands before 6, 7, 5')).toBeVisible();
  await button(page, 'Swap 5 and 8').click();
  await expect(answer(page)).toContainText('solved already');
});

for (const [text, cause] of [
  ['1 2 3/4 5 5/7 8 0', 'line 1, column 11: tile 5 appears twice and 6 is missing'],
  ['1 2 3/4 5/6 7 0', 'row 2 has 2 cells'],
  ['1 2 <img/src=x>', '<img'],
  ['1 0 2/', 'the page shows 2×2 to 10×10'],
]) {
  test(`${text} is refused with its cause`, async ({ page }) => {
    await enter(page, text);
    await expect(page.getByRole('alert')).toContainText(cause);
    await expect(page.locator('main img')).toHaveCount(0);
  });
}

test('a flat list is offered its shapes as buttons', async ({ page }) => {
  await enter(page, '0 1 2 4 5 3');
  await expect(button(page, '3×2')).toBeVisible();
  await button(page, '2×3').click();
  await expect(answer(page)).toContainText('3 slides');
});

test('a link whose moves name the way the gap goes says how to mend them', async ({ page }) => {
  await open(page, '?board=0,1,2/4,5,3&moves=RRD');
  await page.getByText('What is wrong').click();
  await expect(page.getByText('exchange U with D, and L with R')).toBeVisible();
});

test('a solution survives a reload, and goes to the game', async ({ page }) => {
  await open(page, `${SIX}&mode=human#solve`);
  await page.reload();
  await expect(answer(page)).toContainText('Row by row');
  await button(page, 'Play it').click();
  await expect(button(page, 'Hint')).toBeVisible();
  await expectBoard(page, '4,1,3/7,2,5/0,8,6');
});

test('a reload keeps a half-entered board and the place in a solution, and Back leads to the editor', async ({
  page,
}) => {
  await open(page, '#solve');
  await loose(page, 7).click();
  await page.reload();
  await expect(cell(page, 0)).toHaveText('7');
  await page.getByLabel('Rows').selectOption('3');
  await page.getByLabel('Or paste or type it').fill(TYPICAL);
  await button(page, 'Solve').click();
  await page.getByRole('slider').fill('9');
  await page.reload();
  await expect(page.getByRole('slider')).toHaveValue('9');
  await page.goBack();
  await expect(cell(page, 0)).toHaveText('15');
  await page.goForward();
  await expect(answer(page)).toContainText('52 slides');
});
