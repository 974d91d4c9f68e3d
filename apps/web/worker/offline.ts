// A service worker. It keeps a copy of the app, and answers from it when the host cannot be reached.

declare const self: ServiceWorkerGlobalScope;
/** build-site.js fills these in. */
declare const VERSION: string;
declare const FILES: readonly string[];

const PREFIX = `isogloss ${self.registration.scope} `;
const URLS = ['./', ...FILES].map((name) => new URL(name, self.registration.scope).href);

async function keepCopy(): Promise<void> {
  await (await caches.open(PREFIX + VERSION)).addAll(URLS);
  await self.skipWaiting();
}

async function takeOver(): Promise<void> {
  const outdated = (await caches.keys()).filter(
    (name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION,
  );
  await Promise.all([self.clients.claim(), ...outdated.map((name) => caches.delete(name))]);
}

self.addEventListener('install', (event) => event.waitUntil(keepCopy()));
self.addEventListener('activate', (event) => event.waitUntil(takeOver()));
self.addEventListener('fetch', (event) => {
  const [url] = event.request.url.split(/[?#]/);
  if (!URLS.includes(url)) return;
  event.respondWith(fetch(event.request).catch(async () => (await caches.match(url)) ?? Response.error()));
});

export {};
