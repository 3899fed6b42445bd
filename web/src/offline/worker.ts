/** The service worker. It keeps the files of one build, and serves them without the network. */

declare const self: ServiceWorkerGlobalScope;
/** From `vite.config.ts`. */
declare const BUILD: { version: string; files: string[]; onDemand: Record<string, string[]> };

const { scope } = self.registration;
/** Other copies of the game may share this host. */
const family = `taquin ${scope} `;
const name = family + BUILD.version;

async function keepFiles(): Promise<void> {
  const cache = await caches.open(name);
  await cache.addAll(BUILD.files.map((file) => new Request(file, { cache: 'no-cache' })));
}

/** The page asks for this once it has used these files, so the browser's own cache has them. */
async function keepOnDemandFiles(files: string[]): Promise<void> {
  const cache = await caches.open(name);
  const kept = await Promise.all(files.map((file) => cache.match(file)));
  await cache.addAll(files.filter((_, index) => !kept[index]));
}

/** A new worker becomes active only when no page uses the old build any more. */
async function dropOldBuilds(): Promise<void> {
  const old = (await caches.keys()).filter((key) => key.startsWith(family) && key !== name);
  await Promise.all(old.map((key) => caches.delete(key)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname === scope ? 'index.html' : origin + pathname;
  const kept = await caches.match(address, { cacheName: name, ignoreVary: true });
  // A copy, because a response that was once redirected may not open a page.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

self.addEventListener('install', (event) => event.waitUntil(keepFiles()));
self.addEventListener('activate', (event) => event.waitUntil(dropOldBuilds()));
self.addEventListener('message', (event) => {
  const { keep } = event.data as { keep: string };
  event.waitUntil(keepOnDemandFiles(BUILD.onDemand[keep] ?? []));
});
self.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET') event.respondWith(answer(event.request));
});

export {};
