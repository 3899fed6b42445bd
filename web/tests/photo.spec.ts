/** From an image to a puzzle. The reader's own accuracy is tested in its crate. */
import type { Locator, Page } from '@playwright/test';
import { photoOf, type Scene } from '../tools/scenes.mjs';
import {
  answer,
  boardOf,
  button,
  cell,
  expect,
  expectBoard,
  loose,
  middle,
  open,
  solved,
  test,
  TOY_PHONE,
} from './page';

test.use(TOY_PHONE);

const BOARD = '4,1,3/7,2,5/0,8,6';

const readCell = (page: Page, number: number) => page.locator('.read-cell').nth(number);

function expectReading(page: Page, board: string) {
  return expect(page.locator('.read-cell')).toHaveText(
    board.split(/[,/]/).map((tile) => (tile === '0' ? 'gap' : tile)),
  );
}

async function choose(page: Page, scene: Scene, label = 'Choose an image') {
  await page.getByLabel(label).setInputFiles(await photoOf(page, scene));
}

async function hand(page: Page, how: 'paste' | 'drop', scene: Scene) {
  const bytes = [...(await photoOf(page, scene)).buffer];
  await page.evaluate(
    ({ how, bytes }) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], 'toy.jpg', { type: 'image/jpeg' }));
      document.body.dispatchEvent(
        how === 'paste'
          ? new ClipboardEvent(how, { clipboardData: data, bubbles: true })
          : new DragEvent(how, { dataTransfer: data, bubbles: true }),
      );
    },
    { how, bytes },
  );
}

async function drag(page: Page, from: Locator, to: { x: number; y: number }) {
  const { x, y } = await from.evaluate((node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  });
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 2 });
  await page.mouse.up();
}

/** Goes on from a picture's arrangement, whether or not the reader had doubts about it. */
async function accept(page: Page, name: string) {
  await button(page, 'It is right').or(button(page, name)).waitFor();
  if (await button(page, 'It is right').isVisible()) await button(page, 'It is right').tap();
  await button(page, name).tap();
}

