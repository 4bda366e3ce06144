// A table whose game lives in this page alone, with the coach's words beside it.

import { score, withCardsFaceDown } from "../rules/board.js";
import { cardsIn } from "../rules/games.js";
import { celebrate } from "../table/celebration.js";
import { listenToPiles, tableAction } from "../table/keyboard.js";
import { CardPicker } from "../table/picker.js";
import { listenToPointer } from "../table/pointer.js";
import { Table } from "../table/table.js";
import { button, h, put, redraw, setText } from "../ui/dom.js";
import { openHowToPlay } from "../ui/how-to-play.js";
import { openPreferences } from "../ui/preferences.js";
import { setTitle } from "../ui/screens.js";
import { Toasts } from "../ui/toasts.js";
import { Toolbar } from "../ui/toolbar.js";
import { say } from "../ui/words.js";

const FACE = /((?:10|[2-9AJQK])[♣♠♥♦])/;
const SUIT_LETTERS = { "♣": "C", "♠": "S", "♥": "H", "♦": "D" };

/** @typedef {import("../ui/toolbar.js").Control} Control */
/** @typedef {{id: string, text: string, run: () => unknown}} Offer a button under the coach's words */
/**
 * @typedef {object} Activity a lesson, practice, a puzzle or a review
 * @property {string} title
 * @property {string} [heading] stands for a title that is too long for a phone
 * @property {() => (Control | false)[]} controls
 * @property {(move: Move) => void} [play] may throw a `Refusal`. Without it the table is only watched
 * @property {(event: KeyboardEvent) => boolean} [takeKey] whether it was one of its own keys
 * @property {Node} [figure] stands under the coach's words
 */

export class LocalTable {
  #subtitle = h("small");
  #score = h("span", { class: "score" });
  #words = h("div", { class: "words", role: "status" });
  #offers = h("div", { class: "row offers" });
  #toasts = new Toasts();
  #lifetime = new AbortController();
  /** It is aborted once the table has been left. */
  signal = this.#lifetime.signal;
  /** @type {Board | undefined} */
  #board;
  #activity;
  isCelebrating = false;
  /** Close the dialog, or go to another page. */
  leave = () => {};

  /** @param {Game} game @param {Activity} activity */
  constructor(game, activity) {
    this.game = game;
    this.#activity = activity;
    this.table = new Table(game, { watched: !activity.play });
    this.picker = new CardPicker(this.table, (move) => activity.play?.(move));
    this.toolbar = new Toolbar(
      () => [...activity.controls(), ...this.#commonControls()],
      (action) => this.#toasts.attempt(action),
    );
    listenToPointer(this.picker, (action) => this.#toasts.attempt(action));
    listenToPiles(this.picker, (action) => this.#toasts.attempt(action));
    this.table.element.append(this.#toasts.element);

    const close = button("×", () => this.leave(), "quiet leave");
    close.setAttribute("aria-label", say("web.close"));
    const title = h("h1", {}, h("span", {}, activity.heading ?? activity.title), this.#subtitle);
    const coach = { class: "coach", tabindex: -1, autofocus: true };
    this.coach = h("div", coach, this.#words, activity.figure, this.#offers);
    this.element = h(
      "div",
      { class: "race local" },
      h("div", { class: "hud" }, title, this.#score, close),
      h("div", { class: "felt" }, this.table.element),
      this.coach,
      this.toolbar.element,
    );
    addEventListener("keydown", (event) => this.#takeKey(event), { signal: this.signal });
  }

  /** @param {() => void} leave @returns {Page} */
  asPage(leave) {
    this.leave = leave;
    setTitle(this.#activity.title);
    return { element: h("main", {}, this.element), close: () => this.#lifetime.abort() };
  }

  /** Cover the page, which lives on beneath. Like any dialog, it closes when a room's race starts. */
  openOverPage() {
    const dialog = h("dialog", { class: "whole", "aria-label": this.#activity.title });
    put(dialog, this.element, h("div", { class: "unseen announcer", role: "log" }));
    dialog.addEventListener("close", () => {
      this.#lifetime.abort();
      dialog.remove();
    });
    this.leave = () => dialog.close();
    document.body.appendChild(dialog).showModal();
  }

  /**
   * @param {Board} board with every card known. Those that lie face down are shown so
   * @param {{playable?: boolean, marked?: Move, animated?: boolean}} how
   */
  show(board, { playable = false, marked, animated = true } = {}) {
    if (board !== this.#board) this.table.show(withCardsFaceDown(board), { animated });
    this.#board = board;
    this.picker.follow(playable ? this.table.board : null);
    this.picker.suggest(marked ?? null);
    setText(this.#score, `${score(board)}/${cardsIn(this.game)}`);
    this.toolbar.update();
  }

  /** @param {Board} won */
  async celebrate(won) {
    this.#board = won; // the celebration takes the last cards up, so `show` must leave them
    this.isCelebrating = true;
    this.show(won);
    await celebrate(this.table, won);
    this.isCelebrating = false;
  }

  /** @param {string} text */
  setSubtitle(text) {
    setText(this.#subtitle, text);
  }

  /**
   * Each line is a paragraph, and all but the first are in small print. The first offer is the chief one.
   * @param {(string | false | undefined)[]} lines @param {(Offer | false)[]} offers
   */
  speak(lines, offers = []) {
    const wanted = offers.filter((offer) => offer !== false);
    const hadFocus = this.#offers.contains(document.activeElement);
    redraw(this.#words, lines, () => lines.map((line) => line && h("p", {}, ...withCards(line))));
    redraw(this.#offers, wanted, () => wanted.map((offer, n) => this.#offerButton(offer, n)));
    if (hadFocus && !this.#offers.contains(document.activeElement))
      (this.#offers.querySelector("button") ?? this.coach).focus({ preventScroll: true });
  }

  /** Show a toast until the next move. @param {string} text */
  tell(text) {
    this.#toasts.tell(text);
  }

  /** @param {Offer} offer @param {number} n */
  #offerButton({ id, text, run }, n) {
    /** After a click the focus leaves the button, or Space would press it and not draw. @param {MouseEvent} event */
    const onclick = ({ detail }) => {
      if (detail) this.coach.focus({ preventScroll: true });
      this.#toasts.attempt(run);
    };
    return h("button", { type: "button", class: !n && "primary", "data-id": id, onclick }, text);
  }

  /** @returns {Control[]} */
  #commonControls() {
    const help = () => openHowToPlay(this.game, null);
    return [
      { id: "help", text: say("web.how_to_play"), key: "?", run: help },
      { id: "preferences", text: say("preference.title"), run: () => openPreferences() },
      { id: "leave", text: say("web.close"), key: "q", run: () => this.leave() },
    ];
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    const topmost = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    if (event.altKey || event.defaultPrevented || !topmost.contains(this.element)) return;
    const isPlain = !event.ctrlKey && !event.metaKey;
    const action = isPlain && tableAction(this.picker, event);
    if (action) this.#toasts.attempt(action);
    if (action || (isPlain && this.#activity.takeKey?.(event))) event.preventDefault();
    else this.toolbar.takeKey(event);
  }
}

/** A sentence in which each card stands out in its suit's colour. @param {string} text */
export const withCards = (text) =>
  text
    .split(FACE)
    .map((part, n) =>
      n % 2 ? h("b", { "data-suit": Reflect.get(SUIT_LETTERS, part.slice(-1)) }, part) : part,
    );
