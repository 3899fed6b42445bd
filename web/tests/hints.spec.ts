import type { Page } from '@playwright/test';
import {
  boardOf,
  button,
  expect,
  expectBoard,
  FIVE,
  HARDEST,
  open,
  press,
  SIX,
  solved,
  test,
  TYPICAL,
} from './page';

const advice = (page: Page) => page.getByRole('region', { name: 'Hints' }).getByRole('status');

async function follow(page: Page) {
  const way = (await advice(page).getByRole('heading').innerText()).split(' ')[2];
  await press(page, way[0].toUpperCase());
}

test('hints lead through a 5×5 by the method, and never disturb a finished row', async ({
  page,
}) => {
  await open(page, `?board=${FIVE}`);
  await button(page, 'Hint').click();
  await expect(advice(page)).toContainText(/Human method.*This .*\b1\b/);
  await page.getByText('The plan').click();
  await expect(page.getByText('Bring 1 home.')).toBeVisible();
  await expect(page.locator('.target')).toHaveAttribute('data-cell', '0');
  await page.getByLabel('Hint at every slide').check();
  const goal = solved(5, 5).split('/');
  for (let finished = 0; finished < 5;) {
    await follow(page);
    const rows = [...(await boardOf(page)).split('/'), 'end'];
    const now = rows.findIndex((row, y) => row !== goal[y]);
    expect(now).toBeGreaterThanOrEqual(Math.min(finished, 3));
    finished = now;
  }
  await expect(page.getByText(/Best found: \d+, not proven shortest/)).toBeVisible();
  await expect(page.getByRole('table', { name: 'Where the slides went' })).toContainText(
    /Row 1.*Row 3.*Column 1.*Column 3.*Last three/,
  );
  await expect(page.getByRole('table', { name: /With hints/ })).toBeVisible();
});

test('shortest hints solve a 4×4 in the fewest slides', async ({ page }) => {
  await open(page, `?board=${TYPICAL}`);
  for (let left = 52; left > 0; left--) {
    await page.keyboard.press('h');
    await expect(advice(page)).toContainText(
      left > 1 ? `first of ${left} slides` : 'solves the board',
    );
    await follow(page);
  }
  await expectBoard(page, solved(4, 4));
  await expect(page.getByText('Shortest possible: 52')).toBeVisible();
});

test('the method stands in while a long search runs, and a late answer is dropped', async ({
  page,
}) => {
  await open(page, `?board=${HARDEST}`);
  await page.getByLabel('Hint at every slide').check();
  for (const move of 'LUL') {
    await expect(advice(page)).toContainText('Human method, while the search');
    await press(page, move);
  }
  await page.getByLabel('Hint at every slide').uncheck();
  await button(page, 'New game').click();
  await expect(advice(page)).toBeEmpty();
  await button(page, 'Hint').click();
  await expect(advice(page)).toContainText('Shortest way');
});

test('the method can be chosen on a small board', async ({ page }) => {
  await open(page, SIX);
  await page.getByRole('radio', { name: 'Human method' }).check();
  await page.reload();
  await button(page, 'Hint').click();
  await expect(advice(page)).toContainText(/^Human methodPush 7 down.*This .*\b1\b/);
});

test('the game and its hints work where no worker starts', async ({ page }) => {
  await page.addInitScript('delete window.Worker');
  await open(page, SIX);
  await button(page, 'Hint').click();
  await expect(advice(page)).toContainText('Human method, as the search failed');
  await press(page, 'DDLULU');
  await expect(page.getByText('The solver failed')).toBeVisible();
});
