/** A plain host for the tests and the benchmark, with the game in a folder and nothing outside it. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { web } from './run.mjs';

const FOLDER = '/any/folder';

/** @returns {Promise<{ address: string, requested: Set<string>, close: () => void }>} */
export async function host() {
  const files = sirv(join(web, 'dist'));
  /** @type {Set<string>} The paths within the folder that have been asked for. */
  const requested = new Set();
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(`${FOLDER}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(FOLDER.length);
    requested.add(request.url);
    return files(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    address: `http://127.0.0.1:${port}${FOLDER}/`,
    requested,
    close: () => server.close().closeAllConnections(),
  };
}
