// What surrounds a page's content: the brand, the way to each section, the language and preferences.

import { staticUrl } from "../client/documents.js";
import { tabPlayer } from "../client/storage.js";
import { button, h, icon } from "./dom.js";
import { link } from "./navigation.js";
import { openPreferences, switchLanguage } from "./preferences.js";
import { LANGUAGES, say } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */

const SLIDERS_ICON = "M3 7h10m4 0h4M3 17h4m4 0h10M13 4h4v6h-4zM7 14h4v6H7z";

/** Any page but the table: `content` under the masthead. @param {string} kind @param {Child[]} content */
export const framed = (kind, ...content) =>
  h("div", { class: "page" }, masthead(), h("main", { class: kind }, ...content));

/**
 * The head of a page: its title, a line about it, and beside them what can be done.
 * @param {Child} title @param {Child} about @param {Child} [actions]
 */
export function hero(title, about, actions) {
  const words = h("div", {}, h("h1", {}, title), h("p", {}, about));
  return h("div", { class: "hero" }, words, actions);
}

function masthead() {
  const logo = h("img", { src: staticUrl("icon.svg"), alt: "" });
  const brand = link("/", "solrace", { class: "brand" });
  brand.prepend(logo);
  const title = say("preference.title");
  const preferences = h(
    "button",
    { type: "button", class: "quiet", title, onclick: () => openPreferences() },
    icon(SLIDERS_ICON),
  );
  return h("header", { class: "masthead" }, brand, sections(), otherLanguage(), preferences);
}

/** It is written in the language that it leads to, for someone who cannot read the present one. */
function otherLanguage() {
  const other =
    Object.keys(LANGUAGES).find((language) => language !== document.documentElement.lang) ?? "en";
  const element = button(say("menu.language"), () => switchLanguage(other), "quiet");
  element.lang = other;
  return element;
}

function sections() {
  const own = tabPlayer();
  const isSignedIn = own && !own.signedOut;
  const ownPage = isSignedIn ? `/player/${own.player}` : "/me";
  /** Each has a name, an address, and the first parts of the addresses that lie in it. @type {[string, string, string[]][]} */
  const all = [
    ["nav.play", "/", ["r", "watch", "challenge", "daily", "tournament"]],
    ["nav.puzzles", "/puzzles", ["puzzles"]],
    ["nav.clubs", "/clubs", ["clubs", "club"]],
    ["nav.ratings", "/ratings", ["ratings"]],
    [isSignedIn ? "nav.profile" : "nav.sign_in", ownPage, ["me"]],
  ];
  const path = location.pathname;
  const links = all.map(([name, href, parts]) =>
    link(href, say(name), {
      "aria-current": path === href ? "page" : parts.includes(path.split("/")[1]) && "true",
    }),
  );
  return h("nav", { class: "sections", "aria-label": say("nav.title") }, ...links);
}
