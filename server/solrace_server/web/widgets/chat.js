import { Refusal } from "../rules/refusal.js";
import { openDialog } from "../ui/dialogs.js";
import { button, h, person, redraw, setText } from "../ui/dom.js";
import { alertLine, form } from "../ui/fields.js";
import { chatPace, explain, label, say, sentences } from "../ui/words.js";

const CHAT_LENGTH = 500;

/** Empty unless the viewer is muted. @param {RoomState} room @param {string} viewer */
export const whyMuted = ({ muted, tournament }, viewer) =>
  muted?.some(({ player }) => player === viewer)
    ? say(tournament ? "refusal.muted" : "web.muted_by_host")
    : "";

export class Chat {
  /** A remark came while the chat was out of sight. */
  unread = false;
  #log = h("div", {
    class: "remarks",
    role: "group",
    tabindex: 0,
    "data-empty": say("web.chat_empty"),
    "aria-label": say("web.chat_history"),
  });
  #hint = h("p", { class: "muted small" });
  #error = alertLine();
  #send = h("button", {}, say("web.send"));
  #restrictions = "";
  input = h("input", {
    maxlength: CHAT_LENGTH,
    autocomplete: "off",
    enterkeyhint: "send",
    "aria-label": say("web.chat_message"),
    placeholder: say("web.chat_message"),
  });

  /** @param {RoomContext} page */
  constructor(page) {
    this.page = page;
    this.client = page.client;
    const send = () => this.#sendLine();
    const line = page.isGuest
      ? button(say("web.name_to_chat"), () => page.introduceGuest())
      : form("row", send, this.input, this.#send);
    this.element = h("div", { class: "chat" }, this.#log, this.#hint, this.#error, line);
    new ResizeObserver(() => this.#scrollToEnd()).observe(this.#log);
  }

  get isInSight() {
    return this.element.offsetParent !== null;
  }

  /** Focus the chat. If the screen has no room for it, it moves into a dialog until that closes. */
  open() {
    if (!this.isInSight) {
      const home = this.element.parentElement;
      const dialog = openDialog(label("do.chat"), this.element);
      dialog.addEventListener("close", () => home?.append(this.element));
    }
    this.input.focus();
    this.unread = false;
  }

  update() {
    const { room, player, chat, hidden, racing } = this.client;
    const muted = whyMuted(room, player);
    const restrictions = muted || (room.slow_chat ? chatPace(room.slow_chat) : "");
    if (restrictions !== this.#restrictions) setText(this.#error, "");
    this.#restrictions = restrictions;
    const aside = room.phase === "racing" && !racing && !muted && say("web.chat_aside");
    setText(this.#hint, sentences(restrictions, room.locked && say("web.locked"), aside));
    this.#send.disabled = Boolean(muted);
    const shown = chat.filter((remark) => !hidden.has(remark.player));
    const count = chat.length - shown.length;
    redraw(this.#log, [shown, count], () => {
      queueMicrotask(() => this.#scrollToEnd());
      const openHidden = () => this.page.openHidden();
      return [
        ...shown.map((remark) => this.#line(remark)),
        count > 0 && button(say("web.lines_hidden", { count }), openHidden, "link small"),
      ];
    });
  }

  /** A line that is refused goes back into the box, before whatever has been typed since. */
  async #sendLine() {
    const text = this.input.value;
    this.input.value = "";
    setText(this.#error, "");
    try {
      if (text.trim()) await this.client.ask("chat", { text });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.input.value = sentences(text, this.input.value);
      setText(this.#error, explain(error));
    }
  }

  /** A spectator's name is in brackets, since nothing keeps it from being a player's. @param {Remark} remark */
  #line(remark) {
    const { player, name, text, at } = remark;
    const seated = this.client.room.players.some((seat) => seat.player === player);
    const shown = person(seated ? name : `(${name})`);
    const onclick = () => this.page.openPerson(remark, remark);
    const opens = { type: "button", class: "link who", "aria-haspopup": "dialog", onclick };
    const who =
      player === this.client.player
        ? h("strong", { class: "me" }, shown)
        : h("button", { ...opens, "data-id": `${player} ${at}` }, shown);
    return h("p", {}, who, " ", h("bdi", {}, text));
  }

  #scrollToEnd() {
    this.#log.scrollTop = this.#log.scrollHeight;
  }
}
