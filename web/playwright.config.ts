import { defineConfig } from '@playwright/test';
import { launchOptions } from './tools/chromium.mjs';

export default defineConfig({
  testDir: 'tests',
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: { launchOptions, serviceWorkers: 'block' },
});
