// When the server cannot be reached, this answers with what client/offline-files.js has kept of a
// race's page. Whenever the server does answer, its files are used, so an upgrade is never held back.

/** How long a kept page waits for a network that neither answers nor fails. */
const PATIENCE_MS = 3000;

/**
 * @typedef {object} FetchEvent
 * @property {Request} request
 * @property {string} clientId
 * @property {string} resultingClientId
 * @property {(response: Promise<Response>) => void} respondWith
 */

/** Tabs that were given a kept page. They get the kept files too, which belong to the same release. */
const offlineTabs = new Set();

/** @param {Request} request */
const keptFor = (request) => caches.match(request, { ignoreSearch: true, ignoreVary: true });

/** A proxy answers with a 5xx for a server that is away. @param {Promise<Response>} answer */
const ifServed = (answer) =>
  answer.then(
    (response) => (response.status < 500 ? response : undefined),
    () => undefined,
  );

/** @param {FetchEvent} event */
async function page({ request, resultingClientId }) {
  const answer = fetch(request);
  const served = ifServed(answer);
  const kept = await keptFor(request);
  if (!kept) return answer;
  // The front page's way back to a race is only for an outage: a slow server is waited for.
  const tooLong = new Promise((resolve) => kept.ok && setTimeout(resolve, PATIENCE_MS));
  if (await Promise.race([served, tooLong])) return answer;
  offlineTabs.add(resultingClientId);
  return kept;
}

/** @param {FetchEvent} event */
async function file({ request, clientId }) {
  if (offlineTabs.has(clientId)) return (await keptFor(request)) ?? fetch(request);
  const answer = fetch(request);
  return (await ifServed(answer)) ?? (await keptFor(request)) ?? answer;
}

addEventListener("fetch", (untyped) => {
  const event = /** @type {Event & FetchEvent} */ (untyped);
  if (event.request.mode === "navigate") event.respondWith(page(event));
  else if (new URL(event.request.url).pathname.startsWith("/static/"))
    event.respondWith(file(event));
});
