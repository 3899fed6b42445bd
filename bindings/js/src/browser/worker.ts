/** The worker of `taquin/async` in a browser. */
import type { Question } from '../../wasm/full.js';
import { answer } from '../answer.js';
import type { Message } from '../queue.js';

onmessage = ({ data }: MessageEvent<Message<Question>>) => postMessage(answer(data));
