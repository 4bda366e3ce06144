// Fetching code and style sheets only when someone needs them, which keeps the first load small.

import { staticUrl } from "../client/documents.js";
import { noAnswer } from "../rules/refusal.js";
import { h } from "./dom.js";
import { moreWords } from "./words.js";

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {string} name */
function sheet(name) {
  if (!sheets.has(name)) {
    const href = staticUrl(`styles/${name}.css`);
    const loaded = new Promise((onload, onerror) =>
      document.head.append(h("link", { rel: "stylesheet", href, onload, onerror })),
    );
    sheets.set(name, loaded);
  }
  return sheets.get(name);
}

/** A browser does not fetch a module again after a failure, so the page has to be reloaded. */
export function reloadSoon() {
  const reload = () => location.reload();
  if (navigator.onLine) setTimeout(reload, 2000);
  else addEventListener("online", reload);
}

/**
 * The module, once its style sheets have loaded too. It rejects with a `Refusal`.
 * @template Module @param {Promise<Module>} module @param {string[]} styles
 */
export async function withStyles(module, ...styles) {
  try {
    return (await Promise.all([module, ...styles.map(sheet)]))[0];
  } catch (cause) {
    console.error(cause); // it may be a fault in the module, and not in the network
    reloadSoon();
    throw noAnswer();
  }
}

/**
 * The module, once these areas of the catalogue have loaded too.
 * @template Module @param {Promise<Module>} module @param {string[]} areas
 */
export const withWords = async (module, ...areas) =>
  (await withStyles(Promise.all([module, ...areas.map(moreWords)])))[0];

/** A module that needs the account's words and styles. @template Module @param {Promise<Module>} module */
export const withAccount = (module) => withStyles(withWords(module, "account"), "account");

/** A module that needs the words and styles of challenges. @template Module @param {Promise<Module>} module */
export const withChallenge = (module) => withStyles(withWords(module, "challenge"), "challenge");

/** A module that needs the words and styles of clubs. @template Module @param {Promise<Module>} module */
export const withClub = (module) => withStyles(withWords(module, "club", "club_refusals"), "club");

/** A module that needs the coach's words and styles. @template Module @param {Promise<Module>} module */
export const withCoach = (module) => withStyles(withWords(module, "coach"), "coach");

/**
 * For a view that is drawn again and again: the code if it has come, and until then undefined.
 * @template Code @param {() => Promise<Code>} fetch @param {() => void} onArrival
 * @returns {(online: boolean) => Code | undefined}
 */
export function whenNeeded(fetch, onArrival) {
  /** @type {Code | undefined} */
  let code;
  let isAsked = false;
  return (online) => {
    if (online && !isAsked) {
      isAsked = true;
      fetch().then((fetched) => {
        code = fetched;
        onArrival();
      });
    }
    return code;
  };
}
