// What a club's pages share: its heading and tabs, a body that is kept up to date, and its routes.

import { Feed } from "../client/feed.js";
import { greetServer } from "../client/greeting.js";
import { Refusal } from "../rules/refusal.js";
import { openForm } from "../ui/dialogs.js";
import { h, person, redraw, setText } from "../ui/dom.js";
import { framed, hero } from "../ui/frame.js";
import { link, reopen } from "../ui/navigation.js";
import { setTitle } from "../ui/screens.js";
import { Toasts } from "../ui/toasts.js";
import { explain, say } from "../ui/words.js";
import { callClub, clubPath, organises } from "./routes.js";
import { clubFacts } from "./words.js";

const LONGEST_WAIT_MS = 10_000;

/** In a season's address it stands for the one under way. */
export const CURRENT_SEASON = "current";

/** @typedef {"overview" | "season" | "members" | "settings" | "event"} Section */
/** @typedef {{club: ClubCard, isLarge?: boolean}} Shown a large one is not fetched again by a timer */

export class ClubScreen {
  #heading = h("div", { class: "stack club-heading" });
  #trouble = h("p", { class: "panel", role: "status" });
  #body = h("div", { class: "stack" });
  #toasts = new Toasts();
  #section;
  /** @type {Feed<any> | undefined} */
  #feed;
  /** Draw the body again from what has been fetched, after a change that only this page knows of. */
  redraw = () => {};

  /** @param {string} id @param {Section} section */
  constructor(id, section) {
    this.id = id;
    this.#section = section;
  }

  /**
   * It rejects with a `Refusal`.
   * @template {Shown} Value @param {() => Promise<Value>} fetchValue
   * @param {(value: Value) => import("../ui/dom.js").Child[]} build @returns {Promise<Page>}
   */
  async show(fetchValue, build) {
    let ownChanges = 0;
    const draw = () => {
      const { value, trouble } = feed;
      // The viewer has been removed, or the club dissolved. Opening the page again explains which.
      if (trouble && ["forbidden", "not_found"].includes(trouble.code)) return reopen();
      this.#drawHeading(value.club);
      setText(this.#trouble, trouble ? say("club.stale", { why: explain(trouble) }) : "");
      redraw(this.#body, [value, ownChanges], () => build(value));
    };
    /** @param {Value} value */
    const longestWait = ({ isLarge }) => (isLarge ? 0 : LONGEST_WAIT_MS);
    /** @type {Feed<Value>} */
    const feed = new Feed(await fetchValue(), fetchValue, longestWait, draw);
    this.#feed = feed;
    this.redraw = () => {
      ownChanges++;
      if (!feed.isClosed) draw();
    };
    // The greeting brings the server's time, and its address for the links that members hand on.
    if (feed.value.club.role) await greetServer().catch(() => {});
    draw();
    const page = framed("stack club", this.#heading, this.#trouble, this.#body);
    return { element: h("div", {}, page, this.#toasts.element), close: () => this.close() };
  }

  close() {
    this.#feed?.close();
  }

  async refresh() {
    await this.#feed?.refresh();
  }

  /** It rejects with a `Refusal`. @param {string} method @param {string} route @param {object} [body] */
  call(method, route, body) {
    return callClub(this.id, method, route, body);
  }

  /** Call a route, and show what it has changed. It rejects with a `Refusal`. @param {string} method @param {string} route @param {object} [body] */
  async change(method, route, body) {
    const answer = await this.call(method, route, body);
    await this.refresh();
    return answer;
  }

  /** Run an action that has no form, and say in a toast why it is refused. @param {() => Promise<unknown>} action */
  async attempt(action) {
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#toasts.tell(explain(error));
    }
  }

  /** @param {ClubCard} club */
  #drawHeading(club) {
    const { name, members, visibility, role } = club;
    setTitle(name);
    redraw(this.#heading, [name, members, visibility, role], () => [
      hero(person(name), clubFacts(club)),
      this.#tabs(club),
    ]);
  }

  /** @param {ClubCard} club */
  #tabs(club) {
    /** @param {Section} section @param {string[]} parts */
    const tab = (section, ...parts) =>
      link(clubPath(this.id, ...parts), say(`club.tab_${section}`), {
        "aria-current": section === this.#section && "page",
        "data-id": section,
      });
    return h(
      "nav",
      { class: "tabs", "aria-label": say("club.sections") },
      tab("overview"),
      tab("season", "season", CURRENT_SEASON),
      club.role && tab("members", "members"),
      organises(club) && tab("settings", "settings"),
    );
  }
}

/**
 * Say what an action would do, and do it only if that is agreed to. A refusal is shown in the dialog.
 * @param {string} action @param {string} consequence @param {() => Promise<unknown>} submit
 */
export const askFirst = (action, consequence, submit) =>
  openForm(action, action, submit, h("p", { tabindex: -1, autofocus: true }, consequence));
