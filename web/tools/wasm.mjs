/** Compiles `bindings/wasm` into `web/wasm`, and first sets up Rust's wasm target where it is missing.
 * With `--lint` it runs clippy instead, which on other targets never sees the code for this one. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { attempt, fail, output, run, targetFolder, web } from './run.mjs';

const TARGET = 'wasm32-unknown-unknown';
const CONDA_RUST = '1.96.0';
const built = targetFolder();

/**
 * @param {string} rustc
 * @returns {boolean}
 */
function hasTarget(rustc) {
  return existsSync(output([rustc, '--print', 'target-libdir', '--target', TARGET]) ?? '');
}

/** @returns {NodeJS.ProcessEnv} What Cargo needs to find a compiler that has the target. */
function toolchain() {
  if (hasTarget('rustc')) return {};
  const prefix = join(built, 'wasm-toolchain');
  const own = { PATH: join(prefix, 'bin') + delimiter + (process.env.PATH ?? '') };
  const rustc = join(prefix, 'bin', 'rustc');
  if (hasTarget(rustc)) return own;
  if (attempt(['rustup', 'target', 'add', TARGET]) && hasTarget('rustc')) return {};
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
  for (const conda of ['micromamba', 'mamba', 'conda']) {
    const create = ['create', '-qy', '-p', prefix, '--override-channels', '-c', 'conda-forge'];
    if (attempt([conda, ...create, ...packages]) && hasTarget(rustc)) return own;
  }
  return fail(`Rust has no ${TARGET} target, and neither rustup nor conda could add one.`);
}

const env = { ...process.env, ...toolchain() };
const crate = ['--locked', '--package=taquin-wasm', `--target=${TARGET}`];
if (process.argv.includes('--lint')) {
  run(['cargo', 'clippy', ...crate, '--', '-D', 'warnings'], { env });
  process.exit();
}
run(['cargo', 'build', ...crate, '--profile=wasm'], { env });
const module = join(built, TARGET, 'wasm', 'taquin_wasm.wasm');
const glue = ['--locked', '--package=taquin-glue', '--profile=glue'];
run(['cargo', 'run', ...glue, '--', module, join(web, 'wasm')]);
