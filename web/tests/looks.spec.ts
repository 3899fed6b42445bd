import { AxeBuilder } from '@axe-core/playwright';
import { photoOf } from '../tools/scenes.mjs';
import { button, expect, FIVE, open, PHONE, press, SIX, test } from './page';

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
      await audit();
      await open(page, SIX);
      await press(page, 'LRDDLULU');
      await page.getByRole('group', { name: 'Review' }).waitFor();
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
