import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { defineConfig, type Plugin } from 'vite';

/** The modules that a first visit does not fetch, each with its scripts. */
const FULL = /^assets\/full(_bg|Worker)?-/;
const VISION = /^assets\/vision(_bg|Worker)-/;

/** Tells the service worker what to keep. Any change to a file changes the worker too, and so updates it. */
const listFiles: Plugin = {
  name: 'list-files',
  writeBundle({ dir = 'dist' }) {
    const worker = join(dir, 'offline.js');
    const paths = readdirSync(dir, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .filter((path) => path !== worker)
      .sort();
    const hash = paths.reduce((all, path) => all.update(readFileSync(path)), createHash('sha256'));
    const files = paths.map((path) => relative(dir, path).replaceAll('\\', '/'));
    const isOnDemand = (file: string): boolean => FULL.test(file) || VISION.test(file);
    const build = JSON.stringify({
      version: hash.digest('hex').slice(0, 16),
      files: files.filter((file) => !isOnDemand(file)),
      // A picture with identical pieces needs the full module's search, so the reader keeps that too.
      onDemand: { full: files.filter((file) => FULL.test(file)), vision: files.filter(isOnDemand) },
    });
    writeFileSync(worker, `const BUILD = ${build};\n${readFileSync(worker, 'utf8')}`);
  },
};

export default defineConfig({
  base: './',
  plugins: [listFiles],
  worker: { format: 'es' },
  build: {
    modulePreload: false,
    rolldownOptions: {
      input: { index: 'index.html', offline: 'src/offline/worker.ts' },
      output: {
        entryFileNames: ({ name }) =>
          name === 'offline' ? '[name].js' : 'assets/[name]-[hash].js',
      },
    },
  },
});
