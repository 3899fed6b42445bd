/** Compiles `bindings/wasm` and `bindings/vision` into `web/wasm`, and first sets up Rust's wasm target where it is missing.
 * With `--lint` it runs clippy instead, which on other targets never sees the code for this one.
 * With `--full` it compiles only the full module, which is that of the JavaScript package. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { attempt, fail, output, run, targetFolder, web } from './run.mjs';

const TARGET = 'wasm32-unknown-unknown';
const CONDA_RUST = '1.96.0';
/**
 * The page loads the first module at once, and each other when it is needed. Cargo keeps only the
 * latest module of a crate, so `full` comes second, and the package then finds it compiled.
 */
const MODULES = [
  { name: 'taquin', crate: 'taquin-wasm', features: '' },
  { name: 'full', crate: 'taquin-wasm', features: 'full' },
  { name: 'vision', crate: 'taquin-vision-wasm', features: '' },
];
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
const forWasm = ['--locked', `--target=${TARGET}`];
if (process.argv.includes('--lint')) {
  // The image reader has no code that is for this target alone.
  const crate = ['--package=taquin-wasm', '--all-features'];
  run(['cargo', 'clippy', ...forWasm, ...crate, '--', '-D', 'warnings'], { env });
  process.exit();
}
const folder = join(web, 'wasm');
const glue = ['--locked', '--package=taquin-glue', '--profile=glue'];
const wanted = MODULES.filter(({ name }) => name === 'full' || !process.argv.includes('--full'));
for (const { name, crate, features } of wanted) {
  const choice = [`--package=${crate}`, `--features=${features}`];
  run(['cargo', 'build', ...forWasm, ...choice, '--profile=wasm'], { env });
  const module = join(built, TARGET, 'wasm', `${crate.replaceAll('-', '_')}.wasm`);
  run(['cargo', 'run', ...glue, '--', module, folder, name]);
}

// The first module cannot make the lessons, since that takes the lenient reader.
/** @type {unknown} */
const imported = await import(pathToFileURL(join(folder, 'full.js')).href);
const { initSync, lessons, examples } = /** @type {typeof import('../wasm/full.js')} */ (imported);
initSync({ module: readFileSync(join(folder, 'full_bg.wasm')) });
const written = lessons().map((lesson) => ({ lesson, examples: examples(lesson.name) }));
writeFileSync(join(folder, 'lessons.json'), JSON.stringify(written));
