/** Builds the JavaScript package in `bindings/js`, from the page's full module and with the page's tools. */
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, web } from './run.mjs';

const folder = join(root, 'bindings', 'js');

run([process.execPath, join(web, 'tools', 'packages.mjs')]);
run([process.execPath, join(web, 'tools', 'wasm.mjs'), '--full']);
for (const built of ['dist', 'wasm']) rmSync(join(folder, built), { recursive: true, force: true });
for (const file of ['full.js', 'full.d.ts', 'full_bg.wasm'])
  cpSync(join(web, 'wasm', file), join(folder, 'wasm', file));
for (const file of ['LICENSE-APACHE', 'LICENSE-MIT']) cpSync(join(root, file), join(folder, file));
cpSync(join(root, 'docs', 'javascript.md'), join(folder, 'README.md'));
run([process.execPath, join(web, 'node_modules', 'typescript', 'bin', 'tsc'), '-p', folder]);
