// A room, kept up to date and reconnected until it is closed. The Python client does the same.

import { Refusal, refusalOf } from "../rules/refusal.js";
import { Connection, socketPath } from "./connection.js";
import { RoomModel } from "./room-model.js";
import { savedTable, TableSaver } from "./saved-table.js";
import { forgetWayBack, rememberVisit } from "./storage.js";

const LONGEST_PAUSE_MS = 3000;
/** How long a racer who has reloaded waits for the server, before the saved table is shown. */
const SAVED_TABLE_AFTER_MS = 2000;
const NO_SEAT_TO_TAKE = ["roster_closed", "entries_closed"];

export class Client extends RoomModel {
  online = false;
  /** Why the client is offline. @type {Refusal | null} */
  offlineCause = null;
  /** The client has stopped for good, and will not reconnect. */
  closed = false;
  /** The server's address for friends. */
  origin = location.origin;

  #path;
  #watch;
  #isOverlay;
  #listener;
  #clockOffset = 0;
  #pauseMs = 0;
  #ownBoardIsCurrent = false;
  /** Whose boards this connection follows in this race. @type {string[]} */
  #following = [];
  /** @type {Connection | null} */
  #connection = null;
  /** @type {number | undefined} */
  #retry;
  #lifetime = new AbortController();
  #tableSaver = new TableSaver(this);

