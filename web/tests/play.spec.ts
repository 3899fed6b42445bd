import type { Locator } from '@playwright/test';
import {
  boardOf,
  button,
  expect,
  expectBoard,
  field,
  middle,
  open,
  openSetup,
  PHONE,
  press,
  SIX,
  SIX_TILES,
  slides,
  test,
} from './page';

test('a game by mouse ends with the comparison', async ({ page }) => {
  await open(page, SIX);
  await expect(page.locator('dd').nth(1)).toHaveText('0:00.0');
  await button(page, 3).click();
  await expect(slides(page)).toHaveText('0');
  for (const tile of SIX_TILES) await button(page, tile).click();
  await expect(page.getByRole('heading', { name: /^Solved in 6 slides/ })).toBeVisible();
  await expect(page.getByText('Shortest possible: 6')).toBeVisible();
  await expect(page.getByText('A perfect game.')).toBeVisible();
  await expect(page.locator('dd').nth(1)).not.toHaveText('0:00.0');
});

test('a game by keys, with runs, undo, redo and restart, is spoken', async ({ page }) => {
  await open(page, SIX);
  await page.keyboard.press('Shift+ArrowDown');
  await expectBoard(page, '0,1,3/4,2,5/7,8,6');
  await expect(page.locator('[aria-live]')).toHaveText('4 and 7 down.');
  await page.keyboard.press('z');
  await expectBoard(page, '4,1,3/7,2,5/0,8,6');
  await expect(slides(page)).toHaveText('0');
  await page.keyboard.press('y');
  await expect(slides(page)).toHaveText('2');
  await button(page, 'Restart').click();
  await expect(page.locator('dd').nth(1)).toHaveText('0:00.0');
  await button(page, 4).press('Enter');
  await press(page, 'LULU');
  await expect(page.locator('[aria-live]')).toContainText('6 up. Solved in 6 slides');
});

test('input that is faster than the tiles is never lost', async ({ page }) => {
  await open(page, SIX);
  const [top, bottom] = [await middle(button(page, 4)), await middle(button(page, 8))];
  await page
    .locator('.tile')
    .evaluateAll((tiles) => tiles.forEach((tile) => (tile.style.transitionDuration = '60s')));
  for (let round = 0; round < 10; round++) {
    await page.mouse.click(top.x, top.y);
    await page.mouse.click(top.x, bottom.y);
  }
  await press(page, 'LR'.repeat(20));
  await expect(slides(page)).toHaveText('80');
  await expectBoard(page, '4,1,3/7,2,5/0,8,6');
});

test('a run follows a drag, and goes back if it is let go early', async ({ page }) => {
  await open(page, SIX);
  const { x, y, side } = await middle(button(page, 6));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - side / 5, y, { steps: 3 });
  await expect
    .poll(async () => Math.round(x - side - (await middle(button(page, 8))).x))
    .toBe(Math.round(side / 5));
  await page.waitForTimeout(300);
  await page.mouse.up();
  await expect(slides(page)).toHaveText('0');
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - side, y, { steps: 3 });
  await page.mouse.up();
  await expectBoard(page, '4,1,3/7,2,5/8,6,0');
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a game by taps and swipes', async ({ page, context }) => {
    await open(page, SIX);
    await button(page, 4).tap();
    const { x, y } = await middle(field(page));
    const device = await context.newCDPSession(page);
    // From the middle of the board, whichever tile is there.
    for (const [dx, dy] of [
      [-60, 0],
      [0, -60],
      [-60, 0],
    ]) {
      await device.send('Input.dispatchTouchEvent', {
        type: 'touchStart',
        touchPoints: [{ x, y }],
      });
      await device.send('Input.dispatchTouchEvent', {
        type: 'touchMove',
        touchPoints: [{ x: x + dx, y: y + dy }],
      });
      await device.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    }
    await expectBoard(page, '1,2,3/4,5,0/7,8,6');
    await button(page, 6).tap();
    await expect(page.getByText('Shortest possible: 6')).toBeVisible();
  });
});

