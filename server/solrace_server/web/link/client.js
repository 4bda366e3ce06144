// A place in a room, kept up to date and reconnected until it is closed. It follows client.py.

import { variantOf } from "../games.js";
import { rememberVisit, visitTo } from "../memory.js";
import { Refusal } from "../rules/refusal.js";
import { Connection, refusalOf } from "./connection.js";
import { Seat } from "./seat.js";

const CHAT_HISTORY = 50;
const LONGEST_PAUSE_MS = 3000;

export class Client {
  player = "";
  /** @type {RoomState | null} */
  #room = null;
  /** @type {Seat | null} */
  seat = null;
  /** @type {Map<string, ProgressRow>} */
  progress = new Map();
  /** @type {Map<string, Snapshot>} */
  boards = new Map();
  /** @type {Results | null} */
  results = null;
  /** @type {Remark[]} */
  chat = [];
  /** @type {string | undefined} */
  commitment;
  /** Moves that were made here, and reached the server only after the race or never. */
  lateMoves = 0;
  online = false;
  /** Why the client is offline. @type {Refusal | null} */
  trouble = null;
  /** It has stopped trying. */
  closed = false;
  /** The server's address for friends. */
  origin = location.origin;

  #name;
  #watch;
  #listener;
  #race = 0;
  #clockOffset = 0;
  #pauseMs = 0;
  #seatIsCurrent = false;
  /** @type {string[]} */
  #following = [];
  /** @type {Connection | null} */
  #connection = null;
  /** @type {number | undefined} */
  #retry;
  #lifetime = new AbortController();

