/** The worker that reads boards from images. */
import init, { maxPixels, proposePicture, readNumbers, readPicture } from '../../wasm/vision.js';

const calls = { maxPixels, proposePicture, readNumbers, readPicture };

export type Calls = typeof calls;

export interface Request {
  module: WebAssembly.Module;
  name: keyof Calls;
  inputs: unknown[];
}

/** A crash leaves the module in an unknown state, whereas a refusal is an ordinary answer. */
export type Reply = { result: unknown } | { message: string; hasCrashed: boolean };

async function answer({ module, name, inputs }: Request): Promise<Reply> {
  try {
    await init({ module_or_path: module });
    return { result: (calls[name] as (...inputs: unknown[]) => unknown)(...inputs) };
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    return { message, hasCrashed: error instanceof WebAssembly.RuntimeError };
  }
}

onmessage = async ({ data }: MessageEvent<Request>) => postMessage(await answer(data));
