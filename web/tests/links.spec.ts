import { button, expect, expectBoard, open, press, SIX, slides, test } from './page';

test('a game is shared with its goal and its slides', async ({ page }) => {
  await open(page, '?board=2,8,3/1,6,4/7,0,5&goal=snail');
  await press(page, 'DD');
  await button(page, 'Share my slides').click();
  const link = await page.getByRole('textbox').inputValue();
  expect(new URL(link).search).toBe('?board=2,8,3/1,6,4/7,0,5&goal=snail&moves=DD');
  await open(page, link);
  await expect(slides(page)).toHaveText('2');
  await press(page, 'RUL');
  await expect(page.getByText('Shortest possible: 5')).toBeVisible();
});

test('a solution is shared, and a link is not believed', async ({ page }) => {
  await open(page, `${SIX}#solve`);
  await button(page, 'Share').click();
  const link = new URL(await page.getByRole('textbox').inputValue());
  expect(link.search + link.hash).toBe(`${SIX}&moves=DDLULU#solve`);
  for (const [moves, verdict] of [
    ['DDLULU', 'From a link. Proven shortest.'],
    ['LRDDLULU', 'From a link. Shortest possible: 6.'],
    ['DDLULD', 'These slides do not solve the board.'],
  ]) {
    await open(page, `${SIX}&moves=${moves}#solve`);
    await expect(page.getByText(verdict)).toBeVisible();
  }
});

test('an impossible board in a link says so', async ({ page }) => {
  await open(page, '?board=2,1,3/4,5,0');
  await expectBoard(page, '2,1,3/4,5,0');
  await expect(page.getByRole('alert')).toContainText('cannot be solved');
  await button(page, 'Show why').click();
  await expect(button(page, 'Swap 1 and 2')).toBeVisible();
});

test('a bad link gets a message, as text, and a game all the same', async ({ page }) => {
  for (const [query, cause] of [
    ['?board=', 'In its board'],
    ['?board=1,1/2,0', 'tile 1 appears twice'],
    ['?board=1,2/3,<img%20src=x>', '<img'],
    ['?board=%ff%00', 'In its board'],
    ['?moves=U', 'It has no board'],
    [`${SIX}&board=1,2/3,0`, 'given twice'],
    [`${SIX}&goal=1,2/3,0`, 'In its goal'],
    [`${SIX}&moves=DDD`, 'move 3 is illegal'],
    [`${SIX}&moves=DDLULUD`, 'after the board is solved'],
    [`${SIX}&moves=D40000000`, 'In its moves'],
    [`${SIX}&mode=best#solve`, 'In its mode'],
  ]) {
    await open(page, query);
    await expect(page.getByRole('alert')).toContainText(cause);
    await expect(page.locator('main img')).toHaveCount(0);
  }
});
