/** The modes, controls and figures for speed solvers. */
import type { Page } from '@playwright/test';
import {
  boardOf,
  button,
  expect,
  expectBoard,
  middle,
  open,
  openSetup,
  plant,
  press,
  SIX,
  slides,
  stored,
  test,
} from './page';

async function openTraining(page: Page) {
  await openSetup(page);
  await page.getByText('For speed solvers').click();
}

/** From here on, the page's clock moves only when the test moves it. */
async function stopClock(page: Page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
}

function seedDealer(page: Page) {
  return page.evaluate(() => {
    let seed = 0n;
    Object.assign(crypto, { getRandomValues: (array: BigUint64Array) => array.fill(++seed) });
  });
}

/** Breadth-first search by plain rules, for a board of two rows. */
function solution(board: string) {
  const start = board.split(/\D/).map(Number);
  const columns = start.length / 2;
  const ways = new Map([[start.join(), '']]);
  for (const [key, moves] of ways) {
    const cells = key.split(',').map(Number);
    if (cells.every((tile, cell) => tile === (cell + 1) % cells.length)) return moves;
    const gap = cells.indexOf(0);
    const from = {
      U: gap + columns,
      D: gap - columns,
      L: (gap + 1) % columns ? gap + 1 : -1,
      R: gap % columns ? gap - 1 : -1,
    };
    for (const [move, cell] of Object.entries(from).filter(([, cell]) => cell in cells)) {
      const next = cells.with(gap, cells[cell]).with(cell, 0).join();
      if (!ways.has(next)) ways.set(next, moves + move);
    }
  }
  throw new Error(`${board} has no solution`);
}

test('hover, own keys and colours are off at first, and are kept', async ({ page }) => {
  // Damaged settings give way to new choices.
  await plant(page, {
    'taquin.setting.keys': '{"version":1,"value":{"U":1}}',
    'taquin.setting.colours': '{"vers',
  });
  await open(page, SIX);
  const point = async (tile: number) => {
    const { x, y } = await middle(button(page, tile));
    return () => page.mouse.move(x, y);
  };
  const [top, corner] = [await point(4), await point(3)];
  const gap = { x: (await middle(button(page, 4))).x, y: (await middle(button(page, 8))).y };
  await page.mouse.move(gap.x, gap.y);
  await top();
  await expect(slides(page)).toHaveText('0');

  /** The tiles 1 to 8, with one letter for each colour. */
  const bands = () =>
    page.locator('.playable .face').evaluateAll((faces) => {
      const colours = faces.map((face) => getComputedStyle(face).backgroundColor);
      return colours.map((colour) => 'abcdefgh'[[...new Set(colours)].indexOf(colour)]).join('');
    });
  expect(await bands()).toBe('aaaaaaaa');
  await openTraining(page);
  await page.getByRole('radio', { name: 'By row' }).check();
  expect(await bands()).toBe('aaabbbcc');
  await page.getByRole('radio', { name: 'By fringe' }).check();
  await page.getByLabel('Hover').check();
  await page.getByLabel('Tile left').press('z');
  await page.getByLabel('Tile up').press('1');
  await page.getByLabel('Tile down').press(';');
  await expect(page.getByLabel('Undo')).toHaveValue('←');
  await page.reload();
  await expectBoard(page, '4,1,3/7,2,5/0,8,6');
  expect(await bands()).toBe('aaaabbab');

  await top();
  await expect(slides(page)).toHaveText('0');
  await page.mouse.move(gap.x, gap.y);
  await top();
  await corner();
  await expectBoard(page, '1,3,0/4,2,5/7,8,6');
  await page.locator('.playable').press('ArrowLeft');
  await expectBoard(page, '0,1,3/4,2,5/7,8,6');
  await page.keyboard.press('Shift+Z');
  await expectBoard(page, '1,3,0/4,2,5/7,8,6');
  await page.keyboard.press('Shift+Digit1');
  await expectBoard(page, '1,3,5/4,2,6/7,8,0');
  await page.keyboard.press('Shift+Semicolon');
  await expectBoard(page, '1,3,0/4,2,5/7,8,6');
});

