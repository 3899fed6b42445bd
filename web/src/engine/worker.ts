/** The worker for plain boards. */
import init, { Solver } from '../../wasm/taquin.js';
import { serve } from './serve';

serve(async (module) => {
  await init({ module_or_path: module });
  return new Solver();
});
