import assert from 'node:assert/strict';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { chromium } from '@playwright/test';
import sirv from 'sirv';
import { build } from 'vite';
import { launchOptions } from '../tools/chromium.mjs';
import { ENDLESS } from './boards.js';
import { examples } from './manual.js';

const BUNDLED = `
  <output></output>
  <script type="module">
    import { slidingPuzzle } from 'taquin';
    import { solve } from 'taquin/async';

    const options = { mode: 'shortest', signal: AbortSignal.timeout(300) };
    const { name } = await solve('${ENDLESS}', options).catch((error) => error);
    const { moves } = await solve('0 1 2/4 5 3');
    document.querySelector('output').textContent = [slidingPuzzle('0 1 2/4 5 3'), name, moves];
  </script>
`;

test('it works in a plain page, and in a bundle', async (context) => {
  writeFileSync('plain.html', examples('html')[0]);
  writeFileSync('index.html', BUNDLED);
  await build({ base: './', logLevel: 'warn' });
  const server = createServer(sirv('.', { dev: true }));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.after(() => server.close());
  const browser = await chromium.launch(launchOptions);
  context.after(() => browser.close());
  const page = await browser.newPage();
  page.on('pageerror', console.error);
  for (const [path, expected] of [
    ['plain.html', '3 slides: LLU'],
    ['dist/index.html', '3,TimeoutError,LLU'],
  ]) {
    await page.goto(`http://127.0.0.1:${server.address().port}/${path}`);
    assert.equal(await page.locator('output:not(:empty)').textContent(), expected);
  }
});
