// Keeps one whole build for use offline. `plugins/offline.js` defines `self.build`.

/** How long the host has to send the page, before the kept one is shown. */
const PATIENCE_MS = 2000;

const { scope } = self.registration;
// Several copies of the site may share a host.
const prefix = `heptad ${scope} `;
const cacheName = prefix + self.build.version;

self.addEventListener("install", (event) => event.waitUntil(keepBuild()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const isPage = [scope, `${scope}index.html`].includes(request.url.replace(/[?#].*/s, ""));
  event.respondWith(isPage ? page(request) : asset(request));
});

async function keepBuild() {
  const cache = await caches.open(cacheName);
  try {
    await cache.addAll(self.build.files.map((file) => new Request(file, { cache: "no-cache" })));
    // In the midst of publishing, a host may still send the page of another build.
    const html = await (await cache.match("./", { ignoreVary: true })).text();
    if (!self.build.entries.every((file) => html.includes(file))) throw new Error("mixed builds");
  } catch (error) {
    await caches.delete(cacheName);
    throw error;
  }
  await self.skipWaiting();
}

/** The build before this one stays, since a tab that is still open may want one of its programs. */
async function dropOlderBuilds() {
  const older = (await caches.keys()).filter((key) => key.startsWith(prefix) && key !== cacheName);
  await Promise.all(older.slice(0, -1).map((key) => caches.delete(key)));
  await self.clients.claim();
}

/** The page comes from the host while that is well, so that a new build shows at once. */
async function page(request) {
  const fresh = fetch(request).then(async (response) => {
    // A host can also hang after its headers.
    await response.clone().arrayBuffer();
    return response;
  });
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => undefined), timeout]);
  if (response && response.status < 400) return response;
  return (await caches.match("./", { cacheName, ignoreVary: true })) ?? fresh;
}

/** An asset's name holds a hash of its content, so any build's copy of it is right. */
async function asset(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}