test('a game has both counts, its pace, splits, and a replay in real time', async ({ page }) => {
  await stopClock(page);
  await open(page, SIX);
  await expect(page.locator('dd')).toHaveCount(2);
  await openTraining(page);
  await page.getByLabel('tiles per second').check();
  await button(page, 'Close').click();
  for (const [moves, wait] of [
    ['DD', 1000],
    ['L', 500],
    ['U', 2000],
    ['L', 500],
    ['U', 0],
  ] as const) {
    await press(page, moves);
    await page.clock.fastForward(wait);
  }
  await expect(page.locator('dd')).toHaveText(['6', '0:04.0', '5', '1.5']);
  await expect(page.getByRole('table', { name: 'Splits' }).locator('td')).toHaveText([
    '',
    ...['0:01.5', '4', '3', '2.7'],
    ...['0:02.5', '2', '2', '0.8'],
    ...['0:04.0', '6', '5', '1.5'],
  ]);

  // As if the page had closed before the replay was written.
  await page.evaluate(() => void indexedDB.deleteDatabase('taquin'));
  await page.reload();
  await page.getByText('All games').click();
  await button(page, 'Replay 3×3 in 0:04.0').click();
  const replay = page.getByRole('dialog', { name: 'Replay' });
  await expectBoard(replay, '4,1,3/7,2,5/0,8,6');
  // The replay shows the start for 0.6 s.
  for (const [wait, made] of [
    [700, 2],
    [1500, 4],
    [1800, 4],
    [200, 5],
    [500, 6],
  ]) {
    await page.clock.fastForward(wait);
    await expect(replay.getByRole('slider')).toHaveValue(String(made));
  }
  await expectBoard(replay, '1,2,3/4,5,6/7,8,0');
});

test('a relay has one clock and one record, and outlasts a reload', async ({ page }) => {
  await stopClock(page);
  await open(page, '?board=0,1,2/4,5,3');
  await seedDealer(page);
  await openTraining(page);
  await page.getByRole('radio', { name: 'Relay' }).check();
  await button(page, 'Close').click();
  const first = solution(await boardOf(page));
  await press(page, first);
  await expect(page.getByText('Relay, board 2 of 2')).toBeVisible();
  await page.clock.fastForward(2000);
  await page.reload();
  await expect(page.locator('dd')).toHaveText([String(first.length), '0:02.0']);
  const second = solution(await boardOf(page));
  await press(page, second);
  await expect(page.getByRole('heading', { name: /^Solved/ })).toHaveText(
    `Solved in ${first.length + second.length} slides, 0:02.0`,
  );
  await expect(page.getByRole('table', { name: 'Splits' })).toContainText(/2×30:00.0.*2×20:02.0/);
  await expect(page.getByRole('region', { name: 'Records' })).toContainText(
    'Records, 2×3 relayNo hints · 1 game',
  );
  await button(page, 'Next game').click();
  await expect(page.getByText('Relay, board 1 of 2')).toBeVisible();

  // A hint on the second board still counts after a restart.
  const again = solution(await boardOf(page));
  await press(page, again);
  await page.keyboard.press('h');
  await button(page, 'Restart').click();
  await press(page, again);
  await expect(page.getByText('Relay, board 2 of 2')).toBeVisible();
  await press(page, solution(await boardOf(page)));
  await expect(page.getByText('Relay · With 1 hint')).toBeVisible();
});

test('a blind game hides its tiles, except for a hint', async ({ page }) => {
  await open(page, '?board=0,1,2/4,5,3');
  await seedDealer(page);
  await openTraining(page);
  await page.getByRole('radio', { name: 'Blind' }).check();
  await button(page, 'Close').click();
  const moves = solution(await boardOf(page));
  const faces = page.locator('.playable');
  await press(page, moves[0]);
  await expect(faces).toHaveText('•••••');
  await expect(page.locator('[aria-live]')).toHaveText('Moved.');
  await page.keyboard.press('h');
  await expect(faces).toHaveText('12345');
  await press(page, moves.slice(1, -1));
  await expect(faces).toHaveText('•••••');
  await expect(page.locator('.finished')).toHaveCount(0);
  await press(page, moves.slice(-1));
  await expect(faces).toHaveText('12345');
  await expect(page.getByRole('region', { name: 'Records' })).toContainText('2×3 blindWith hints');
  await expect(page.getByText('Blind · With 1 hint')).toBeVisible();
});

test('neither a link’s slides nor a nearly solved board make a record', async ({ page }) => {
  for (const [link, keys] of [
    [`${SIX}&moves=DDLULU`, ['z', 'y']],
    [`${SIX}&moves=DDLUL`, ['ArrowUp']],
    ['?board=1,2/0,3', ['ArrowLeft']],
  ] as const) {
    await open(page, link);
    for (const key of keys) await page.keyboard.press(key);
    await expect(page.getByRole('heading', { name: /^Solved/ })).toBeVisible();
    expect(Object.keys(await stored(page)).join()).not.toContain('record');
  }
  await seedDealer(page);
  // Seven of the twelve 2×2 boards are within three slides.
  for (let game = 0; game < 12; game++) {
    await page.keyboard.press('n');
    expect(solution(await boardOf(page)).length).toBeGreaterThan(3);
  }
});
