// What a page says in passing, and the banner that stays while something is wrong.

import { h, setText } from "../dom.js";

const TOAST_MS = 4500;

export class Toasts {
  #toast = h("p", { class: "toast", role: "status" });
  #banner = h("p", { class: "banner", role: "status" });
  element = h("div", { class: "overlay" }, this.#banner, this.#toast);
  /** @type {number | undefined} */
  #timer;

  /** @param {string} text */
  tell(text, milliseconds = TOAST_MS) {
    clearTimeout(this.#timer);
    setText(this.#toast, text);
    this.#timer = setTimeout(() => setText(this.#toast, ""), milliseconds);
  }

  /** @param {string} text */
  warn(text) {
    setText(this.#banner, text);
  }
}
