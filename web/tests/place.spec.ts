/** A solution, and the place in it, last until the user asks for another. */
import type { Page } from '@playwright/test';
import {
  answer,
  boardOf,
  button,
  expect,
  expectBoard,
  FIVE,
  open,
  pushes,
  SIX,
  test,
} from './page';

const tab = (page: Page, name: string) => page.getByRole('link', { name, exact: true });

test('a 5×5 keeps its solution and place through tabs, modes, a reload and a new visit', async ({
  page,
  context,
}) => {
  await open(page, `#solve?board=${FIVE}`);
  await page.getByRole('slider').fill('17');
  const [solution, board] = [await pushes(page), await boardOf(page)];
  async function expectPlace(shown: Page) {
    await expect(shown.getByRole('slider')).toHaveValue('17');
    expect([await pushes(shown), await boardOf(shown)]).toEqual([solution, board]);
  }
  await page.reload();
  await expectPlace(page);
  await tab(page, 'Solve').click();
  await expectPlace(page);
  await tab(page, 'Learn').click();
  await tab(page, 'Solve').click();
  await expectPlace(page);
  await page.getByRole('radio', { name: 'Human method' }).check();
  await expect(answer(page)).toContainText('Row by row');
  await page.getByRole('radio', { name: 'Near-shortest' }).check();
  await expectPlace(page);

  await page.close();
  const later = await context.newPage();
  await open(later);
  await tab(later, 'Solve').click();
  await expectPlace(later);
});

/** Stores a solution of the six-slide board, two slides in and not yet proven. */
async function openUnproven(page: Page, moves: string) {
  const query = SIX.slice(1);
  const stored = JSON.stringify({ version: 1, query, moves, place: 2, bound: 4, date: 1 });
  await page.addInitScript(
    ([key, text]) => localStorage.setItem(key, text),
    [`taquin.solution.${query}`, stored],
  );
  await open(page, `#solve${SIX}`);
}

test('a proof that finds nothing shorter leaves the place alone', async ({ page }) => {
  await openUnproven(page, 'DDLULU');
  await expect(answer(page)).toContainText('6 slidesProven shortest.');
  await expect(page.getByRole('slider')).toHaveValue('2');
});

test('a shorter solution waits until it is asked for', async ({ page }) => {
  await openUnproven(page, 'LRDDLULU');
  await expect(answer(page)).toContainText('8 slidesShortest possible: 6.');
  await expect(page.getByRole('slider')).toHaveValue('2');
  await button(page, 'Start over in 6').click();
  await expect(answer(page)).toContainText('6 slidesProven shortest.');
  await expect(page.getByRole('slider')).toHaveValue('0');
});

test('a board is solved from the middle of a solution, and Back returns there', async ({
  page,
}) => {
  await open(page, `#solve${SIX}`);
  await page.getByRole('slider').fill('2');
  await button(page, 'Solve from here').click();
  await expect(answer(page)).toContainText('4 slides');
  await expectBoard(page, '0,1,3/4,2,5/7,8,6');
  await page.goBack();
  await expect(page.getByRole('slider')).toHaveValue('2');
});
