/** Entering a board on a phone. */
import type { Page } from '@playwright/test';
import {
  answer,
  button,
  cell,
  expect,
  HARDEST,
  loose,
  middle,
  open,
  test,
  TOY_PHONE,
} from './page';

test.use(TOY_PHONE);

const cells = async (page: Page) =>
  (await page.locator('.slot').allTextContents()).join(' ').trim();
const goal = (page: Page) => page.getByRole('combobox', { name: 'Goal' });

async function paste(page: Page, text: string) {
  await page.getByLabel('Or paste or type it').evaluate((field, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text', text);
    field.dispatchEvent(
      new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
    );
  }, text);
}

test('tiles that are newer than pasted text are not dropped for it', async ({ page }) => {
  await open(page, '#solve');
  await paste(page, '4 1 3/7 2 5/0 8 6');
  await page.getByLabel('Rows').selectOption('4');
  await page.getByLabel('Columns').selectOption('4');
  await page.keyboard.type('1 2 3 4 5 6 7 8 9 10 11 12 13');
  await button(page, 'Solve').tap();
  await expect(page.getByRole('alert')).toContainText('needs 3 cells');
  await expect(page.getByRole('alert')).toBeInViewport({ ratio: 1 });
  expect(await cells(page)).toBe('1 2 3 4 5 6 7 8 9 10 11 12 13');
});

test('the goal survives a reload, Random deals for it, and the answer names it', async ({
  page,
}) => {
  await open(page, '#solve');
  await page.getByLabel('Rows').selectOption('2');
  await page.getByLabel('Columns').selectOption('2');
  await goal(page).selectOption('Gap first');
  await page.reload();
  await expect(goal(page)).toHaveValue('first');
  // On 2×2, no board can reach both this goal and the usual one.
  await button(page, 'Random').tap();
  await button(page, 'Solve').tap();
  await expect(answer(page)).toContainText(/\d slides?.*Goal: gap first/);
});

test('a second paste replaces the first, and another goal begins as one that fits', async ({
  page,
}) => {
  await open(page, '#solve');
  await paste(page, '4 1 3/7 2 5/0 8 6');
  await goal(page).selectOption('Another…');
  await expect(page.getByLabel('The solved board')).toHaveValue('1 2 3\n4 5 6\n7 8 0');
  await paste(page, '1 2/0 3');
  await expect.poll(() => cells(page)).toBe('1 2 gap 3');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await button(page, 'Solve').tap();
  await expect(answer(page)).toContainText('1 slide');
});

test('a double tap leaves no hole, and a swipe scrolls without moving a tile', async ({ page }) => {
  await open(page, '#solve');
  for (const tile of [5, 5, 6, 7, 8, 9]) await loose(page, tile).tap();
  expect(await cells(page)).toBe('5 6 7 8 9');
  const [from, to] = [await middle(cell(page, 4)), await middle(cell(page, 0))];
  const devtools = await page.context().newCDPSession(page);
  const touch = (type: 'touchStart' | 'touchMove', y: number) =>
    devtools.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x: from.x, y }] });
  await Promise.all([
    touch('touchStart', from.y),
    touch('touchMove', (from.y + to.y) / 2),
    touch('touchMove', to.y),
  ]);
  await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  expect(await cells(page)).toBe('5 6 7 8 9');
});

test('Cancel, the method’s words and the way to follow need no scrolling', async ({ page }) => {
  await open(page, `#solve?board=${HARDEST}`);
  await expect(button(page, 'Cancel')).toBeInViewport({ ratio: 1 });
  await page.getByRole('radio', { name: 'Human method' }).tap();
  await expect(page.locator('.caption')).toBeInViewport({ ratio: 1 });
  await expect(button(page, 'Follow on a toy')).toBeInViewport({ ratio: 1 });
});
