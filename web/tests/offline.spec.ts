import { host } from '../tools/host.mjs';
import { boardOf, expect, expectBoard, open, SIX, test } from './page';

test.use({ serviceWorkers: 'allow' });

test('everything works offline after one visit', async ({ page, context }) => {
  const site = await host();
  await open(page, site.address);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const board = await boardOf(page);
  site.close();
  await context.setOffline(true);
  await page.reload();
  await expectBoard(page, board);
  await open(page, `${site.address}index.html${SIX}#solve`);
  await expect(page.getByText('Proven shortest.')).toBeVisible();
  await page.getByRole('link', { name: 'Search' }).click();
  await expect(page.locator('.plot svg')).toHaveCount(2);
});
