// The player's tastes: language, theme, cards, taps and sound.

import { button, h } from "../dom.js";
import { changeTastes, tastes } from "../memory.js";
import { reopen } from "../navigation.js";
import { LANGUAGES, label, loadWords, say } from "../words.js";
import { openDialog } from "./dialogs.js";
import { choice, toggle } from "./fields.js";
import { beep } from "./sound.js";

export function applyTastes() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  document.documentElement.dataset.theme = tastes.theme === "auto" ? system : tastes.theme;
  document.documentElement.classList.toggle("four-colours", tastes.fourColours);
}

/** @param {string} language */
async function speak(language) {
  try {
    await loadWords(language);
  } catch {
    openDialog(say("taste.language"), h("p", {}, say("refusal.offline")));
    return;
  }
  changeTastes({ language });
  reopen();
}

export function openPreferences(onChange = () => {}) {
  /** @param {Partial<typeof tastes>} taste */
  const change = (taste) => {
    changeTastes(taste);
    applyTastes();
    onChange();
    if (taste.sound) beep(660);
  };
  /** @param {string} key @param {string[]} values @returns {[string, string][]} */
  const options = (key, values) => values.map((value) => [value, say(`taste.${key}_${value}`)]);
  openDialog(
    say("taste.title"),
    choice(say("taste.language"), Object.entries(LANGUAGES), document.documentElement.lang, speak),
    choice(say("taste.theme"), options("theme", ["auto", "light", "dark"]), tastes.theme, (theme) =>
      change({ theme }),
    ),
    choice(say("taste.tap"), options("tap", ["best", "pick"]), tastes.tap, (tap) =>
      change({ tap }),
    ),
    toggle(label("do.four_colours"), tastes.fourColours, (fourColours) => change({ fourColours })),
    toggle(label("do.safe_on"), tastes.sendSafe, (sendSafe) => change({ sendSafe })),
    toggle(say("taste.sound"), tastes.sound, (sound) => change({ sound })),
  );
}

/** Any page but the table: `content` under the masthead. @param {string} kind @param {import("../dom.js").Child[]} content */
export const framed = (kind, ...content) =>
  h("div", { class: "page" }, masthead(), h("main", { class: kind }, ...content));

function masthead() {
  const other =
    Object.keys(LANGUAGES).find((language) => language !== document.documentElement.lang) ?? "en";
  const language = button(say("menu.language"), () => speak(other), "quiet");
  language.lang = other;
  return h(
    "header",
    { class: "masthead" },
    h(
      "a",
      { href: "/", class: "brand" },
      h("img", { src: "/static/icon.svg", alt: "" }),
      "solrace",
    ),
    language,
    button(say("taste.title"), () => openPreferences(), "quiet"),
  );
}
