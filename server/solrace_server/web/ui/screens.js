// Putting one screen in the place of another.

import { focusOn, put } from "./dom.js";

/**
 * The focus would go with the old screen. It moves to the new one's heading, which a screen reader
 * then reads, and from which Tab leads to the first thing to do.
 * @param {HTMLElement} container @param {HTMLElement} screen
 */
export function showScreen(container, screen) {
  put(container, screen).removeAttribute("aria-busy");
  scrollTo(0, 0);
  if (!document.querySelector("dialog[open], #app :focus"))
    focusOn(screen.querySelector("h1") ?? screen.querySelector("main"));
}

/** The tab's title, from the particular to the general. @param {string[]} parts */
export function setTitle(...parts) {
  document.title = [...parts, "solrace"].join(" · ");
}
