/** Takes the README's picture again, from `web/dist`. */
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { launchOptions } from './chromium.mjs';
import { host } from './host.mjs';
import { root } from './run.mjs';

const [site, browser] = [await host(), await chromium.launch(launchOptions)];
const page = await browser.newPage({ viewport: { width: 1000, height: 660 } });
await page.goto(`${site.address}?board=1,2,3,4/5,6,12,15/14,8,0,9/13,7,10,11`);
await page.getByRole('radio', { name: 'Human method' }).check();
for (const key of ['ArrowDown', 'ArrowUp', 'h']) await page.keyboard.press(key, { delay: 700 });
await page.screenshot({ path: join(root, 'docs', 'pictures', 'game.png') });
await browser.close();
site.close();
