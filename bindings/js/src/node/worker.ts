/** The worker of `taquin/async` in Node.js. */
import { parentPort } from 'node:worker_threads';
import type { Question } from '../../wasm/full.js';
import { answer } from '../answer.js';
import type { Message } from '../queue.js';

parentPort?.on('message', (message: Message<Question>) => parentPort?.postMessage(answer(message)));
