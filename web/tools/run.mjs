/** Running other programs. */
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const web = fileURLToPath(new URL('..', import.meta.url));
export const root = join(web, '..');

/**
 * Runs a program with its output shown, and tells whether it succeeded.
 * @param {string[]} command
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 * @returns {boolean}
 */
export function attempt([program = '', ...words], options) {
  return spawnSync(program, words, { cwd: root, stdio: 'inherit', ...options }).status === 0;
}

/**
 * The same, but a failure ends this process.
 * @param {string[]} command
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 * @returns {void}
 */
export function run(command, options) {
  if (!attempt(command, options)) fail(`"${command.join(' ')}" failed.`);
}

/**
 * What a program prints, or nothing where it fails or is missing.
 * @param {string[]} command
 * @returns {string | undefined}
 */
export function output([program = '', ...words]) {
  const { status, stdout } = spawnSync(program, words, { cwd: root, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** @returns {string} Where Cargo puts what it builds. */
export function targetFolder() {
  const metadata = output(['cargo', 'metadata', '--no-deps', '--format-version=1']);
  /** @type {unknown} */
  const parsed = JSON.parse(metadata ?? fail('Cargo is missing: see https://rustup.rs.'));
  return /** @type {{ target_directory: string }} */ (parsed).target_directory;
}
