/** Installs Chromium where there is none: Debian's for root, and Playwright's for anyone else. */
import { findChromium } from './chromium.mjs';
import { attempt, run, web } from './run.mjs';

if (!findChromium() && process.getuid?.() === 0 && attempt(['apt-get', 'update', '-qq'])) {
  attempt([
    'apt-get',
    'install',
    '-qy',
    '--no-install-recommends',
    'chromium-headless-shell',
    'fonts-dejavu-core',
  ]);
}
if (!findChromium()) {
  run(['npx', 'playwright', 'install', '--no-shell', 'chromium'], {
    cwd: web,
    shell: process.platform === 'win32',
  });
}
