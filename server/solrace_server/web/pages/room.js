// A room's page: it asks for a name, keeps the client, and shows one of the room's views.

import { announce, h, put } from "../dom.js";
import { variantOf } from "../games.js";
import { Client } from "../link/client.js";
import { refusalOf } from "../link/connection.js";
import { changePreferences, preferences, rememberVisit, visitTo } from "../memory.js";
import { goTo, reopen } from "../navigation.js";
import { load } from "../parts.js";
import { Refusal } from "../rules/refusal.js";
import { explain, say } from "../words.js";
import { closeDialogs, confirmThen } from "./dialogs.js";
import { closedDoor, connectingDoor, nameDoor, ticketDoor } from "./door.js";
import { STRENGTHS } from "./host.js";
import { askName } from "./name.js";
import { News } from "./news.js";
import { troubleOf } from "./notice.js";
import { Toasts } from "./toasts.js";
import { isShortcut } from "./toolbar.js";
import { Views } from "./views.js";

const THINKING_MS = 60_000;

export class RoomPage {
  #frame = h("div");
  toasts = new Toasts();
  element = h("div", {}, this.#frame, this.toasts.element);
  /** @type {Client | undefined} */
  #client;
  views = new Views(this);
  /** @type {import("./views.js").View | undefined} */
  #view;
  /** @type {News | undefined} */
  #news;
  #stage = "";
  #wasCaster = false;
  #ticker = setInterval(() => this.#tick(), 250);
  #lifetime = new AbortController();

  /** @param {Address} address */
  constructor(address) {
    const visit = visitTo(address.key ?? address.code);
    this.address = address;
    this.code = address.code;
    const wantsToWatch = new URLSearchParams(location.search).has("watch") && !address.ticket;
    this.watch = !address.code || wantsToWatch;
    this.alone = Boolean(visit.alone);
    const { signal } = this.#lifetime;
    addEventListener("keydown", (event) => isShortcut(event) && this.#view?.takeKey?.(event), {
      signal,
    });
    addEventListener("resize", () => this.update(), { signal });
    document.addEventListener("visibilitychange", () => this.#tick(), { signal });
    const name = visit.name ?? preferences.name;
    /** A watch-only link asks nothing. A name is needed only to chat, or to be picked as a caster. */
    this.isGuest = !name && !address.code;
    if (address.ticket)
      put(
        this.#frame,
        ticketDoor(this.code, name, (chosen) => this.#enter(chosen)),
      );
    else if (name || this.isGuest) this.#enter(name || say("web.guest"));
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

  /** @param {string} text @param {number} [milliseconds] */
  tell(text, milliseconds) {
    this.toasts.tell(text, milliseconds);
  }

  /** @param {"wall" | "lobby"} view */
  show(view) {
    closeDialogs();
    this.views.wanted = view;
    this.update();
  }

  followPreferences() {
    if (this.client.racing) this.client.act((seat) => seat.sendSafeCards(preferences.sendSafe));
  }

  /** The address says which, so that a reload keeps it. @param {boolean} seated */
  takeSeat(seated) {
    /** @param {boolean} watching */
    const note = (watching) =>
      history.replaceState(null, "", `/r/${this.code}${watching ? "?watch" : ""}`);
    note(!seated); // the room shows the change before the request's answer has come
    this.client.sit(seated).then(
      () => this.update(),
      (refusal) => {
        if (this.client.closed) return; // the address may be another page's by now
        note(this.client.isWatching);
        this.tell(explain(refusal));
      },
    );
  }

  introduceGuest() {
    askName("", (name) => {
      rememberVisit(this.client.place, { name });
      reopen();
    });
  }

  leave() {
    const { client } = this;
    const go = () => {
      if (client.online) {
        client.send("leave");
        rememberVisit(client.place, {
          name: undefined,
          alone: false,
          racingUntil: 0,
          wayBack: undefined,
        });
      }
      goTo("/");
    };
    if (!client.online) confirmThen(say("web.leave_offline"), say("web.leave"), go);
    else if (client.racing && this.alone)
      confirmThen(say("ask.give_up"), say("ask.give_up_yes"), go);
    else if (client.racing) confirmThen(say("ask.quit"), say("ask.leave"), go);
    else if (this.#wouldWithdraw) confirmThen(say("tournament.ask_withdraw"), say("web.leave"), go);
    else go();
  }

  get #wouldWithdraw() {
    const { room, me, isWatching } = this.client;
    return room.tournament?.status === "running" && me && !isWatching;
  }

  // Getting in.

  /** @param {string} name @param {string} complaint */
  #askName(name, complaint) {
    put(
      this.#frame,
      nameDoor(this.code, this.watch, name, complaint, (typed) => this.#enter(typed)),
    );
  }

  /** @param {string} name */
  #enter(name) {
    put(this.#frame, connectingDoor(this.code));
    this.#client = new Client(this.address, name, this.watch, (message) => this.#hear(message));
  }

  /** @param {string} name @param {Refusal} cause */
  #turnedAway(name, cause) {
    closeDialogs();
    this.toasts.warn("");
    this.element.append(this.toasts.element);
    this.#view = undefined;
    if (["bad_name", "name_taken"].includes(cause.code)) this.#askName(name, explain(cause));
    else put(this.#frame, closedDoor(this.code, cause));
  }

  // From the client.

  /** @param {Message | null} message */
  #hear(message) {
    const { client } = this;
    if (client.closed && client.trouble)
      return this.#turnedAway(client.identity.name, client.trouble);
    if (message?.type === "room" && !this.#news) this.#arrive();
    if (message?.type === "room") this.#rememberWayBack(message);
    if (message?.type === "board" && message.history) this.followPreferences();
    if (message?.type === "chat") this.#hearRemark(message.remark);
    if (message?.type === "queued") this.tell(say("notice.thinking"), THINKING_MS);
    if (message?.type === "hint") this.views.race?.showHint(message);
    if (message?.type === "review" && message.race === client.results?.race) {
      this.tell("");
      const { game } = this;
      load.review().then(({ openReview }) => openReview(game, message));
    }
    if (message?.type === "log" && !message.whole) this.views.hall?.hearOf(message.entries[0]);
    // A pause speaks for itself.
    if (message?.type === "error" && message.reason !== "paused")
      this.tell(explain(refusalOf(message)));
    this.update();
  }

  #arrive() {
    const { client } = this;
    const { name } = client.identity;
    this.#news = new News(client);
    this.#wasCaster = client.isCaster;
    if (this.isGuest) return;
    rememberVisit(client.place, { name });
    if (this.address.ticket) history.replaceState(null, "", `/r/${this.code}`);
    if (!this.alone && !preferences.name) changePreferences({ name });
    if (!this.alone || client.room.phase !== "lobby") return;
    if (visitTo(this.code).bots) {
      for (const strength of STRENGTHS) client.send("add_bot", { strength });
      rememberVisit(this.code, { bots: false });
    }
    client.send("start");
  }

  /** The front page leads back to a tournament that is not over. @param {RoomState} room */
  #rememberWayBack({ tournament }) {
    const { code, me, runsThings, isWatching } = this.client;
    const belongs = tournament && tournament.status !== "over" && (me || runsThings);
    const wayBack = belongs ? `/r/${code}${isWatching ? "?watch" : ""}` : undefined;
    if (code && wayBack !== visitTo(code).wayBack) rememberVisit(code, { wayBack });
  }

  /** @param {Remark} remark */
  #hearRemark({ player, name, text }) {
    if (player === this.client.player) return;
    if (this.#view?.surface && !this.#view.chat.isInSight) {
      this.#view.chat.unread = true;
      this.tell(`${name}: ${text.replace(/^(.{100}).+/u, "$1…")}`);
    } else {
      announce(`${name}: ${text}`);
    }
  }

