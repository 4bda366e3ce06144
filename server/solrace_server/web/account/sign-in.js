// Bringing a player into this browser, by a recovery key, a code or a passkey. Whoever is here
// already stays.

import { AS_NOBODY, api, syncCookies } from "../client/api.js";
import { askAs } from "../client/connection.js";
import {
  changePreferences,
  choosePlayer,
  forgetPlayer,
  knownPlayers,
  rememberPlayer,
} from "../client/storage.js";
import { closeDialogs, openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { alertLine, form, labelled, submitTo } from "../ui/fields.js";
import { reopen } from "../ui/navigation.js";
import { loadWords, say } from "../ui/words.js";
import { actionButton, note } from "./parts.js";
import { canUsePasskeys, provePasskey } from "./webauthn.js";

/** A code has 12 characters and a recovery key has many more, so a slip or two confuses neither. */
const LONGEST_CODE = 15;

/** The tab and new tabs become this player, and the page is built anew. @param {string} player */
export function become(player) {
  // Someone who is signed out and has no token left cannot come back by staying in the list.
  for (const known of knownPlayers()) {
    if (known.signedOut && !known.token) forgetPlayer(known.player);
  }
  choosePlayer(player, true);
  reopen();
}

/** @param {SignedIn} signedIn @returns {string} the player */
function keep({ player, name, token }) {
  rememberPlayer(player, { name, token, signedOut: undefined });
  return player;
}

/** They are signed in by now, so a failure here costs only their language. @param {string} player */
async function arrive(player) {
  choosePlayer(player, true);
  await syncCookies().catch(() => {});
  await adoptLanguage().catch(() => {});
  become(player);
}

/** Go on as the player whose token the server has just given. @param {SignedIn} signedIn */
export const arriveAs = (signedIn) => arrive(keep(signedIn));

async function adoptLanguage() {
  /** @type {Me} */
  const { language } = await api("GET", "/api/me");
  if (!language) return;
  await loadWords(language);
  changePreferences({ language });
}

/** @param {string} secret a recovery key or a code */
async function signInBy(secret) {
  const isCode = secret.replace(/[\s-]/g, "").length <= LONGEST_CODE;
  const player = isCode
    ? (await askAs({ transfer: secret }, { type: "ping" }, "pong")).asker
    : keep(await api("POST", "/api/recover", { key: secret }, AS_NOBODY));
  await arrive(player);
}

async function signInByPasskey() {
  const { options } = await api("POST", "/api/passkey/options", undefined, AS_NOBODY);
  const credential = await provePasskey(options);
  await arriveAs(await api("POST", "/api/passkey", { credential }, AS_NOBODY));
}

export function signInForm() {
  const input = h("input", {
    required: true,
    maxlength: 64,
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
  });
  const errorLine = alertLine();
  return form(
    "stack",
    () => input.value.trim() && submitTo(errorLine, () => signInBy(input.value.trim())),
    labelled(say("account.secret"), input),
    errorLine,
    h("button", { class: "primary" }, say("web.sign_in")),
    canUsePasskeys() && actionButton(say("account.use_passkey"), errorLine, signInByPasskey),
    note(say("account.sign_in_about")),
  );
}

export function openSignIn() {
  closeDialogs();
  openDialog(say("web.sign_in"), signInForm(), note(say("account.no_secret")));
}
