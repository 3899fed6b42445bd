/** Asks the service worker to keep the files of a module that was fetched on demand. */
export async function keepOffline(module: 'full' | 'vision'): Promise<void> {
  // Plain HTTP and private windows have no service worker.
  if ('serviceWorker' in navigator)
    (await navigator.serviceWorker.ready).active?.postMessage({ keep: module });
}