  update() {
    const client = this.#client;
    if (!client || client.closed) return;
    this.toasts.warn(troubleOf(client));
    if (!client.hasEntered) return;

    this.#followStage();
    if (client.isCaster && !this.#wasCaster) this.tell(say("notice.caster"));
    this.#wasCaster = client.isCaster;
    const view = this.views.choose();
    if (view && view !== this.#view) {
      this.#view = view;
      client.follow([]); // a wall will say what it needs
      put(this.#frame, view.element);
      (view.surface ?? this.element).append(this.toasts.element);
      scrollTo(0, 0);
    }
    view?.update();
    this.#news?.update();
  }

  /** When the phase changes, whatever belonged to the last one goes. */
  #followStage() {
    const { phase, race, tournament } = this.client.room;
    const [wasPhase, wasRace] = this.#stage.split(" ");
    if (phase === wasPhase && `${race}` === wasRace) return;
    this.#stage = `${phase} ${race}`;
    if (!tournament) this.tell(wasPhase && phase === "lobby" ? say("notice.cancelled") : "");
    this.views.clear(phase === "finished" && `${race}` === wasRace);
    // An organiser may be in the middle of a form when a round begins or ends.
    if (!tournament || !this.client.runsThings || this.client.isInRound) closeDialogs();
  }

  #tick() {
    if (!this.#client?.hasEntered || this.#client.closed) return;
    this.#view?.tick?.();
    this.#news?.update();
  }
}
