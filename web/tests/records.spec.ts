/** Averages, the lists of games, and export and import. */
import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import {
  button,
  expect,
  expectBoard,
  keptFile,
  open,
  plant,
  press,
  SIX,
  stored,
  test,
} from './page';

function importText(page: Page, text: string) {
  const file = { name: '<b>.json', mimeType: 'application/json', buffer: Buffer.from(text) };
  return page.getByLabel('File of records').setInputFiles(file);
}

async function exported(page: Page) {
  const download = page.waitForEvent('download');
  await button(page, 'Export').click();
  return JSON.parse(readFileSync(await (await download).path(), 'utf8'));
}

test('long averages leave out 5% at each end, and persistent storage is asked for', async ({
  page,
}) => {
  await page.addInitScript('navigator.storage.persist = async () => true');
  // A file without replays needs no IndexedDB.
  await page.addInitScript("indexedDB.open = () => { throw new Error('denied'); }");
  await open(page, SIX);
  await page.getByText('Export and import').click();
  await expect(page.getByText('Safari deletes')).toBeVisible();
  // Game n of 101 took n² tenths of a second and n slides.
  const file = keptFile('records-1.json');
  const records = Array.from({ length: 101 }, (_, index) => index + 1).map((n) => ({
    ...file.records[0],
    ...{ id: `r${n}`, date: file.records[0].date + n, slides: n, milliseconds: 100 * n * n },
  }));
  await importText(page, JSON.stringify({ ...file, records }));
  await expect(page.getByRole('table', { name: /No hints/ }).locator('tbody td')).toHaveText([
    ...['0:00.1', '1'],
    ...['16:20.1', '99'],
    ...['15:12.8', '95.5'],
    ...['10:01.3', '76.5'],
    ...['5:32.7', '51.5'],
  ]);
  await expect(page.getByText('has granted persistent storage')).toBeVisible();
  await importText(page, JSON.stringify(file));
  await expect(page.getByText('storage for replays is blocked')).toBeVisible();
});

test('a file of version 1 goes in and comes out the same, through damage, a deletion and its undo', async ({
  page,
}) => {
  const file = keptFile('records-1.json');
  await plant(page, { 'taquin.record.old': '{"version":2,"ro' });
  await open(page, SIX);
  await page.getByText('Export and import').click();
  await importText(page, `\uFEFF${JSON.stringify(file, null, 2).replaceAll('\n', '\r\n')}`);
  await expect(page.getByText('Imported 2 games.')).toBeVisible();
  await importText(page, JSON.stringify(file));
  await expect(
    page.getByText('Imported 0 games. You had 2 already.', { exact: true }),
  ).toBeVisible();
  await page.evaluate(() => void indexedDB.deleteDatabase('taquin'));
  await page.reload();
  await page.getByText('Export and import').click();
  await importText(page, JSON.stringify(file));
  await expect(page.getByText('You had 2 already. Restored 1 replay.')).toBeVisible();
  await page.getByText('All games').click();
  await button(page, 'Delete 3×3 blind in 0:04.0').dblclick();
  expect((await exported(page)).records).toEqual([file.records[0]]);
  await button(page, 'Undo deleting 3×3 blind in 0:04.0').click();
  await expect(button(page, 'Replay 3×3 blind in 0:04.0')).toBeVisible();
  expect(await exported(page)).toEqual(file);
});

test('a bad file, or one that does not fit, changes nothing', async ({ page }) => {
  await plant(page, { ...keptFile('storage-1.json'), 'taquin.record.old': 'null' });
  await open(page);
  await page.getByText('Export and import').click();
  const before = await stored(page);
  const good = JSON.stringify(keptFile('records-1.json'));
  for (const [text, cause] of [
    ['', '<b>.json: it is empty'],
    [good.slice(0, -20), 'not whole JSON'],
    ['null', 'not a file of taquin’s records'],
    [good.replace('"version":1', '"version":2'), 'version 2, from a later taquin'],
    [good.replace('"slides":6', '"slides":-6'), 'in record 2, “slides” is not a whole number'],
    [good.replace('"rows":3', '"rows":300'), 'in record 1, the size 300×3'],
    [good.replace('"id":"b"', '"id":"old"'), 'the same “id”'],
    [good.replace('1798300000000', '1798300000'), 'in record 2, “date” is not in the years'],
    [good.replace('1798300000000', '1798300000000000'), 'must count milliseconds'],
    [good.replace('DDLULU', 'DDLULD'), 'its moves do not solve the board'],
    [good.replace('[4,1,3', '[4,4,3'), 'tile 4 appears twice'],
    [good.replace('3500', '35'), 'its times do not fit'],
    [good.replace('"milliseconds":4000', '"milliseconds":40'), 'differs from the record'],
  ]) {
    await importText(page, text);
    await expect(page.getByText('Nothing was imported.').locator('..')).toContainText(cause);
  }
  await page.evaluate(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, text) {
      if (key === 'taquin.record.b') throw new Error('full');
      setItem.call(this, key, text);
    };
  });
  await importText(page, good);
  await expect(page.getByText('Nothing was imported.').locator('..')).toContainText('full');
  expect(await stored(page)).toEqual(before);
});

test('every unfinished game can be reached, and a double tap deletes one, with undo', async ({
  page,
}) => {
  await open(page, SIX);
  for (const moves of ['D', 'DD', 'DDL', 'DDLU', 'DDLUL']) {
    await press(page, moves);
    await button(page, 'Restart').click();
  }
  // A game with all its slides undone is listed, and a link that was only looked at is not.
  await press(page, 'L');
  await page.keyboard.press('z');
  await page.keyboard.press('n');
  await open(page, `${SIX}&moves=LL`);
  await page.keyboard.press('n');
  const list = page.getByRole('region', { name: 'Unfinished' });
  const resumable = list.getByRole('button', { name: /^Resume/ });
  await expect(resumable).toHaveCount(3);
  await button(list, 'Show 3 more').click();
  await button(list, 'Delete 3×3 after 2 slides').dblclick();
  await expect(resumable).toHaveCount(5);
  await button(list, 'Undo deleting 3×3 after 2 slides').click();
  await button(list, 'Resume 3×3 after 2 slides').click();
  await expectBoard(page, '0,1,3/4,2,5/7,8,6');
  await expect(list.getByRole('listitem')).toHaveCount(5);
  await button(list, 'Resume 3×3, all undone').click();
  await button(page, 'Redo').click();
  await expectBoard(page, '4,1,3/7,2,5/8,0,6');
});
