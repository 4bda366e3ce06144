// One player, and what can be done about them.

import { confirmThen, openDialog, openForm } from "../ui/dialogs.js";
import { button, h, person, put } from "../ui/dom.js";
import { alertLine, labelled, submitTo } from "../ui/fields.js";
import { link, NEW_TAB } from "../ui/navigation.js";
import { copyButton } from "../ui/sharing.js";
import { dateAndTime, timeOfDay } from "../ui/times.js";
import { inALine, say } from "../ui/words.js";
import { admin } from "./access.js";
import { banWarning, openBan } from "./ban.js";
import { askReason, factList, fetched } from "./parts.js";
import { marksOf } from "./search.js";

/** @param {import("./parts.js").Staff} staff @param {string} id */
export const playerScreen = (staff, id) =>
  fetched(async () => {
    const standing = await admin("GET", `players/${encodeURIComponent(id)}`);
    return [new PlayerPanel(staff, standing).element];
  });

class PlayerPanel {
  element = h("section", { class: "panel stack" });
  #errorLine = alertLine();
  #staff;
  #standing;

  /** @param {import("./parts.js").Staff} staff @param {PlayerStanding} standing */
  constructor(staff, standing) {
    this.#staff = staff;
    this.#standing = standing;
    this.#draw();
  }

  #draw() {
    const { player, name, tag, created_at, moderator, ban } = this.#standing;
    const isOperator = this.#staff.role === "operator";
    put(
      this.element,
      h("h2", {}, person(name)),
      ban && banWarning(ban),
      factList([
        [say("staff.tag"), `#${tag}`],
        [say("staff.since"), created_at && dateAndTime(created_at)],
        [say("staff.marks"), marksOf(this.#standing)],
      ]),
      h("p", {}, link(`/player/${player}`, say("staff.their_page"), NEW_TAB)),
      moderator && !isOperator
        ? h("p", { class: "muted" }, say("staff.operator_only"))
        : h("div", { class: "row actions" }, ...this.#moderatorsButtons()),
      isOperator && h("div", { class: "row actions" }, ...this.#operatorsButtons()),
      this.#errorLine,
    );
  }

  #moderatorsButtons() {
    const { ban, unrated } = this.#standing;
    const askBan = () => openBan(this.#standing, (banned) => this.#onChanged(banned));
    return [
      ban && button(say("staff.unban"), () => this.#order("unban")),
      button(say(ban ? "staff.change_ban" : "staff.ban"), askBan, "danger"),
      button(say("staff.rename"), () => this.#openRename()),
      unrated
        ? button(say("staff.rate"), () => this.#order("rate"))
        : button(say("staff.unrate"), () => this.#openUnrate()),
    ];
  }

  #operatorsButtons() {
    const { name, moderator } = this.#standing;
    /** @param {string} key @param {() => unknown} run */
    const askingFirst = (key, run) =>
      button(say(`staff.${key}`), () =>
        confirmThen(say(`staff.ask_${key}`, { name }), say("ask.yes"), run),
      );
    return [
      moderator
        ? button(say("staff.dismiss"), () => this.#order("dismiss"))
        : askingFirst("appoint", () => this.#order("appoint")),
      askingFirst("code", () => submitTo(this.#errorLine, () => this.#showCode())),
    ];
  }

  /** @param {string} action */
  #pathOf(action) {
    return `players/${this.#standing.player}/${action}`;
  }

  /** @param {PlayerStanding} standing */
  #onChanged(standing) {
    this.#standing = standing;
    this.#draw();
    this.#staff.tell(say("staff.done"));
  }

  /** @param {string} action @param {object} [body] */
  async #send(action, body) {
    this.#onChanged(await admin("POST", this.#pathOf(action), body));
  }

  /** An action that needs no form. @param {string} action */
  #order(action) {
    submitTo(this.#errorLine, () => this.#send(action));
  }

  #openRename() {
    const { name } = this.#standing;
    const input = h("input", { required: true, autocomplete: "off" });
    openForm(
      say("staff.rename_title", { name }),
      say("staff.rename"),
      () => this.#send("rename", { name: input.value }),
      h("p", {}, say("staff.rename_about")),
      labelled(say("staff.new_name"), input),
    );
  }

  #openUnrate() {
    const order = {
      title: say("staff.unrate_title", { name: this.#standing.name }),
      about: say("staff.unrate_about"),
      action: say("staff.unrate"),
      path: this.#pathOf("unrate"),
    };
    askReason(order, (standing) => this.#onChanged(standing));
  }

  async #showCode() {
    const { transfer, expires_at } = await admin("POST", this.#pathOf("sign-in"));
    openDialog(
      inALine(say("staff.code"), this.#standing.name),
      h("div", { class: "row" }, h("p", { class: "code" }, transfer), copyButton(transfer)),
      h("p", {}, say("staff.code_about", { time: timeOfDay(expires_at) })),
    );
  }
}
