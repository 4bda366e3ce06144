// A room's page: it asks for a name, keeps the client, and shows the lobby or the race.

import { announce, h, put, setText } from "../dom.js";
import { variantOf } from "../games.js";
import { Client } from "../link/client.js";
import { refusalOf } from "../link/connection.js";
import { changeTastes, rememberVisit, tastes, visitTo } from "../memory.js";
import { goTo } from "../navigation.js";
import { Refusal } from "../rules/refusal.js";
import { explain, say } from "../words.js";
import { ranked } from "./bars.js";
import { closeDialogs, confirmThen } from "./dialogs.js";
import { closedDoor, connectingDoor, nameDoor } from "./door.js";
import { STRENGTHS } from "./host.js";
import { Lobby } from "./lobby.js";
import { News } from "./news.js";
import { troubleOf } from "./notice.js";
import { Race } from "./race.js";
import { openReview } from "./review.js";

const TOAST_MS = 4500;
const THINKING_MS = 60_000;

export class RoomPage {
  /** Whose board is on the table. @type {string | null} */
  shown = null;
  #view = h("div");
  #toast = h("p", { class: "toast", role: "status" });
  #banner = h("p", { class: "banner", role: "status" });
  #overlay = h("div", { class: "overlay" }, this.#banner, this.#toast);
  element = h("div", {}, this.#view, this.#overlay);
  /** @type {Client | undefined} */
  #client;
  /** @type {Lobby | undefined} */
  #lobby;
  /** @type {Race | undefined} */
  #race;
  /** @type {News | undefined} */
  #news;
  #stage = "";
  /** @type {((problem: string) => void) | undefined} */
  #awaited;
  /** @type {number | undefined} */
  #toastTimer;
  #ticker = setInterval(() => this.#tick(), 250);
  #lifetime = new AbortController();

  /** @param {string} code @param {boolean} watch */
  constructor(code, watch) {
    const visit = visitTo(code);
    this.code = code;
    this.watch = watch;
    this.alone = Boolean(visit.alone);
    const { signal } = this.#lifetime;
    addEventListener("keydown", (event) => this.#takeKey(event), { signal });
    addEventListener("resize", () => this.update(), { signal });
    document.addEventListener("visibilitychange", () => this.#tick(), { signal });
    const name = visit.name ?? tastes.name;
    if (name) this.#enter(name);
    else this.#askName("", "");
  }

  get client() {
    if (!this.#client) throw new Error("Nobody has entered yet");
    return this.#client;
  }

  /** The game on the table: the last race's, even if the host has since chosen another. */
  get game() {
    return variantOf(this.client.results ?? this.client.room.settings);
  }

  close() {
    this.#client?.close();
    this.#lifetime.abort();
    clearInterval(this.#ticker);
  }

  // What the views ask for.

  /** Run an action, and say why if it is refused. @param {() => void} action */
  attempt(action) {
    try {
      this.tell("");
      action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.tell(explain(error));
    }
  }

  /** @param {string} type @param {Record<string, unknown>} [fields] */
  send(type, fields) {
    this.attempt(() => this.client.send(type, fields));
  }

  /** Send a request that `room` answers. @param {string} type @param {Record<string, unknown>} fields @returns {Promise<string>} what was wrong, if anything */
  request(type, fields) {
    if (!this.client.online) return Promise.resolve(say("refusal.offline"));
    this.client.send(type, fields);
    return new Promise((resolve) => {
      this.#awaited = resolve;
    });
  }

  /** @param {string} text */
  tell(text, milliseconds = TOAST_MS) {
    clearTimeout(this.#toastTimer);
    setText(this.#toast, text);
    this.#toastTimer = setTimeout(() => setText(this.#toast, ""), milliseconds);
  }

  /** @param {string} player */
  mayView(player) {
    const { client } = this;
    if (client.results || player === client.player) return true;
    return !client.racing && client.room.settings.boards === "everyone";
  }

  /** After a race, null goes back to the results. @param {string | null} player */
  showBoard(player) {
    const { client } = this;
    this.shown = player;
    client.follow(player && !(player === client.player && client.seat) ? [player] : []);
    this.update();
  }

  followTastes() {
    if (this.client.racing) this.client.act((seat) => seat.sendSafeCards(tastes.sendSafe));
  }

  /** The address says which, so that a reload keeps it. @param {boolean} seated */
  takeSeat(seated) {
    this.attempt(() => {
      for (const request of seated ? ["join"] : ["leave", "watch"]) this.client.send(request);
      history.replaceState(null, "", `/r/${this.code}${seated ? "" : "?watch"}`);
    });
  }

  leave() {
    const { client } = this;
    const go = () => {
      if (client.online) {
        client.send("leave");
        rememberVisit(this.code, { name: undefined, alone: false, racingUntil: 0 });
      }
      goTo("/");
    };
    if (!client.online) confirmThen(say("web.leave_offline"), say("web.leave"), go);
    else if (client.racing && this.alone)
      confirmThen(say("ask.give_up"), say("ask.give_up_yes"), go);
    else if (client.racing) confirmThen(say("ask.quit"), say("ask.leave"), go);
    else go();
  }

  // Getting in.

  /** @param {string} name @param {string} complaint */
  #askName(name, complaint) {
    put(
      this.#view,
      nameDoor(this.code, this.watch, name, complaint, (typed) => this.#enter(typed)),
    );
  }

  /** @param {string} name */
  #enter(name) {
    put(this.#view, connectingDoor(this.code));
    this.#client = new Client(this.code, name, this.watch, (message) => this.#hear(name, message));
  }

  /** @param {string} name @param {Refusal} cause */
  #turnedAway(name, cause) {
    closeDialogs();
    setText(this.#banner, "");
    if (["bad_name", "name_taken"].includes(cause.code)) this.#askName(name, explain(cause));
    else put(this.#view, closedDoor(this.code, cause));
  }

  // From the client.

  /** @param {string} name @param {Message | null} message */
  #hear(name, message) {
    const { client } = this;
    if (client.closed && client.trouble) return this.#turnedAway(name, client.trouble);
    if (message?.type === "room" && !this.#news) this.#arrive(name);
    if (message?.type === "board" && message.history) this.followTastes();
    if (message?.type === "chat") this.#hearRemark(message.remark);
    if (message?.type === "queued") this.tell(say("notice.thinking"), THINKING_MS);
    if (message?.type === "hint") this.#race?.showHint(message);
    if (message?.type === "review" && message.race === client.results?.race) {
      this.tell("");
      openReview(this.game, message);
    }
    const problem = message?.type === "error" ? explain(refusalOf(message)) : "";
    if (this.#awaited && (problem || message?.type === "room")) {
      this.#awaited(problem);
      this.#awaited = undefined;
    } else if (problem) {
      this.tell(problem);
    }
    this.update();
  }

  /** @param {string} name */
  #arrive(name) {
    const { client } = this;
    this.#news = new News(client);
    rememberVisit(this.code, { name });
    if (!this.alone && !tastes.name) changeTastes({ name });
    if (!this.alone || client.room.phase !== "lobby") return;
    if (visitTo(this.code).bots) {
      for (const strength of STRENGTHS) client.send("add_bot", { strength });
      rememberVisit(this.code, { bots: false });
    }
    client.send("start");
  }

  /** @param {Remark} remark */
  #hearRemark({ player, name, text }) {
    if (player === this.client.player) return;
    if (this.#race?.element.isConnected && !this.#race.showsChat) {
      this.#race.missChat();
      this.tell(`${name}: ${text.replace(/^(.{100}).+/u, "$1…")}`);
    } else {
      announce(`${name}: ${text}`);
    }
  }

  update() {
    const client = this.#client;
    if (!client || client.closed) return;
    setText(this.#banner, troubleOf(client));
    if (!client.hasEntered) return;

    this.#followStage();
    const { phase } = client.room;
    if (phase === "racing" && !this.shown) {
      const first = client.seat ? client.player : ranked(client.progress.values())[0]?.player;
      if (first && this.mayView(first)) return this.showBoard(first);
    }
    const atTable =
      phase === "countdown" || phase === "racing" || this.shown || this.#race?.celebrating;
    this.#lobby ??= new Lobby(this);
    if (atTable) this.#race ??= new Race(this);
    const view = (atTable && this.#race) || this.#lobby;
    if (!view.element.isConnected) {
      put(this.#view, view.element);
      (view instanceof Race ? view.table.element : this.element).append(this.#overlay);
      scrollTo(0, 0);
    }
    view.update();
    this.#news?.update();
  }

  /** When the phase changes, whatever belonged to the last one goes. */
  #followStage() {
    const { phase, race } = this.client.room;
    const [wasPhase, wasRace] = this.#stage.split(" ");
    if (phase === wasPhase && `${race}` === wasRace) return;
    this.#stage = `${phase} ${race}`;
    this.shown = null;
    this.tell(wasPhase && phase === "lobby" ? say("notice.cancelled") : "");
    if (phase !== "finished" || `${race}` !== wasRace) this.#race = undefined;
    closeDialogs();
  }

  #tick() {
    if (!this.#client?.hasEntered || this.#client.closed) return;
    if (this.#race?.element.isConnected) this.#race.tick();
    this.#news?.update();
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    const { target } = event;
    if (event.altKey || document.querySelector("dialog[open]") || !this.#race?.element.isConnected)
      return;
    if (!(target instanceof HTMLInputElement)) this.#race.takeKey(event);
    else if (event.key === "Escape") target.blur();
  }
}
