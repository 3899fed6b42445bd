import {
  boardOf,
  button,
  expect,
  expectBoard,
  keptFile,
  open,
  plant,
  press,
  SIX,
  slides,
  stored,
  test,
  TYPICAL,
} from './page';

test('a reload keeps the game, its clock, its history and its hints', async ({ page }) => {
  await open(page, SIX);
  await press(page, 'DDL');
  await page.keyboard.press('z');
  await page.keyboard.press('h');
  await expect(page.locator('dd').nth(1)).toHaveText(/0:0[1-9]/);
  await page.reload();
  await expectBoard(page, '0,1,3/4,2,5/7,8,6');
  await expect(page.locator('dd').nth(1)).not.toHaveText(/0:00/);
  await button(page, 'Redo').click();
  await press(page, 'ULU');
  await expect(page.getByText('With 1 hint')).toBeVisible();
});

test('two tabs share a game, and a finish counts once', async ({ page, context }) => {
  await open(page, SIX);
  await press(page, 'DD');
  const second = await context.newPage();
  await open(second);
  await expect(slides(second)).toHaveText('2');
  await press(second, 'LUL');
  await expect(slides(page)).toHaveText('5');
  await press(page, 'U');
  await expect(second.getByRole('table').last()).toContainText('1 game');
  await button(second, 'Undo').click();
  await button(second, 'Redo').click();
  await expect(slides(second)).toHaveText('6');
  await expect(second.getByRole('table').last()).toContainText('Linked or replayed · 1 game');
});

test('a link does not cost the game in progress', async ({ page, context }) => {
  await open(page, SIX);
  await press(page, 'DD');
  const second = await context.newPage();
  await open(second, `?board=${TYPICAL}`);
  await press(second, 'L');
  await page.reload();
  await expectBoard(page, '0,1,3/4,2,5/7,8,6');
  await button(second, 'Resume 3×3 after 2 slides').click();
  await expectBoard(second, '0,1,3/4,2,5/7,8,6');
  await expect(button(second, 'Resume 4×4 after 1 slide')).toBeVisible();
});

test('a dealt game without hints is recorded as such', async ({ page }) => {
  await open(page);
  await page.getByRole('button', { name: /size and picture/ }).click();
  await page.getByLabel('Rows').selectOption('2');
  await page.getByLabel('Columns').selectOption('2');
  await button(page, 'Start 2×2').click();
  // Round and round passes through every board, and the game stops at the goal.
  await press(page, 'ULDR'.repeat(4));
  await expect(page.getByRole('table', { name: /No hints/ })).toBeVisible();
});

test('a solution and pieces of version 1 still open', async ({ page }) => {
  await plant(page, keptFile('solution-1.json'));
  await open(page);
  await page.getByRole('link', { name: 'Solve', exact: true }).click();
  await expect(page.getByRole('slider')).toHaveValue('2');
  await expect(button(page, 'Start over in 6')).toBeVisible();
  await expect(page.locator('.piece')).toHaveCount(8);
});

test('what version 1 stored still opens', async ({ page }) => {
  await plant(page, keptFile('storage-1.json'));
  await open(page);
  await expectBoard(page, '0,1,3/4,2,5/7,8,6');
  await expect(page.locator('dd')).toHaveText(['2', '1:01.5']);
  await expect(page.getByRole('radio', { name: 'Human method' })).toBeChecked();
  await expect(page.locator('.picture.bare')).toBeVisible();
  // Game n of 13 took n² seconds and 20 + n slides. Averages leave out the best and the worst.
  await expect(page.getByRole('table', { name: /No hints/ }).locator('tbody td')).toHaveText([
    '0:01.0',
    '21',
    '2:01.6',
    '31',
    '1:04.5',
    '27.5',
  ]);
  await expect(page.getByRole('table', { name: /With hints/ }).locator('tbody td')).toHaveText([
    '0:00.5',
    '8',
    '–',
    '–',
    '–',
    '–',
  ]);
  await button(page, 'Redo').click();
  await expectBoard(page, '1,0,3/4,2,5/7,8,6');
  await page.reload();
  await expect(slides(page)).toHaveText('3');
  await press(page, 'ULU');
  await expect(page.getByRole('table', { name: /With hints/ })).toContainText('2 games');
  await expect(page.getByRole('alert')).toHaveCount(0);
  const entries = Object.entries(keptFile('storage-1.json'));
  const unchanged = entries.filter(([key]) => !key.startsWith('taquin.game.'));
  expect(await stored(page)).toMatchObject(Object.fromEntries(unchanged));
});

