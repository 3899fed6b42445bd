/** Following a solution on a toy. */
import type { Page } from '@playwright/test';
import { button, cell, expect, expectBoard, open, SIX, solved, test, TOY_PHONE } from './page';

test.use(TOY_PHONE);

const nextPushes = (page: Page) =>
  page.getByRole('listitem').evaluateAll((items) => items.map((item) => item.ariaLabel));
const expectNext = (page: Page, push: string) =>
  expect(page.getByRole('listitem').first()).toHaveAccessibleName(push);

test('a tap anywhere makes a whole push, and a reload keeps the place', async ({ page }) => {
  await open(page, `#solve${SIX}`);
  await button(page, 'Follow on a toy').tap();
  await expectNext(page, '4 down, 2 tiles');
  expect(await nextPushes(page)).toEqual(['4 down, 2 tiles', '1 left', '2 up', '5 left']);
  await page.touchscreen.tap(60, 200);
  await expectBoard(page, '0,1,3/4,2,5/7,8,6');
  await page.touchscreen.tap(300, 560);
  await page.reload();
  await expectNext(page, '2 up');
  await button(page, 'Back').tap();
  await button(page, 'Back').tap();
  await expectBoard(page, '4,1,3/7,2,5/0,8,6');
  for (let push = 0; push < 5; push++) await page.touchscreen.tap(200, 300);
  await expect(page.getByRole('heading', { name: 'Solved' })).toBeInViewport();
  await expectBoard(page, solved(3, 3));
});

test('the screen stays awake while following, and only then', async ({ page }) => {
  await page.addInitScript(() => {
    let held = 0;
    const change = (by: number) => (document.documentElement.dataset.locks = String((held += by)));
    const request = async () => (change(1), { release: async () => change(-1) });
    Object.defineProperty(navigator, 'wakeLock', { value: { request } });
  });
  await open(page, `#follow${SIX}`);
  await expect(page.locator('html')).toHaveAttribute('data-locks', '1');
  await button(page, 'Close').tap();
  await expect(page.locator('html')).toHaveAttribute('data-locks', '0');
});

test('after a slip, the board is corrected and the pushes go on from there', async ({ page }) => {
  async function slip(from: number, to: number) {
    await button(page, 'I slipped').tap();
    await cell(page, from).tap();
    await cell(page, to).tap();
    await button(page, 'Go on from here').tap();
  }
  await open(page, `#follow${SIX}`);
  await expectNext(page, '4 down, 2 tiles');
  await slip(0, 1);
  await expect(page.getByRole('alert')).toContainText('No slides lead to this board');
  await button(page, 'Cancel').tap();

  // Half of the first push is on the solution's way.
  const address = page.url();
  await slip(3, 6);
  await expectNext(page, '4 down');
  expect(page.url()).toBe(address);

  await slip(4, 3);
  await expectBoard(page, '4,1,3/2,0,5/7,8,6');
  await expectNext(page, '2 right');
});
