// The HTTP API, called as this tab's player, and the cookies by which the server knows them.

import { noAnswer, refusalOf } from "../rules/refusal.js";
import { unavailable } from "./documents.js";
import {
  choosePlayer,
  forgetPlayer,
  knownPlayer,
  knownPlayers,
  markSignedOut,
  rememberPlayer,
  tabPlayer,
  usualPlayer,
} from "./storage.js";

export const TOKENS_A_REQUEST = 64;

/**
 * It rejects with a `Refusal`, as a request on the socket does.
 * @param {string} method @param {string} path such as `/api/me` @param {object} [body] a `Blob` is sent as it is
 * @param {{token?: string}} [caller] a bearer token in place of the tab's player. An empty one is nobody's
 * @returns {Promise<any>} the answer
 */
export async function api(method, path, body, { token } = {}) {
  const own = token === undefined ? tabPlayer() : undefined;
  const bearer = token ?? own?.token;
  const isFile = body instanceof Blob;
  const headers = new Headers(body && !isFile ? { "Content-Type": "application/json" } : {});
  if (bearer) headers.set("Authorization", `Bearer ${bearer}`);
  else if (own) headers.set("Solrace-Player", own.player);
  const sent = isFile ? body : JSON.stringify(body);
  const response = await fetch(path, { method, headers, body: sent }).catch(() => {
    throw noAnswer();
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  if (own && ["bad_token", "signed_out"].includes(answer?.reason))
    markSignedOut(own, answer.reason);
  throw answer?.code ? refusalOf(answer) : unavailable(response.status);
}

export const AS_NOBODY = { token: "" };

/** @param {(string | undefined)[]} tokens @returns {Promise<BrowserPlayers>} */
export const offerTokens = (tokens) => api("POST", "/api/browser", { tokens }, AS_NOBODY);

/** @param {Me} me */
export const rememberMe = ({ player, name, named, tag, recovery_key, passkeys }) =>
  rememberPlayer(player, {
    name,
    named,
    tag,
    recoverable: recovery_key || passkeys > 0,
    signedOut: undefined,
  });

/** Turn the stored tokens into cookies, renew the cookies, and learn whose they are. */
export async function syncCookies() {
  const own = tabPlayer();
  const before = [...(own ? [own] : []), ...knownPlayers().filter((k) => k.player !== own?.player)];
  const offered = before
    .filter((known) => known.token && (known === own || !known.signedOut))
    .slice(0, TOKENS_A_REQUEST);
  const answer = await offerTokens(offered.map(({ token }) => token));
  // A browser may refuse a cookie. Only a second request, with no tokens, shows that it has kept it.
  const { players } = answer.kept.some(Boolean) ? await offerTokens([]) : answer;
  const hasCookie = (/** @type {string} */ id) => players.some(({ player }) => player === id);

  answer.players.forEach(rememberMe);
  for (const [n, known] of offered.entries()) {
    const player = answer.kept[n];
    if (!player) continue;
    if (player !== known.player) {
      // It was stored under a stand-in for its id while the server did not know the token.
      rememberPlayer(player, { token: known.token });
      forgetPlayer(known.player);
      if (known === own) choosePlayer(player);
    }
    if (hasCookie(player) && knownPlayer(player).token === known.token)
      rememberPlayer(player, { token: undefined });
  }
  // Storage is read again, since a player may have signed in or been forgotten meanwhile.
  for (const { player, token } of before) {
    const known = player === tabPlayer()?.player ? tabPlayer() : knownPlayer(player);
    if (known?.player && !token && !known.token && !hasCookie(player))
      markSignedOut(known, "bad_token");
  }
  const obvious = tabPlayer() ?? (players.length === 1 ? players[0] : undefined);
  if (obvious && !usualPlayer().player) choosePlayer(obvious.player);
}
