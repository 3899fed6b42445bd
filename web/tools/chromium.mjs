/** Where Chromium is, and how to start it. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

/** @returns {string | undefined} `CHROMIUM`, or else one on the path, or else Playwright's own. */
export function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  // The whole browser spends a second on its own address bar for each test, and the shell has none.
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM ?? [...onPath, chromium.executablePath()].find(existsSync);
}

export const launchOptions = {
  executablePath: findChromium(),
  args: ['--disable-gpu', '--disable-quic'],
};
