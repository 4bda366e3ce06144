// Keeps a race's page and its files, from which service-worker.js serves a reload without a network.
// The files come from the browser's own cache, so only the page is fetched again.
// Browsers allow this only over HTTPS and on localhost.

import { staticUrl } from "./documents.js";

const WORKER = "/service-worker.js";
const [FILES, PAGES] = ["solrace.files", "solrace.pages"];

/** @type {Promise<void> | undefined} */
let started;

/** @param {string} url */
const isOfThisRelease = (url) => url.startsWith(staticUrl(""));

/** A race goes on without all this if the browser refuses it, or has no space left. */
const goWithout = () => {};

/** Keeps every file that this tab has loaded, and each that it loads from now on. */
async function start() {
  // @ts-expect-error: TypeScript's library lacks Trusted Types.
  const policy = globalThis.trustedTypes?.createPolicy("worker", { createScriptURL: () => WORKER });
  await navigator.serviceWorker.register(policy?.createScriptURL("") ?? WORKER);
  await navigator.serviceWorker.ready;
  const files = await caches.open(FILES);
  const kept = (await files.keys()).map(({ url }) => url);
  for (const url of kept) if (!isOfThisRelease(url)) await files.delete(url, { ignoreVary: true });
  const seen = new Set(kept); // a copy is a load too, and must not lead to another
  /** @param {PerformanceEntry[]} loads */
  const copy = (loads) =>
    Promise.allSettled(
      loads
        .map(({ name }) => name)
        .filter((url) => isOfThisRelease(url) && !seen.has(url) && seen.add(url))
        .map((url) => files.add(url)),
    );
  new PerformanceObserver((list) => copy(list.getEntries())).observe({ type: "resource" });
  await copy(performance.getEntriesByType("resource"));
}

/**
 * The home screen's icon opens the front page, so without the server that leads to the race too.
 * @param {string} path the room's
 */
async function keep(path) {
  started ??= start();
  await started;
  const pages = await caches.open(PAGES);
  await pages.add(path);
  await pages.put("/", Response.redirect(path));
}

/** @param {string} path the room's */
async function forget(path) {
  const pages = await caches.open(PAGES);
  await pages.delete(path, { ignoreVary: true });
  const wayBack = (await pages.match("/"))?.headers.get("Location");
  if (wayBack?.endsWith(path)) await pages.delete("/");
}

/** Changes are made in order, so that a short race is not kept after it was forgotten. */
let lastChange = Promise.resolve();

/** @param {string} code @param {boolean} isWanted */
export function setPageKept(code, isWanted) {
  lastChange = lastChange.then(() => (isWanted ? keep : forget)(`/r/${code}`)).catch(goWithout);
}