test('a photo is read, solved and followed with its own pieces, and taken again after a slip', async ({
  page,
}) => {
  await open(page, '#solve');
  await page.getByRole('link', { name: 'Photo' }).tap();
  await choose(page, { board: BOARD, degrees: 5 }, 'Take a photo');
  await expectReading(page, BOARD);
  await button(page, 'Solve').tap();
  await expect(answer(page)).toContainText('6 slides');
  await button(page, 'Share').tap();
  await expect(page.getByRole('textbox')).toHaveValue(/#solve\?board=[\d,/]+&moves=DDLULU$/);
  await button(page, 'Follow on a toy').tap();
  await page.reload();
  await expect(page.locator('.field .piece')).toHaveCount(8);
  // Tile 2 is the middle cell of the photo.
  await expect(page.locator('.field .piece').nth(1)).toHaveCSS('background-position', '50% 50%');

  await button(page, 'I slipped').tap();
  await choose(page, { board: '1,2,3/4,5,6/0,7,8' }, 'Take a new photo');
  await button(page, 'Go on').tap();
  await expect(page.getByRole('listitem')).toHaveAccessibleName('8 left, 2 tiles');
});

test('a pasted or dropped image is read, and a correction survives a reload', async ({ page }) => {
  await open(page, '#solve');
  await hand(page, 'paste', { board: '1,2,3/0,4,5' });
  await expectReading(page, '1,2,3/0,4,5');
  await hand(page, 'drop', { board: BOARD });
  await expectReading(page, BOARD);
  await readCell(page, 8).tap();
  await expect(readCell(page, 8)).toBeInViewport({ ratio: 1 });
  await loose(page, 8).tap();
  await page.reload();
  await expectReading(page, '4,1,3/7,2,5/0,6,8');
  await expect(readCell(page, 7)).toHaveAccessibleDescription('doubtful');
  await expect(page.getByText('in doubt. If the grid is off, drag its corners.')).toBeVisible();
  await button(page, 'Check').tap();
  await button(page, 'Yes').tap();
  await button(page, 'Solve').tap();
  await expect(page.getByText('This board cannot be solved')).toBeVisible();
  await button(page, 'Edit board').tap();
  await expectReading(page, '4,1,3/7,2,5/0,6,8');
});

test('a cell can be corrected to the highest number, and an edit during Solve is kept', async ({
  page,
}) => {
  await page.goto('#photo');
  await choose(page, { board: '1,2,3/4,0,5' });
  await readCell(page, 4).tap();
  await loose(page, 6).tap();
  await expectReading(page, '1,2,3/4,6,0');
  await button(page, 'Yes').tap();
  await expect(page.getByLabel('Goal')).toHaveValue('own');
  await button(page, 'Solve').evaluate((solve: HTMLElement) => {
    solve.click();
    document.querySelector<HTMLElement>('[aria-label=Undo]')?.click();
  });
  await button(page, 'Check').tap();
  await button(page, 'Yes').tap();
  await button(page, 'Solve').tap();
  await page.getByRole('slider').press('End');
  await expectBoard(page, '1,2,3/4,0,6');
});

test('tiles that cannot be read are marked, and must be settled before solving', async ({
  page,
}) => {
  await page.goto('#photo');
  await choose(page, { board: '4,1,3/7,_,_/0,8,6' });
  for (const number of [4, 5])
    await expect(readCell(page, number)).toHaveAccessibleDescription('doubtful');
  await expect(button(page, 'Solve')).toHaveCount(0);
  await button(page, 'Check').tap();
  const tiles = BOARD.split(/[,/]/);
  while (await button(page, 'Yes').isVisible()) {
    const chosen = await page
      .locator('.read-cell')
      .evaluateAll((cells) => cells.findIndex((cell) => cell.ariaPressed === 'true'));
    await loose(page, Number(tiles[chosen]) || 'Gap').tap();
  }
  await button(page, 'Solve').tap();
  await expectBoard(page, BOARD);
});

test('a file that is no image, is too large or shows no board says so, and offers a way on', async ({
  page,
}) => {
  await page.goto('#photo');
  const notes = { name: 'toy.png', mimeType: 'image/png', buffer: Buffer.from('1 2/3 0') };
  await page.getByLabel('Choose an image').setInputFiles(notes);
  await expect(page.getByRole('alert')).toContainText('not an image');
  // A GIF that holds one pixel, and declares 16,384 by 16,384.
  const gif = Buffer.from('R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==', 'base64');
  gif.writeUInt32LE(0x4000_4000, 6);
  await page
    .getByLabel('Choose an image')
    .setInputFiles({ name: 'toy.gif', mimeType: 'image/gif', buffer: gif });
  await expect(page.getByRole('alert')).toContainText('16384×16384 pixels, and the limit is');
  await choose(page, {});
  await expect(page.getByRole('alert')).toContainText('Not read');
  for (const way of [button(page, 'It is a picture'), page.getByRole('link', { name: 'Type it' })])
    await expect(way).toBeInViewport({ ratio: 1 });
  await button(page, 'Set corners').tap();
  // The size on show is only a default, so the reader gets it once the user has confirmed it.
  await button(page, 'It is 4×4').tap();
  await expect(page.locator('.read-cell')).toHaveCount(16);
  await page.getByLabel('Rows').selectOption('2');
  await expect(page.locator('.read-cell')).toHaveCount(8);
});

test('dragged corners choose what is read, and Undo takes them back', async ({ page }) => {
  await page.goto('#photo');
  await choose(page, { board: '1,2,4/3,0,5' });
  await expectReading(page, '1,2,4/3,0,5');
  await page.getByRole('radio', { name: 'Whole photo' }).tap();
  const { x } = await middle(readCell(page, 1));
  const step = (await middle(readCell(page, 2))).x - x;
  for (const [name, number, way] of [
    ['Top right', 1, -1],
    ['Bottom right', 4, 1],
  ] as const) {
    const { y } = await middle(readCell(page, number));
    await drag(page, button(page, `${name} corner`), { x: x + step / 2, y: y + (way * step) / 2 });
    await expect(page.getByText('Read as')).toBeVisible();
  }
  await page.getByLabel('Columns').selectOption('2');
  await expectReading(page, '1,2/3,0');
  for (let change = 0; change < 3; change++) await button(page, 'Undo').tap();
  await expectReading(page, '1,2,4/3,0,5');
});

test('corners that are set by hand force no size on the reader', async ({ page }) => {
  await page.goto('#photo');
  await choose(page, { board: BOARD, picture: 'pieces', width: 400 });
  await button(page, 'Set corners').tap();
  await button(page, 'It is a picture').tap();
  await page.getByRole('radio', { name: 'Whole photo' }).tap();
  await expect(page.getByText('Read as')).toBeVisible();
  // The toy is a square in the middle of the photo, and takes 70% of its height.
  const photo = await middle(page.locator('.overlay image'));
  const half = (0.7 * 0.75 * photo.side) / 2;
  for (const [name, right, down] of [
    ['Top left', -1, -1],
    ['Top right', 1, -1],
    ['Bottom right', 1, 1],
    ['Bottom left', -1, 1],
  ] as const)
    await drag(page, button(page, `${name} corner`), {
      x: photo.x + right * half,
      y: photo.y + down * half,
    });
  await expect(page.getByText('Read as 3×3')).toBeVisible();
});

test('a photo is turned as its EXIF data say', async ({ page }) => {
  await page.goto('#photo');
  const photo = await photoOf(page, { board: BOARD, degrees: -90 });
  // An APP1 segment whose one field is orientation 6: turn a quarter clockwise.
  const exif =
    'ffe10022457869660000' + '4d4d002a000000080001' + '011200030000000100060000' + '00000000';
  const buffer = Buffer.concat([
    photo.buffer.subarray(0, 2),
    Buffer.from(exif, 'hex'),
    photo.buffer.subarray(2),
  ]);
  await page.getByLabel('Choose an image').setInputFiles({ ...photo, buffer });
  await expectReading(page, BOARD);
});

test('a reader that cannot be fetched says so, and is fetched on another try', async ({ page }) => {
  await page.route('**/vision_bg*', (route) => route.abort());
  await page.goto('#photo');
  await choose(page, { board: BOARD });
  await expect(page.getByRole('alert')).toContainText('needs the network once');
  await page.unrouteAll();
  await choose(page, { board: BOARD });
  await expectReading(page, BOARD);
});

test('a picture is matched to the finished one, and its look-alike pieces share a label', async ({
  page,
}) => {
  await page.goto('#photo');
  await choose(page, { board: BOARD, picture: 'pieces', flat: 2 });
  await page.getByRole('radio', { name: 'Picture' }).tap();
  await choose(page, { board: BOARD, picture: 'whole', flat: 2 }, 'Add the finished picture');
  await expect(button(page, 'Remove the finished picture')).toBeVisible();
  await accept(page, 'Solve');
  await expectBoard(page, '3,1,2/6,1,4/0,7,5');
  await page.getByRole('slider').press('End');
  await expectBoard(page, '1,1,2/3,4,5/6,7,0');

  await button(page, 'Follow on a toy').tap();
  await button(page, 'I slipped').tap();
  await choose(
    page,
    { board: '1,2,3/4,5,6/0,7,8', picture: 'pieces', flat: 2 },
    'Take a new photo',
  );
  await accept(page, 'Go on');
  await expect(page.getByRole('listitem')).toHaveAccessibleName('7 left, 2 tiles');
});

test('without a finished picture, the pieces are dragged into one', async ({ page }) => {
  await page.goto('#photo');
  await choose(page, { board: BOARD, picture: 'pieces' });
  await page.getByRole('radio', { name: 'Picture' }).tap();
  await expect(page.locator('.slot .piece')).toHaveCount(8);
  // Turning three pieces round leaves the puzzle solvable.
  for (const to of [1, 2]) await drag(page, cell(page, 0), await middle(cell(page, to)));
  await accept(page, 'Solve');
  expect(await boardOf(page)).toBe('4,2,1/7,3,5/0,8,6');
  await page.getByRole('slider').press('End');
  await expectBoard(page, solved(3, 3));
});
