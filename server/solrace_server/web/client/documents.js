// What the server keeps at an address of its own: replays, players' pages, ratings, and the page's data.

import { noAnswer, Refusal } from "../rules/refusal.js";

/** The server says 503 when its store is away. Another failure is likelier a proxy's. @param {number} status */
export const unavailable = (status) =>
  status === 503 ? new Refusal("store_away", {}, "unavailable") : noAnswer();

/** Null while the server is still making it. @param {string} path @param {string} missing the reason to give for a 404 */
export async function fetchDocument(path, missing = "no_such_page") {
  const lost = () => {
    throw noAnswer();
  };
  const response = await fetch(path).catch(lost);
  if (response.status === 404) throw new Refusal(missing, {}, "not_found");
  if (response.status === 429) throw new Refusal("too_many_requests", {}, "rate_limited");
  if (!response.ok) throw unavailable(response.status);
  return response.status === 202 ? null : response.json().catch(lost);
}

/** The address of one of the page's own files, which is the same release's as this one. @param {string} path */
export const staticUrl = (path) => new URL(`../${path}`, import.meta.url).href;

/** If the file is gone the server has been upgraded, and a reload brings the new release. @param {string} path */
export const fetchStatic = (path) =>
  fetchDocument(staticUrl(path)).catch((refusal) => {
    if (refusal.code !== "not_found") throw refusal;
    location.reload();
    return new Promise(() => {});
  });
