// Short messages that go away by themselves, and the banner that stays while something is wrong.

import { Refusal } from "../rules/refusal.js";
import { h, setText } from "./dom.js";
import { explain } from "./words.js";

const TOAST_MS = 4500;
const ANNOUNCEMENT_MS = 15_000;

export class Toasts {
  #toast = h("p", { class: "toast", role: "status" });
  #announcement = h("p", { class: "toast lasting", role: "status" });
  #banner = h("p", { class: "banner", role: "status" });
  element = h("div", { class: "toasts" }, this.#banner, this.#announcement, this.#toast);
  /** @type {Map<HTMLElement, number>} */
  #timers = new Map();

  /** Show a toast until the next one, or the player's next move. @param {string} text */
  tell(text, milliseconds = TOAST_MS) {
    this.#show(this.#toast, text, milliseconds);
  }

  /** Run an action, and say why if it is refused. @param {() => unknown} action */
  attempt(action) {
    try {
      this.tell("");
      action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.tell(explain(error));
    }
  }

  /** Show a toast that moves do not remove, so that a racer has time to read it. @param {string} text */
  showAnnouncement(text) {
    this.#show(this.#announcement, text, ANNOUNCEMENT_MS);
  }

  /** @param {string} text */
  warn(text) {
    setText(this.#banner, text);
  }

  /** @param {HTMLElement} line @param {string} text @param {number} milliseconds */
  #show(line, text, milliseconds) {
    clearTimeout(this.#timers.get(line));
    setText(line, text);
    this.#timers.set(
      line,
      setTimeout(() => setText(line, ""), milliseconds),
    );
  }
}
