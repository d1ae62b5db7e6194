// Keeps the hosted app's files, so that it opens with no network.
//
// The build sets VERSION and FILES. A browser installs this again whenever its text changes, and a
// page that is open is unaffected, since the whole app is in its one file.
/* global self, caches, fetch, Response, URL, VERSION, FILES */

const { scope } = self.registration;
// Other copies of the app may share the host.
const PREFIX = `adjutant ${scope} `;
const CACHE = PREFIX + VERSION;

async function install() {
  const cache = await caches.open(CACHE);
  for (const name of FILES) {
    const response = await fetch(`${name}?${VERSION}`, { cache: "reload" });
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    // Some hosts redirect index.html, and a redirected response may not open a page.
    await cache.put(name, new Response(response.body, response));
  }
  await self.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await self.clients.claim();
}

async function answer(request, name) {
  return (await caches.match(name, { cacheName: CACHE })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  const name = address === scope ? "index.html" : FILES.find((file) => scope + file === address);
  if (name) event.respondWith(answer(event.request, name));
});