  /**
   * `listener` is called after each message has had its effect, and with null on other changes.
   * @param {Address} address @param {Identity} identity @param {"player" | "spectator" | "overlay"} role
   * @param {(message: Message | null) => void} listener
   */
  constructor(address, identity, role, listener) {
    super(address);
    this.identity = identity;
    this.#path = socketPath(address);
    this.#watch = role !== "player";
    this.#isOverlay = role === "overlay";
    this.#listener = listener;
    const { signal } = this.#lifetime;
    // A phone that wakes should not sit out a timer that was set before it slept.
    document.addEventListener("visibilitychange", () => this.#wake(), { signal });
    addEventListener("online", () => this.#wake(), { signal });
    addEventListener("pageshow", () => this.#wake(), { signal });
    addEventListener("offline", () => this.#connection?.lose(), { signal });
    // The rivals' bars change all the time, so they are saved when the page goes out of sight.
    document.addEventListener("visibilitychange", () => this.#tableSaver.save(), { signal });
    setTimeout(() => this.#restore() && this.#listener(null), SAVED_TABLE_AFTER_MS);
    this.#connect();
  }

  /** This connection has no seat, even if the player has one. */
  get isWatching() {
    return this.#watch;
  }

  /**
   * Setting the device's clock does not move it. It may stand still while the device sleeps, so
   * waking asks the server for the time.
   */
  get serverTime() {
    return performance.now() + this.#clockOffset;
  }

  /** The room's time, which stands still in a pause. */
  now() {
    return this.room.paused_at ?? this.serverTime;
  }

  /**
   * Change the player's own board at once. Its moves go out now, or when the connection is back.
   * @param {(ownBoard: import("./own-board.js").OwnBoard) => void} action
   */
  act(action) {
    if (!this.ownBoard || this.room.phase !== "racing") throw new Refusal("not_in_race");
    try {
      action(this.ownBoard);
    } finally {
      this.#sendMoves();
      this.#listener(null);
    }
  }

  /**
   * Follow these players' boards. Only a change is sent, so a view may call this on every update.
   * @param {string[]} players @returns {boolean} whether it asked
   */
  follow(players) {
    const sorted = [...players].sort();
    if (!this.online || sorted.join() === this.#following.join()) return false;
    this.#following = sorted;
    this.send("follow", { players });
    for (const player of this.boards.keys()) {
      if (!players.includes(player)) this.boards.delete(player); // the server stops updating it
    }
    return true;
  }

  /** @param {string} type @param {Record<string, unknown>} fields */
  send(type, fields = {}) {
    if (!this.online) throw new Refusal("offline", {}, "unavailable");
    this.#connection?.send({ type, ...fields });
  }

  /**
   * Send a request and wait for it to be taken. It rejects with a `Refusal`.
   * @template {string} Type @param {Type} type @param {Record<string, unknown>} fields
   * @returns {Promise<Extract<Message, {type: Type}>>} its answer, if it has one of its own type
   */
  async ask(type, fields = {}) {
    if (!this.online) throw new Refusal("offline", {}, "unavailable");
    const answer = await this.#connection?.ask({ type, ...fields });
    return /** @type {Extract<Message, {type: Type}>} */ (answer);
  }

  /** Take a seat, or give it up and watch. @param {boolean} seated */
  async sit(seated) {
    if (!seated) await this.ask("leave");
    await this.ask(seated ? "join" : "watch");
    this.#watch = !seated;
  }

  /** Leave the room for good, so that nothing in this browser leads back to it. */
  leave() {
    this.send("leave");
    forgetWayBack(this.storageKey);
    this.#tableSaver.forget();
  }

  close() {
    this.closed = true;
    this.#lifetime.abort();
    clearTimeout(this.#retry);
    this.#connection?.close();
  }

  #connect() {
    clearTimeout(this.#retry);
    this.#connection = new Connection(
      this.#path,
      this.identity,
      (message) => this.#onMessage(message),
      (cause) => this.#lost(cause),
    );
  }

  #wake() {
    if (document.hidden) return;
    if (this.#connection) this.#connection.probe();
    else this.#connect();
  }

  /** @param {Refusal} cause */
  #lost(cause) {
    this.#pauseMs = this.online ? 100 : Math.min(2 * this.#pauseMs + 100, LONGEST_PAUSE_MS);
    this.#connection = null;
    this.#following = [];
    this.online = this.#ownBoardIsCurrent = false;
    if (cause.isTemporary) {
      // A lost connection explains nothing, so a reason that the server gave earlier is kept.
      if (!this.offlineCause || cause.reason !== "link_lost") this.offlineCause = cause;
      this.#retry = setTimeout(() => this.#connect(), this.#pauseMs * (0.5 + Math.random() / 2));
      this.#restore();
    } else {
      this.offlineCause = cause;
      this.#tableSaver.forget();
      this.close();
    }
    this.#listener(null);
  }

  /** Go on from the saved table, as if the connection had been lost there. @returns {boolean} whether it did */
  #restore() {
    const saved = !this.hasEntered && !this.closed && !this.#watch && savedTable(this.code);
    if (!saved) return false;
    this.player = this.identity.player ?? "";
    this.#clockOffset = saved.serverTime - performance.now();
    for (const message of saved.messages) this.apply(message);
    this.offlineCause ??= new Refusal("link_lost", {}, "unavailable");
    return true;
  }

  /** @param {Message} message */
  #onMessage(message) {
    if (message.type === "dismissed") {
      this.#connection?.end(
        new Refusal(message.by_link ? "seat_passed" : message.reason, {}, "forbidden"),
      );
    } else if (message.type === "error" && !this.online) {
      if (NO_SEAT_TO_TAKE.includes(message.reason)) this.#enter(true);
      else this.#connection?.end(refusalOf(message));
    } else {
      const { race } = this;
      const wasPaused = this.online && this.isPaused;
      this.apply(message);
      if (race !== this.race) this.#following = [];
      if (wasPaused && !this.isPaused && this.ownBoard && this.room.phase === "racing")
        this.#resync();
      this.#followUp(message);
      if (["ack", "board", "error"].includes(message.type)) this.#sendMoves();
      if (this.#changesSavedTable(message)) this.#tableSaver.save();
      this.#listener(message);
    }
  }

  /** A racer's own board comes after the room, and until then the saved one is the better. @param {Message} message */
  #changesSavedTable(message) {
    if (message.type === "board") return Boolean(message.history);
    return message.type === "room" && (message.phase !== "racing" || Boolean(this.ownBoard));
  }

  /** @param {Message} message */
  #followUp(message) {
    switch (message.type) {
      case "welcome":
        this.player = message.player;
        this.origin = message.invite_url ?? location.origin;
        this.#clockOffset = message.now - performance.now();
        this.#enter(this.#watch);
        break;
      case "pong":
      case "clock":
        this.#clockOffset = message.now - performance.now();
        break;
      case "room":
        this.online = true;
        this.offlineCause = null;
        this.identity.ticket = undefined; // a ticket works once, so a reconnect must not send it
        break;
      case "board":
        if (message.history) this.#ownBoardIsCurrent = true;
        break;
      case "error":
        if (message.seq && message.race === this.ownBoard?.race && message.reason !== "paused")
          this.#refused(message.code, message.seq);
        break;
    }
  }

  /** @param {string} code @param {number} seq */
  #refused(code, seq) {
    if (code !== "out_of_order") {
      this.ownBoard?.reject(seq);
    } else if (this.#ownBoardIsCurrent) {
      this.#resync();
    }
  }

  /** Ask for the stored board, whose history shows which moves have to be sent again. */
  #resync() {
    this.#ownBoardIsCurrent = false;
    this.send("sync");
  }

  /** @param {boolean} watch */
  #enter(watch) {
    this.#watch = watch;
    this.#connection?.send(
      watch
        ? { type: "watch", overlay: this.#isOverlay }
        : { type: "join", ticket: this.identity.ticket },
    );
  }

  #sendMoves() {
    if (!this.ownBoard || this.room.phase !== "racing") return;
    const isUnfinished = this.ownBoard.playing || this.ownBoard.pending;
    const msLeft = Math.round((this.room.ends_at ?? 0) - this.now());
    const racingUntil = isUnfinished ? Date.now() + msLeft : 0;
    rememberVisit(this.storageKey, { seat: this.ownBoard.saved, racingUntil });
    if (!this.#ownBoardIsCurrent || this.isPaused) return;
    for (const request of this.ownBoard.outgoing()) this.#connection?.send(request);
  }
}
