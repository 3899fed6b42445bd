/** Installs the npm packages, unless those of the lock file are there. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run, web } from './run.mjs';

const wanted = readFileSync(join(web, 'package-lock.json'), 'utf8');
const stamp = join(web, 'node_modules', '.installed');
if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
  run(['npm', 'ci'], { cwd: web, shell: process.platform === 'win32' });
  writeFileSync(stamp, wanted);
}
