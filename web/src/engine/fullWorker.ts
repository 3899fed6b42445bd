/** The worker for all other puzzles. */
import init, { Solver } from '../../wasm/full.js';
import { serve } from './serve';

serve(async (module) => {
  await init({ module_or_path: module });
  return new Solver();
});
