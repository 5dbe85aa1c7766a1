/** Stands in for the server. Requests are answered one at a time, and each is stored before its answer is given. */

/* global download, PROGRAM, Store, wasm_bindgen */
importScripts("sandtable-%VERSION%.js", "store.js?%VERSION%", "xz-decompress.min.js?%VERSION%", "download.js?%VERSION%");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = new URL(worker.registration.scope);
const CACHE = `${HOME} %VERSION%`;
const FILES = [PROGRAM, "sandtable-%VERSION%.js", "playtest-worker.js", "manifest.webmanifest", "icon.png"];
/** With these, a page can share memory with its playtest's worker. */
const ISOLATION = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };

worker.addEventListener("install", (event) => {
  // The browser hands over once the version before has no answer in hand.
  event.waitUntil(Promise.all(FILES.map(kept)).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(`${HOME} `) && name !== CACHE;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))));
});

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

worker.addEventListener("fetch", (event) => {
  const address = new URL(event.request.url);
  if (!address.href.startsWith(HOME.href)) return;
  const name = address.pathname.slice(HOME.pathname.length);
  if (name === "index.html") return event.respondWith(Response.redirect(HOME));
  if (FILES.includes(name)) return event.respondWith(file(name));
  const turn = queue.then(() => answer(event.request)).catch(trouble);
  queue = turn;
  event.respondWith(turn);
});

/**
 * One of the site's files, which is fetched only if it is not on the device yet.
 * @param {string} name
 */
async function kept(name) {
  const cache = await caches.open(CACHE);
  if (name === PROGRAM) await download(cache);
  else if (!(await cache.match(name))) await cache.add(new Request(name, { cache: "no-cache" }));
  return cache.match(name);
}

/** @param {string} name */
async function file(name) {
  const { body, headers } = (await kept(name)) ?? {};
  return new Response(body, { headers: { ...ISOLATION, "content-type": headers?.get("content-type") ?? "" } });
}

/** @type {{store: Store, site: wasm_bindgen.Site} | undefined} */
let running;
let isLoaded = false;

/**
 * The site with the data as it is stored now.
 * @param {boolean} needsData If not, data that another version has since changed will do.
 */
async function current(needsData) {
  if (!isLoaded) await wasm_bindgen({ module_or_path: file(PROGRAM) });
  isLoaded = true;
  if (needsData && running && !(await running.store.isCurrent())) forget();
  const store = running?.store ?? (await Store.open(HOME.href));
  return (running ??= { store, site: new wasm_bindgen.Site(HOME.href, store.bytes) });
}

/** Drops whatever is in memory and not stored. */
function forget() {
  running?.store.database.close();
  running = undefined;
}

/** @param {Request} request */
async function answer(request) {
  const [address, body] = [new URL(request.url), new Uint8Array(await request.arrayBuffer())];
  // A browser shows a service worker neither of these, and the router needs them to refuse other sites' forms.
  const whence = ["host", HOME.host, "origin", request.referrer ? new URL(request.referrer).origin : "null"];
  for (;;) {
    const { store, site } = await current(!address.pathname.startsWith(`${HOME.pathname}assets/`));
    const reply = await site.answer(request.method, address.pathname + address.search, [...[...request.headers].flat(), ...whence], body);
    const changed = site.changed();
    if (!changed || (await store.write(changed))) return respond(reply);
    forget();
  }
}

/** @param {wasm_bindgen.Reply} reply */
function respond(reply) {
  const [headers, status, pairs] = [new Headers(ISOLATION), reply.status, reply.headers];
  pairs.forEach((name, at) => at % 2 || headers.append(name, pairs[at + 1] ?? ""));
  if ([303, 307, 308].includes(status)) return Response.redirect(new URL(headers.get("location") ?? "", HOME), status);
  const body = new ReadableStream({
    async pull(stream) {
      const part = await reply.more();
      if (part) stream.enqueue(part);
      else stream.close();
    },
  });
  return new Response([204, 304].includes(status) ? null : body, { status, headers });
}

/**
 * A page that says why a request came to nothing.
 * @param {Error | null} fault
 */
function trouble(fault) {
  forget();
  const isFull = fault?.name === "QuotaExceededError";
  const reason = isFull
    ? "This device's storage is full, so that was not kept, and nothing has changed. Free some space on it, and try again."
    : `Sandtable went wrong, and nothing has changed. ${fault?.message ?? ""}`;
  const page = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Sandtable</title>
    <main><h1 id="fault">That didn't work</h1><ul id="problems"><li>${reason.replace(/[<&]/g, " ")}</li></ul><a href="${HOME}">Home</a></main>`;
  return new Response(page, { status: isFull ? 507 : 500, headers: { "content-type": "text/html" } });
}
