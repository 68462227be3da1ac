// A service worker that keeps a copy of the page, so that a reload works with no network. It never touches the API.
// The build fills in FILES and BUILD.

const CACHE = `dicewright-${BUILD}`;
const PATIENCE_MS = 3000;
const HOME = new URL(".", location.href).href;
const ASSETS = FILES.map((path) => HOME + path);

addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([HOME, ...ASSETS])));
  skipWaiting();
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.url.split(/[?#]/)[0] === HOME) event.respondWith(newestPage(request));
  else if (ASSETS.includes(request.url)) event.respondWith(kept(request.url).then((copy) => copy ?? fetch(request)));
});

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith("dicewright-") && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

function kept(url) {
  return caches.match(url, { cacheName: CACHE, ignoreVary: true });
}

async function newestPage(request) {
  const fetching = fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fetching.catch(() => undefined), late]);
  return answer && answer.status < 500 ? answer : ((await kept(HOME)) ?? fetching);
}