test('any rectangle is dealt, and differs from game to game', async ({ page }) => {
  await open(page);
  await page.getByRole('button', { name: /size and picture/ }).click();
  await page.getByLabel('Rows').selectOption('3');
  await page.getByLabel('Columns').selectOption('10');
  await button(page, 'Start 3×10').click();
  await expect(field(page).getByRole('button')).toHaveCount(29);
  const first = await boardOf(page);
  expect(first.split('/')).toHaveLength(3);
  await button(page, 'New game').click();
  await expect.poll(() => boardOf(page)).not.toBe(first);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('the review shows each wasted slide and a better one', async ({ page }) => {
  await open(page, SIX);
  await press(page, 'LRDDLRLULU');
  await expect(page.getByText('Shortest possible: 6. You took 4 more.')).toBeVisible();
  const review = page.getByRole('group', { name: 'Review' });
  await expect(review.getByRole('status')).toHaveText(
    'At slide 1, with 6 to go, you pushed 8 left, which cost two slides. Better: 7 down.',
  );
  await review.locator('circle').nth(1).click();
  await expect(review.getByRole('status')).toContainText(
    'At slide 6, with 3 to go, you pushed 1 right',
  );
  await expectBoard(review, '1,0,3/4,2,5/7,8,6');
  await button(review, 'Next wasted slide').press('Enter');
  await expectBoard(review, '4,1,3/7,2,5/0,8,6');
});

test('a picture is cut into tiles, kept, and shown whole, and another file is refused', async ({
  page,
}) => {
  await open(page, '?board=0,2,3,4/1,5,6,7');
  const buffer = await page.screenshot({ clip: { x: 0, y: 0, width: 400, height: 200 } });
  await openSetup(page);
  const chooser = page.getByLabel('Your own picture');
  await chooser.setInputFiles({
    name: '<b>.png',
    mimeType: 'image/png',
    buffer: Buffer.from('no'),
  });
  await expect(page.getByRole('alert')).toContainText('<b>.png is not a picture');
  await chooser.setInputFiles({ name: 'a.png', mimeType: 'image/png', buffer });
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.reload();
  const styleOf = (part: Locator, pseudo: string) =>
    part.evaluate((node, pseudo) => {
      const { left, top, width, height, backgroundImage, content } = getComputedStyle(node, pseudo);
      return { box: [left, top, width, height].map(parseFloat), backgroundImage, content };
    }, pseudo);
  const jpeg = /^url\("data:image\/jpeg/;
  const { side } = await middle(button(page, 7));
  const cut = await styleOf(button(page, 7).locator('.cut'), '::before');
  expect(cut.backgroundImage).toMatch(jpeg);
  expect(cut.box.map((length) => Math.round(length / side))).toEqual([-2, -1, 4, 2]);
  const shape = await page
    .getByAltText('The finished picture')
    .evaluate((image: HTMLImageElement) => image.naturalWidth / image.naturalHeight);
  expect(shape).toBeCloseTo(2, 2);

  await page.getByRole('radio', { name: 'Human method' }).check();
  await button(page, 'Hint').click();
  const badge = () => styleOf(page.locator('.target').first(), '::before');
  expect(Math.min(...(await badge()).box.slice(0, 2))).toBeGreaterThan(side / 2);
  await openSetup(page);
  await page.getByLabel('Numbers on the picture').uncheck();
  await button(page, 'Close').click();
  await expect(page.getByRole('region', { name: 'Hints' })).not.toContainText(/\d/);
  expect((await badge()).content).toBe('none');

  await press(page, 'ULLL');
  expect((await styleOf(field(page), '::after')).backgroundImage).toMatch(jpeg);
  await button(page, 'Show a solution').click();
  await expect(page.getByRole('region', { name: 'Animation' }).locator('.cut')).toHaveCount(7);
});