  /**
   * `listener` is called after each message has had its effect, and with null on other changes.
   * @param {string} code @param {string} name @param {boolean} watch
   * @param {(message: Message | null) => void} listener
   */
  constructor(code, name, watch, listener) {
    this.code = code;
    this.#name = name;
    this.#watch = watch;
    this.#listener = listener;
    const { signal } = this.#lifetime;
    // A phone that wakes should not sit out a timer that was set before it slept.
    document.addEventListener("visibilitychange", () => this.#wake(), { signal });
    addEventListener("online", () => this.#wake(), { signal });
    addEventListener("pageshow", () => this.#wake(), { signal });
    addEventListener("offline", () => this.#connection?.lose(), { signal });
    this.#connect();
  }

  get hasEntered() {
    return this.#room !== null;
  }

  get room() {
    if (!this.#room) throw new Error("The client has not entered its room yet");
    return this.#room;
  }

  /** Whether this player may move now. */
  get racing() {
    return this.room.phase === "racing" && Boolean(this.seat?.playing);
  }

  get isHost() {
    return this.room.host === this.player;
  }

  /** This player's place among the seated. */
  get me() {
    return this.room.players.find((seat) => seat.player === this.player);
  }

  /** The server's time. The wall clock carries it, since it goes on while a phone sleeps. */
  now() {
    return Date.now() + this.#clockOffset;
  }

  /** Change the seat at once. Its moves go out now, or when the link is back. @param {(seat: Seat) => void} action */
  act(action) {
    if (!this.seat || this.room.phase !== "racing") throw new Refusal("not_in_race");
    try {
      action(this.seat);
    } finally {
      this.#sendMoves();
      this.#listener(null);
    }
  }

  /** @param {string[]} players */
  follow(players) {
    this.#following = players;
    if (this.online) this.send("follow", { players });
  }

  /** @param {string} type @param {Record<string, unknown>} fields */
  send(type, fields = {}) {
    if (!this.online) throw new Refusal("offline", {}, "unavailable");
    if (["join", "watch", "leave"].includes(type)) this.#watch = type !== "join";
    this.#connection?.send({ type, ...fields });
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
      `/ws/${encodeURIComponent(this.code)}`,
      this.#name,
      (message) => this.#hear(message),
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
    this.online = this.#seatIsCurrent = false;
    if (cause.code === "unavailable") {
      this.trouble ??= cause;
      this.#retry = setTimeout(() => this.#connect(), this.#pauseMs * (0.5 + Math.random() / 2));
    } else {
      this.trouble = cause;
      this.close();
    }
    this.#listener(null);
  }

  /** @param {Message} message */
  #hear(message) {
    if (message.type === "dismissed") {
      this.#connection?.end(new Refusal(message.reason, {}, "forbidden"));
    } else if (message.type === "error" && !this.online) {
      this.#connection?.end(refusalOf(message));
    } else {
      this.#learn(message);
      if (["ack", "board", "error"].includes(message.type)) this.#sendMoves();
      this.#listener(message);
    }
  }

  /** @param {Message} message */
  #learn(message) {
    switch (message.type) {
      case "welcome":
        this.player = message.player;
        this.origin = message.invite_url ?? location.origin;
        this.#clockOffset = message.now - Date.now();
        this.#connection?.send({ type: this.#watch ? "watch" : "join" });
        break;
      case "pong":
        this.#clockOffset = message.now - Date.now();
        break;
      case "room":
        this.#learnRoom(message);
        break;
      case "board":
      case "live_board":
        if (message.history) this.#learnOwnBoard(message.race, message.history);
        else this.boards.set(message.player, message);
        break;
      case "ack":
        this.seat?.acknowledge(message);
        break;
      case "progress":
        for (const row of message.players) this.progress.set(row.player, row);
        if (this.progress.get(this.player)?.done) this.seat?.stop();
        break;
      case "results":
        this.results = message;
        this.#settleWith(message);
        break;
      case "chat":
        this.chat = [...this.chat, message.remark].slice(-CHAT_HISTORY);
        break;
      case "chat_history":
        this.chat = message.remarks;
        break;
      case "error":
        if (message.seq && message.race === this.seat?.race)
          this.#refused(message.code, message.seq);
        break;
    }
  }

  /** @param {RoomState} room */
  #learnRoom(room) {
    this.#room = room;
    const race = room.phase === "racing" || room.phase === "finished" ? room.race : 0;
    if (race !== this.#race) {
      this.#race = race;
      this.seat = this.results = null;
      this.commitment = this.#firstCommitment(race, room.commitment);
      this.progress.clear();
      this.boards.clear();
      this.#following = [];
    }
    if (!this.online) {
      this.online = true;
      this.trouble = null;
      if (this.#following.length) this.follow(this.#following);
    }
  }

  /** Only one that was heard before the seed proves anything. @param {number} race @param {string} [commitment] */
  #firstCommitment(race, commitment) {
    if (commitment && visitTo(this.code).promise?.race !== race) {
      rememberVisit(this.code, { promise: { race, commitment } });
    }
    const { promise } = visitTo(this.code);
    return promise?.race === race ? promise.commitment : undefined;
  }

  /** @param {number} race @param {LineHistory} history */
  #learnOwnBoard(race, history) {
    if (this.seat) {
      this.seat.reconcile(history);
    } else {
      const { seat: saved } = visitTo(this.code);
      const kept = saved?.race === race ? saved : { race, steps: [], done: false };
      const { settings } = this.room;
      this.seat = new Seat(variantOf(settings), settings.undo, history, kept);
    }
    this.#seatIsCurrent = true;
  }

  /** Queued moves that missed the end of the race are not part of it. @param {Results} results */
  #settleWith({ standings }) {
    rememberVisit(this.code, { racingUntil: 0 });
    const counted = standings.find((row) => row.player === this.player)?.moves;
    const { seat } = this;
    this.lateMoves = seat && counted !== undefined ? seat.acked + seat.pending - counted : 0;
    if (seat?.pending) this.seat = null; // the final board is then the server's
  }

  /** @param {string} code @param {number} seq */
  #refused(code, seq) {
    if (code !== "out_of_order") {
      this.seat?.reject(seq);
    } else if (this.#seatIsCurrent) {
      this.#seatIsCurrent = false;
      this.send("sync");
    }
  }

  #sendMoves() {
    if (!this.seat || this.room.phase !== "racing") return;
    const racingUntil = this.seat.playing ? (this.room.ends_at ?? 0) - this.#clockOffset : 0;
    rememberVisit(this.code, { seat: this.seat.kept, racingUntil });
    if (!this.#seatIsCurrent) return;
    for (const request of this.seat.outgoing()) this.#connection?.send(request);
  }
}
