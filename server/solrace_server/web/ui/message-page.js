// A page of one small panel: a question, a wait, or the reason why something cannot be shown.

import { Refusal } from "../rules/refusal.js";
import { button, h } from "./dom.js";
import { framed } from "./frame.js";
import { goTo, reopen } from "./navigation.js";
import { explain, say } from "./words.js";

/** @param {string} title @param {import("./dom.js").Child[]} body */
export const messagePage = (title, ...body) =>
  framed("panel stack message-page", h("h1", {}, title), ...body);

/** @param {string} title @param {Refusal} cause @param {import("./dom.js").Child} entryButton */
export function refusalPage(title, cause, entryButton) {
  const homeButton = button(say("web.front_page"), () => goTo("/"), entryButton ? "" : "primary");
  const ways = h("div", { class: "row" }, entryButton, homeButton);
  return messagePage(title, h("p", { role: "alert" }, explain(cause)), ways);
}

/** The page that `build` makes, or one that says why it could not. @param {() => Promise<Page>} build @returns {Promise<Page>} */
export async function pageOrRefusal(build) {
  try {
    return await build();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const retry = error.isTemporary && button(say("web.try_again"), reopen, "primary");
    return { element: refusalPage(say(retry ? "web.not_now" : "web.not_found"), error, retry) };
  }
}
