/** Puzzles with walls, labels, identical tiles and open goals, in the Solve view. */
import type { Page } from '@playwright/test';
import { answer, boardOf, button, cell, expect, expectBoard, open, PHONE, test } from './page';

const goal = (page: Page) => page.getByRole('img', { name: /^Goal/ });

async function tapKeys(page: Page, names: string) {
  const keys = page.getByRole('group', { name: 'Tiles', exact: true });
  for (const name of names.split(' ')) await button(keys, name).tap();
}

async function openEditor(page: Page, rows: number, columns: number) {
  await open(page, '#solve');
  await page.getByLabel('Rows').selectOption(String(rows));
  await page.getByLabel('Columns').selectOption(String(columns));
}

async function enter(page: Page, text: string, goalName?: string) {
  await open(page, '#solve');
  if (goalName) await page.getByRole('combobox', { name: 'Goal' }).selectOption(goalName);
  await page.getByLabel('Or paste or type it').fill(text);
  await button(page, 'Solve').click();
}

async function expectEnd(page: Page, board: RegExp) {
  await expect(answer(page)).toContainText('Proven shortest.');
  await page.getByRole('slider').press('End');
  await expect.poll(() => boardOf(page)).toMatch(board);
}

test.describe('on a phone', () => {
  test.use(PHONE);

  test('walls are tapped in, and the solution keeps to them', async ({ page }) => {
    await openEditor(page, 3, 3);
    await tapKeys(page, '4 1 2 6 Wall 3 7 Gap 5');
    await expect(button(page, 'Solve')).toBeInViewport();
    await button(page, 'Solve').tap();
    await expect(answer(page).getByRole('heading')).toBeInViewport();
    await expect(button(page, 'Play it')).toHaveCount(0);
    await expectEnd(page, /^1,2,3\/4,wall,5\/6,7,0$/);
  });

  test('identical words and an open goal are tapped in, and survive a reload', async ({ page }) => {
    await openEditor(page, 2, 3);
    await page.getByLabel('Kind of tiles').selectOption('Own labels');
    await page.getByLabel('New labels').fill('red <b>');
    await button(page, 'Add').tap();
    await expect(page.getByRole('alert')).toContainText('not a label');
    await page.getByLabel('New labels').fill('red blue');
    await button(page, 'Add').tap();
    await tapKeys(page, 'blue Gap blue red');
    await button(page, 'Solve').tap();
    await expect(page.getByRole('alert')).toContainText('need a goal');
    await expect(page.getByRole('alert')).toBeInViewport();
    await page.getByRole('radio', { name: 'Goal' }).check();
    await tapKeys(page, 'Any red red');
    await button(page, 'Clear').tap();
    await button(page, 'Undo').tap();
    await expect(cell(page, 2)).toHaveText('red');
    await page.reload();
    await button(page, 'Solve').tap();
    await expect(page.locator('.pushes li').first()).toHaveText(/red|blue/);
    await expectEnd(page, /^\w+,red,red\//);
  });
});

for (const [text, goalName, end] of [
  ['A B C/0 D E', 'last', /^A,B,C\/D,E,0$/],
  ['3,3,4126=3705', 'last', /^1,2,3\/4,wall,5\/6,7,0$/],
  ['1 2 3/0 5 4', 'snake', /^1,2,3\/0,5,4$/],
  ['1 3 0/4 5 6', 'own', /^1,0,3\/4,5,6$/],
  ['8 6 7/2 5 4/3 0 1', 'first-row', /^1,2,3\//],
  ['8 6 7/2 5 4/3 0 1', 'fringe', /^1,2,3\/4,.,.\/7/],
  ['Start:\nA A B\nB 0 A\n\nGoal:\nB B A\nA A 0', 'last', /^B,B,A\/A,A,0$/],
  ['1 2 3\n4 5 0\n\n1 2 3\n0 4 5', 'last', /^1,2,3\/0,4,5$/],
] as const) {
  test(`${JSON.stringify(text)} is solved with the goal set to ${goalName}`, async ({ page }) => {
    await enter(page, text, goalName);
    await expect(answer(page).getByRole('heading')).toContainText('slide');
    if (await page.getByRole('slider').isVisible()) await expectEnd(page, end);
    else expect(await boardOf(page)).toMatch(end);
  });
}

test('a link carries walls, words and an open goal, and its slides are checked', async ({
  page,
}) => {
  const query = '?board=red,blue,%3D/0,blue,red&goal=blue,%3F,%3D/blue,%3F,%3F';
  await open(page, '?board=red,blue,=/0,blue,red&goal=blue,?,=/blue,?,?#solve');
  await expect(goal(page)).toHaveAccessibleName('Goal: blue, any, wall; blue, any, any');
  await expect(answer(page)).toContainText('Proven shortest.');
  await button(page, 'Share').click();
  const link = await page.getByRole('textbox').inputValue();
  expect(link).toContain(`#solve${query}&moves=`);
  await open(page, link);
  await expect(answer(page)).toContainText('From a link. Proven shortest.');
  await open(page, `${query}&moves=L#solve`);
  await expect(answer(page)).toContainText('These slides do not solve');
  await open(page, `${query}&moves=LLD#solve`);
  await expect(page.getByRole('alert')).toContainText('a wall is in the way');
});

test('an impossible puzzle gets its reason, and goes back to the editor whole', async ({
  page,
}) => {
  await enter(page, '2 1 3/4 = 5/6 7 0');
  await expect(page.getByText('on a ring')).toBeVisible();
  await expectBoard(page, '2,1,3/4,wall,5/6,7,0');
  await button(page, 'Edit board').click();
  await expect(cell(page, 4)).toHaveAccessibleName(/^Wall/);
});

test('the human method names tiles by label, and says where it does not apply', async ({
  page,
}) => {
  await open(page, '?board=D,A,C/G,B,E/0,H,F&mode=human#solve');
  await expect(page.locator('.pushes p').first()).toContainText('Bring A home');
  await open(page, '?board=4,1,2/6,=,3/7,0,5&mode=human#solve');
  await expect(answer(page)).toContainText('The human method does not apply');
  await expect(answer(page)).toContainText('Proven shortest.');
});

test('long words fit their tiles', async ({ page }) => {
  await open(
    page,
    '?board=WOMBAT,Donaudampfschifffahrt,a,b/c,d,e,f/g,h,i,j/k,l,0,strawberry#solve',
  );
  const spills = await page
    .locator('.face')
    .evaluateAll((faces) =>
      faces.filter((face) => face.scrollWidth > face.clientWidth).map((face) => face.textContent),
    );
  expect(spills).toEqual([]);
});

test('a solver that cannot be fetched says so, and is fetched on another try', async ({ page }) => {
  await page.route('**/full_bg*', (route) => route.abort());
  await enter(page, 'A B C/0 D E');
  await expect(page.getByRole('alert')).toContainText('needs the network once');
  await page.unrouteAll();
  await button(page, 'Edit board').click();
  await button(page, 'Solve').click();
  await expect(answer(page)).toContainText('2 slides');
});