test('a game and a record of version 2, and a recording of version 1, still open', async ({
  page,
}) => {
  await plant(page, keptFile('storage-2.json'));
  await page.evaluate(
    (recording) =>
      new Promise((onsuccess) => {
        const request = Object.assign(indexedDB.open('taquin'), { onsuccess });
        request.onupgradeneeded = () =>
          request.result.createObjectStore('recordings').put(recording, 'b');
      }).then(() => 0),
    keptFile('recording-1.json'),
  );
  await open(page);
  await expect(page.getByText('Relay, board 2 of 3')).toBeVisible();
  await expect(page.locator('dd')).toHaveText(['5', '1:04.5', '2', '0.1']);
  await expect(page.locator('.coloured')).toHaveCount(8);
  await page.keyboard.press('a');
  await expectBoard(page, '1,0,3/4,2,5/7,8,6');
  await page.getByText('All games').click();
  await button(page, 'Replay 3×3 blind in 0:04.0').click();
  await expect(page.getByRole('table', { name: 'Splits' })).toContainText('All0:04.0651.5');
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a dealt board outlasts another tab that opens a link', async ({ page, context }) => {
  await open(page);
  const board = await boardOf(page);
  await open(await context.newPage(), SIX);
  await page.reload();
  await expectBoard(page, board);
  expect(Object.values(await stored(page)).join()).toContain('"dealt":true');
});

test('what cannot be read is left as it is', async ({ page }) => {
  const damaged = {
    'taquin.game.a': '{"version":1,"game":"taquin game 1\\nstart 1","dealt":true,"date":1}',
    'taquin.game.b': 'null',
    'taquin.record.c': '{"version":1,"rows":"<b>"}',
    'taquin.setting.method': '{"version":2,"value":false}',
    'taquin.setting.picture': '{"version":1,"value":"//elsewhere.invalid/a.png"}',
    'taquin.setting.numbers': '{"vers',
  };
  await plant(page, damaged);
  await open(page, SIX);
  await expect(page.getByRole('alert')).toContainText('left as it is');
  await page.getByRole('radio', { name: 'Human method' }).click();
  await expect(page.getByRole('radio', { name: 'Human method' })).toBeChecked();
  await press(page, 'DDLULU');
  await expect(page.getByRole('table').last()).toContainText('1 game');
  await button(page, 'Next game').click();
  expect(await stored(page)).toMatchObject(damaged);
});

for (const [fault, script] of Object.entries({
  blocked:
    "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })",
  full: "Storage.prototype.setItem = () => { throw new Error('full'); }",
})) {
  test(`play goes on when storage is ${fault}`, async ({ page }) => {
    await page.addInitScript(script);
    await open(page, SIX);
    await press(page, 'DDLULU');
    await expect(page.getByRole('alert')).toContainText('blocked or full');
    await expect(page.getByRole('table').last()).toContainText('1 game');
  });
}

test('a restart keeps the game that it leaves, and is no clean record', async ({ page }) => {
  await open(page);
  await press(page, 'UDLR');
  const [board, count] = [await boardOf(page), await slides(page).innerText()];
  await button(page, 'Restart').click();
  await expect(slides(page)).toHaveText('0');
  expect(
    Object.values(await stored(page)).filter((text) => text.includes('"dealt":false')),
  ).toHaveLength(1);
  await page.getByRole('button', { name: /^Resume/ }).press('Enter');
  await expectBoard(page, board);
  await expect(slides(page)).toHaveText(count);
  await expect(page.locator('.playable')).toBeFocused();
});
