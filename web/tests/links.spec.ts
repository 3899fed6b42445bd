import {
  answer,
  boardOf,
  button,
  expect,
  expectBoard,
  open,
  press,
  SIX,
  slides,
  test,
} from './page';

test('a game is shared with its goal and its slides', async ({ page }) => {
  await open(page, '?board=2,8,3/1,6,4/7,0,5&goal=snail');
  await press(page, 'DD');
  await button(page, 'Share my slides').click();
  const link = await page.getByRole('textbox').inputValue();
  expect(new URL(link).hash).toBe('#play?board=2,8,3/1,6,4/7,0,5&goal=snail&moves=DD');
  await open(page, link);
  await expect(slides(page)).toHaveText('2');
  await press(page, 'RUL');
  await expect(page.getByText('Shortest possible: 5')).toBeVisible();
});

test('a solution is shared, and a link is not believed', async ({ page }) => {
  await open(page, `${SIX}#solve`);
  await button(page, 'Share').click();
  const link = new URL(await page.getByRole('textbox').inputValue());
  expect(link.search + link.hash).toBe(`#solve${SIX}&moves=DDLULU`);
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

test('each entry of the history keeps its own board', async ({ page }) => {
  await open(page, `${SIX}&moves=DDLULU#solve`);
  await button(page, 'Play it').click();
  await press(page, 'LL');
  const played = await boardOf(page);
  await button(page, 'Show a solution').click();
  await expect(answer(page)).toContainText('8 slides');
  await page.goBack();
  await expect(slides(page)).toHaveText('2');
  await expectBoard(page, played);
  await page.goBack();
  await expect(answer(page)).toContainText('6 slidesFrom a link');
  await expectBoard(page, '4,1,3/7,2,5/0,8,6');
  expect(new URL(page.url()).hash).toBe(`#solve${SIX}&moves=DDLULU`);
});

test('a link that ends a sentence opens as if it did not, and keeps marks of its own', async ({
  page,
}) => {
  for (const link of [
    '#solve?moves=DDLULU&board=[[4,1,3],[7,2,5],[0,8,6]]',
    `#solve?moves=DDLULU&${SIX.slice(1)}.`,
    `${SIX}&moves=DDLULU#solve.`,
    `#solve${SIX}&moves=DDLULU).`,
  ]) {
    await page.goto('about:blank');
    await open(page, link);
    await expect(answer(page)).toContainText('6 slidesFrom a link');
  }
});

test('the notice of a damaged link is in plain words, and leaves', async ({ page }) => {
  await open(page, '?board=4,1,3/7,2');
  await expect(page.getByText('Part of it is missing or was changed')).toBeVisible();
  await expect(page.getByText('In its board')).toBeHidden();
  await press(page, 'LR');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await page.reload();
  await expect(button(page, 'Hint')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a link with more slides than a host takes in a query opens', async ({ page }) => {
  await open(page, `#play${SIX}&moves=${'LR'.repeat(8_500)}DD`);
  await expectBoard(page, '0,1,3/4,2,5/7,8,6');
  await button(page, 'Share my slides').click();
  const { search, hash } = new URL(await page.getByRole('textbox').inputValue());
  expect([search, hash.length > 17_000]).toEqual(['', true]);
});
