import { AxeBuilder } from '@axe-core/playwright';
import type { Locator } from '@playwright/test';
import { photoOf } from '../tools/scenes.mjs';
import {
  button,
  expect,
  field,
  FIVE,
  keptFile,
  open,
  PHONE,
  plant,
  press,
  SIX,
  test,
} from './page';

const SIX_START = SIX.replace('?board', 'start');

for (const [name, options] of Object.entries({
  'a light desktop': { colorScheme: 'light' },
  'a dark phone': { colorScheme: 'dark', ...PHONE },
} as const)) {
  test.describe(`on ${name}`, () => {
    test.use({ ...options, reducedMotion: 'reduce' });

    test('axe finds nothing in any view, and nothing is wider than the screen', async ({
      page,
      viewport,
    }) => {
      async function audit() {
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
        expect(
          violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        ).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(
          viewport?.width,
        );
      }
      await open(page, `?board=${FIVE}`);
      await button(page, 'Hint').click();
      await audit();
      await page.getByRole('button', { name: /size and picture/ }).click();
      await page.getByText('For speed solvers').click();
      await page.getByRole('radio', { name: 'By fringe' }).check();
      await audit();
      await open(page, SIX);
      await press(page, 'LRDDLULU');
      await page.getByRole('group', { name: 'Review' }).waitFor();
      for (const fold of ['Splits and replay', 'All games', 'Export and import'])
        await page.getByText(fold).click();
      await audit();
      const lessons = ['#learn/goal', '#learn/trap', '#learn/parity'];
      const puzzles = [
        '?board=2,1,3/4,=,5/6,7,0#solve',
        '?board=a,b,=/0,b,a&goal=b,?,=/b,?,?#solve',
      ];
      for (const address of [
        '?board=1,1#solve',
        '?board=2,1,3/4,5,0#solve',
        ...puzzles,
        ...lessons,
      ]) {
        await open(page, address);
        await audit();
      }
      await page.getByRole('link', { name: 'All lessons' }).click();
      await audit();
      await open(page, `${SIX}&mode=human#solve`);
      await button(page, 'Step forward').click();
      await audit();
      await button(page, 'Follow from here').click();
      await audit();
      await button(page, 'I slipped').click();
      await audit();
      await page
        .getByLabel('Take a new photo')
        .setInputFiles(await photoOf(page, { board: '4,1,3/7,_,_/0,8,6' }));
      await button(page, 'Check').click();
      await audit();
      for (const query of [
        'b=idastar&step=999',
        'show=table&step=15',
        `${SIX_START}&step=4`,
        'a=x',
      ]) {
        await page.goto(`#search?${query}`);
        await page.locator('.plot svg').first().waitFor();
        await audit();
      }
    });
  });
}

test('tiles glide, unless motion is to be reduced', async ({ page }) => {
  await open(page, SIX);
  await expect(button(page, 1)).toHaveCSS('transition-duration', '0.09s');
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect(button(page, 1)).toHaveCSS('transition-duration', '0s');
});

test.describe('on small phones', () => {
  test.use({ ...PHONE, reducedMotion: 'reduce' });

  test('the board, the hint and the result are in view, upright and on its side', async ({
    page,
  }) => {
    for (const viewport of [
      { width: 390, height: 720 },
      { width: 320, height: 568 },
      { width: 667, height: 375 },
    ]) {
      const expectInView = async (...parts: Locator[]) => {
        for (const part of [field(page), ...parts])
          await expect(part).toBeInViewport({ ratio: 0.99 });
      };
      await page.setViewportSize(viewport);
      await open(page, SIX);
      await press(page, 'DD');
      await button(page, 'New game').tap();
      await page.evaluate(() => scrollTo(0, 400));
      await page.getByRole('button', { name: /^Resume/ }).tap();
      await expectInView();
      await button(page, 'Hint').tap();
      await expectInView(page.getByRole('heading', { name: /^Push/ }));
      await press(page, 'LULU');
      await expectInView(page.getByRole('heading', { name: /^Solved/ }));
      await page.evaluate(() => scrollTo(0, 400));
      await button(page, 'Next game').tap();
      await expectInView();
    }
  });

  test('at 320 pixels the navigation keeps to one line, and no label spills', async ({ page }) => {
    await page.setViewportSize({ width: 320, height: 568 });
    await plant(page, keptFile('storage-2.json'));
    for (const address of [
      './',
      `#play${SIX}&moves=DDLULU`,
      '#solve',
      `#solve${SIX}`,
      '#learn/trap',
      '#search',
    ]) {
      await page.goto(address);
      await page.locator('main :is(.tray, .plot svg)').first().waitFor();
      const spills = await page.evaluate(() => {
        for (const fold of document.querySelectorAll('details')) fold.open = true;
        return [
          ...document.querySelectorAll(
            'html, button:not(.tile), .button, .choice, .choice label, .card',
          ),
        ]
          .filter((node) => node.scrollWidth > Math.min(320, node.clientWidth + 1))
          .map((node) => node.textContent?.slice(0, 40));
      });
      expect(spills, address).toEqual([]);
      expect((await page.getByRole('banner').boundingBox())?.height).toBeLessThan(60);
    }
  });
});
