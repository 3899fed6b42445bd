import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { defineConfig, type Plugin } from 'vite';

/** The full module and its scripts, which a first visit does not fetch. */
const ON_DEMAND = /^assets\/full(_bg|Worker)?-/;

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
    const build = JSON.stringify({
      version: hash.digest('hex').slice(0, 16),
      files: files.filter((file) => !ON_DEMAND.test(file)),
      onDemand: files.filter((file) => ON_DEMAND.test(file)),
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
