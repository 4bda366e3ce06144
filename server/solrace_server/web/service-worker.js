// When the server cannot be reached, this answers with what client/offline-files.js has kept of a
// race's page. Whenever the server does answer, its page is used, so an upgrade is never held back.

/** How long a kept page waits for a network that neither answers nor fails. */
const PATIENCE_MS = 3000;

/** @typedef {Event & {request: Request, respondWith: (response: Promise<Response>) => void}} FetchEvent */

/** @param {Request} request */
const keptFor = (request) => caches.match(request, { ignoreSearch: true, ignoreVary: true });

/** @param {Request} request */
async function page(request) {
  const answer = fetch(request);
  // A proxy answers with a 5xx for a server that is away.
  const isServed = answer.then(
    ({ status }) => status < 500,
    () => false,
  );
  const kept = await keptFor(request);
  if (!kept) return answer;
  // The front page's way back to a race is only for an outage: a slow server is waited for.
  const tooLong = new Promise((resolve) => kept.ok && setTimeout(resolve, PATIENCE_MS));
  return (await Promise.race([isServed, tooLong])) ? answer : kept;
}

/** A kept file's address has its release's fingerprint, so it is never out of date. @param {Request} request */
const file = async (request) => (await keptFor(request)) ?? fetch(request);

addEventListener("fetch", (untyped) => {
  const event = /** @type {FetchEvent} */ (untyped);
  const { request } = event;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (new URL(request.url).pathname.startsWith("/static/")) event.respondWith(file(request));
});
