// Keeps one whole deployment, so that the page can start with no network.

declare const self: ServiceWorkerGlobalScope;
/** From the build: the files that the page names, and a hash of the page. */
declare const FILES: string[];
declare const VERSION: string;

/** On a network that is this slow, the kept page is the better one. */
const PATIENCE_MS = 4000;

const { scope } = self.registration;
/** All sites of a host share its caches. No address has a space, so this is not the start of another's. */
const PREFIX = `corelab ${scope} `;
const cacheName = PREFIX + VERSION;

async function keep(): Promise<void> {
  const page = await fetch(scope, { cache: "no-cache" });
  const text = await page.clone().text();
  if (!FILES.every((file) => text.includes(file))) throw new Error("the site has been deployed again");
  const cache = await caches.open(cacheName);
  // The page has just loaded them, and a name never gets other content.
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "force-cache" })));
  await cache.put(scope, page);
  // An open page asks for no more files, so it does not need its old worker.
  await self.skipWaiting();
}

async function dropOld(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
}

/** The network comes first, so that a new deployment shows at the next load. */
async function newestPage(request: Request): Promise<Response> {
  const kept = await caches.match(scope, { cacheName });
  if (!kept) return fetch(request);
  const options = { cache: "no-cache", redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MS) } as const;
  const fresh = await fetch(request.url, options).catch(() => kept);
  return fresh.status < 500 ? fresh : kept;
}

async function keptFile(request: Request): Promise<Response> {
  return (await caches.match(request, { cacheName, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => {
  event.waitUntil(keep());
});
self.addEventListener("activate", (event) => {
  event.waitUntil(dropOld());
});
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const file = request.url.slice(scope.length).replace(/[?#].*/, "");
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  if (file === "" || file === "index.html") event.respondWith(newestPage(request));
  else if (FILES.includes(file)) event.respondWith(keptFile(request));
});

export {};
