// The service worker. Pages always come from the network when it answers; kept ones stand in when it does not.
// It holds one release: that release's files, and pages that name only those files.
// Letters are not its business. They are in localStorage, which a new release leaves alone.

const { release } = self;
const FILES = `files:${release.version}`;
const PAGES = `pages:${release.version}`;
// Practice keeps its word list there itself.
const isWordList = (name) => name === release.wordCache;
const PAGES_KEPT = 20;
// How long a silent network may hold up a puzzle that is kept, and the front page when it is not.
const PATIENCE_MS = 3000;
const FRONT_PAGE_PATIENCE_MS = 15_000;

const isOurs = (response) => response.headers.has("Content-Security-Policy");
const isGatewayFault = (response) => response.status >= 500 && !isOurs(response);
const entryOf = (page) => JSON.parse(decodeURI(page.headers.get("Entry")));

function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** What a cache of pages holds, the last opened first. */
async function entriesIn(cache) {
  return (await cache.matchAll()).map(entryOf).sort((a, b) => b.opened - a.opened);
}

async function keep(cacheName, entry, html) {
  const cache = await caches.open(cacheName);
  await cache.put(entry.always[0], new Response(html, { headers: { Entry: encodeURI(JSON.stringify(entry)) } }));
  for (const { always: [path] } of (await entriesIn(cache)).slice(PAGES_KEPT)) if (!(path in release.extraFiles)) await cache.delete(path);
  if (cacheName === PAGES && entry.always[0] in release.extraFiles) await stock();
}

/** Fetch whatever is missing. The browser, or signing out, may empty the cache at any time. */
async function stock(look = "") {
  const cache = await caches.open(FILES);
  const held = new Set((await cache.keys()).map((request) => new URL(request.url).pathname));
  const wanted = [...release.files];
  // Only those who have been to Practice or the studio get its files.
  for (const [page, files] of Object.entries(release.extraFiles)) if (await caches.match(page, { cacheName: PAGES })) wanted.push(...files);
  await cache.addAll([...new Set(wanted)].filter((path) => !held.has(path)));
  // The offline page follows the player's language and theme.
  const kept = await cache.match(release.offlinePage);
  if (kept && (!look || kept.headers.get("Look") === look)) return;
  const response = await fetch(release.offlinePage);
  const html = await response.text();
  if (!response.ok || !html.includes(release.version)) throw new Error("The offline page is not this release's");
  const policy = response.headers.get("Content-Security-Policy");
  await cache.put(release.offlinePage, new Response(html, { headers: { Look: look, Policy: policy } }));
}

/** Fetch an earlier release's pages anew. Until all of them have come, that release stays in charge. */
async function carryOver() {
  for (const name of await caches.keys()) {
    if (!name.startsWith("pages:") || name === PAGES) continue;
    for (const entry of await entriesIn(await caches.open(name))) {
      if (await caches.match(entry.always[0], { cacheName: PAGES })) continue;
      const response = await fetch(`${entry.always[0]}?stay`, { redirect: "manual" });
      if (isGatewayFault(response)) throw new Error("The site is down");
      if (!response.ok) continue;
      const html = await response.text();
      if (!html.includes(release.version)) throw new Error("The page is not this release's");
      if (await caches.has(name)) await keep(PAGES, entry, html); // unless its owner has signed out meanwhile
    }
  }
}

async function takeCharge() {
  await self.registration.navigationPreload?.enable();
  for (const name of await caches.keys()) if (name !== FILES && name !== PAGES && !isWordList(name)) await caches.delete(name);
  await self.clients.claim();
}

async function entryAt(path) {
  const leadsHere = (entry) => entry.always.includes(path) || (entry.date === today() && entry.on_its_day.includes(path));
  return (await entriesIn(await caches.open(PAGES))).find(leadsHere);
}

/** A kept page, or else the offline page, marked so that its scripts know it for a copy. */
async function standIn(entry) {
  const offlinePage = await caches.match(release.offlinePage, { cacheName: FILES });
  if (!offlinePage) return undefined;
  const page = (entry && (await caches.match(entry.always[0], { cacheName: PAGES }))) ?? offlinePage;
  return new Response((await page.text()).replace("<html", "<html data-kept"), {
    headers: { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": offlinePage.headers.get("Policy") },
  });
}

async function navigate({ request, preloadResponse }) {
  const asked = Promise.resolve(preloadResponse).then((preloaded) => preloaded ?? fetch(request));
  const path = new URL(request.url).pathname;
  const entry = await entryAt(path).catch(() => undefined);
  const answered = asked.then(async (response) => {
    if (entry) await response.clone().blob(); // a network can also fall silent halfway through a page
    return response;
  });
  const patience = entry ? PATIENCE_MS : path === "/" && FRONT_PAGE_PATIENCE_MS;
  const silence = new Promise((resolve) => patience && setTimeout(resolve, patience));
  const response = await Promise.race([answered, silence]).catch(() => undefined);
  // When a preload fails, Firefox gives an error response where the others reject.
  if (!response || response.type === "error" || isGatewayFault(response) || (entry && response.status >= 500)) {
    return (await standIn(entry).catch(() => undefined)) ?? asked;
  }
  const isWithdrawn = response.status >= 400 && response.status !== 429 && isOurs(response);
  if (isWithdrawn && entry?.always[0] === path) await (await caches.open(PAGES)).delete(path);
  return response;
}

async function file(request) {
  const kept = await caches.match(request, { cacheName: FILES, ignoreVary: true }).catch(() => undefined);
  return release.isBeingEdited ? fetch(request).catch(() => kept) : (kept ?? fetch(request));
}

self.addEventListener("install", (event) => {
  event.waitUntil(stock().then(carryOver).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => event.waitUntil(takeCharge()));

self.addEventListener("message", (event) => {
  const { version, look, entry, html } = event.data;
  // A page that was still loading when this worker took charge has been missed. Only an active one may claim.
  event.waitUntil(self.clients.claim().catch(() => {}));
  // A page of the next release is put by for that release's worker.
  if (entry) event.waitUntil(keep(`pages:${version}`, entry, html));
  else if (version === release.version) event.waitUntil(stock(look).catch(() => {})); // the next page asks again
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(navigate(event));
  else if ([release.files, ...Object.values(release.extraFiles)].flat().includes(new URL(request.url).pathname)) event.respondWith(file(request));
});
