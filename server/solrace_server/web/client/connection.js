// One WebSocket, from its `hello` to its end.

import { noAnswer, Refusal, refusalOf } from "../rules/refusal.js";
import { syncCookies } from "./api.js";
import {
  choosePlayer,
  forget,
  knownPlayer,
  markSignedOut,
  read,
  rememberPlayer,
  tabPlayer,
  write,
} from "./storage.js";

// A page cannot see WebSocket pings, and a dead connection can look open for minutes.
const HEARTBEAT_MS = 5000;
const ANSWER_TIMEOUT_MS = 5000;

/** The server closes the connection after these, and another would fare no better. */
const FINAL_REASONS = ["banned", "banned_until", "signed_out", "room_closed"];

/** @param {Identity} identity @returns {Outgoing} */
function hello({ player, name, transfer, ticket, screen }) {
  const common = { type: "hello", ticket, patches: true };
  if (screen) return { ...common, name: screen, ...read(`screen.${screen}`, {}) };
  if (player) {
    const { token } = knownPlayer(player);
    return token ? { ...common, token } : { ...common, player };
  }
  const guest = !(name || transfer || ticket);
  return { ...common, name, transfer, guest, language: document.documentElement.lang };
}

/**
 * A changed copy of a message. The changes are operations of JSON Patch.
 * @param {Message} base @param {Change[]} changes @returns {Message}
 */
function patched(base, changes) {
  const message = structuredClone(base);
  for (const { op, path, value } of changes) {
    const steps = path.split("/").slice(1);
    const key = steps.pop() ?? "";
    const parent = steps.reduce((part, step) => part[step], /** @type {any} */ (message));
    const added = op === "remove" ? [] : [value];
    if (Array.isArray(parent)) parent.splice(Number(key), op === "add" ? 0 : 1, ...added);
    else if (op === "remove") delete parent[key];
    else parent[key] = value;
  }
  return message;
}

/** @typedef {{type: string, answer?: Message, resolve: (answer?: Message) => void, reject: (cause: Refusal) => void}} Question */

export class Connection {
  #socket;
  #onMessage;
  #onEnd;
  #identity;
  #heartbeat = setInterval(() => this.probe(), HEARTBEAT_MS);
  /** Runs while an answer is overdue. @type {number | undefined} */
  #watchdog;
  #greeted = false;
  /** For each ping that is unanswered, the request that it follows, if any. @type {(Question | null)[]} */
  #pings = [];
  /** The last `room` and `table`, to which a `patch` applies. @type {Record<string, Message>} */
  #patchBases = {};

  /**
   * `onMessage` gets every message but a refusal of the opening. `onEnd` is called once, unless `close` comes first.
   * @param {string} path @param {Identity} identity is brought up to date by `welcome`
   * @param {(message: Message) => void} onMessage @param {(cause: Refusal) => void} onEnd
   * @param {Outgoing} opening the first request: only `peek` may take the place of `hello`
   */
  constructor(path, identity, onMessage, onEnd, opening = hello(identity)) {
    this.#identity = identity;
    this.#onMessage = onMessage;
    this.#onEnd = onEnd;
    this.#socket = new WebSocket(location.origin.replace("http", "ws") + path, "solrace.json.v1");
    this.#socket.onopen = () => this.send(opening);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.lose(event.code === 1001 ? "server_stopped" : undefined);
    this.#watchdog = setTimeout(() => this.lose(), 2 * ANSWER_TIMEOUT_MS);
  }

  /** @param {Outgoing} request */
  send(request) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  /**
   * Answers come in order, so a request has had its answer, or needs none, by the `pong` after it.
   * @param {Outgoing} request @returns {Promise<Message | undefined>} the message of the same type
   */
  ask(request) {
    return new Promise((resolve, reject) => {
      this.#ping(null);
      this.send(request);
      this.#ping({ type: request.type, resolve, reject });
    });
  }

  /** Find out soon whether the connection is alive. */
  probe() {
    if (!this.#greeted) return;
    this.#ping(null);
    this.#watchdog ??= setTimeout(() => this.lose(), ANSWER_TIMEOUT_MS);
  }

  lose(reason = "link_lost") {
    this.end(new Refusal(reason, {}, "unavailable"));
  }

  /** @param {Refusal} cause */
  end(cause) {
    this.close();
    this.#onEnd(cause);
  }

  close() {
    clearInterval(this.#heartbeat);
    clearTimeout(this.#watchdog);
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    for (const question of this.#pings.splice(0)) question?.reject(noAnswer());
  }

  /** @param {Question | null} question */
  #ping(question) {
    this.#pings.push(question);
    this.send({ type: "ping" });
  }

  /** @param {Message} message @returns {boolean} whether it was a question's answer */
  #answers(message) {
    const [question] = this.#pings;
    if (message.type === "pong") {
      this.#pings.shift();
      if (question?.answer?.type === "error") question.reject(refusalOf(question.answer));
      else question?.resolve(question.answer);
    } else if (
      question &&
      message.type !== "chat" && // a remark is for everyone, and may be anyone's
      (message.type === "error" ? !message.seq : message.type === question.type)
    ) {
      question.answer = message;
      return true;
    }
    return false;
  }

  /** @param {Message | Patch} frame */
  #receive(frame) {
    const message =
      frame.type === "patch" ? patched(this.#patchBases[frame.of], frame.changes) : frame;
    if (message.type === "room" || message.type === "table")
      this.#patchBases[message.type] = message;
    if (message.type === "welcome") {
      this.#greeted = true;
      this.#adopt(message);
    }
    if (message.type === "error" && message.reason === "hello_first") {
      this.lose(); // the greeting took too long on its way, and the next may not
    } else if (
      message.type === "error" &&
      (!this.#greeted || FINAL_REASONS.includes(message.reason))
    ) {
      this.#refused(refusalOf(message));
    } else if (this.#greeted) {
      clearTimeout(this.#watchdog);
      this.#watchdog = undefined;
      if (!this.#answers(message)) this.#onMessage(message);
    } else {
      this.#onMessage(message);
    }
  }

  /** Only a screen replaces a dead token by itself, since nobody is there to ask. @param {Refusal} cause */
  #refused(cause) {
    const { player, screen } = this.#identity;
    const isDead = ["bad_token", "signed_out"].includes(cause.reason);
    if (isDead && screen) {
      forget(`screen.${screen}`);
      return this.lose();
    }
    this.end(cause);
    const own = tabPlayer();
    if (isDead && own && own.player === player) markSignedOut(own, cause.reason);
  }

  /** A player who is new to this browser becomes the tab's. @param {Welcome} welcome */
  #adopt({ player, name, token, named = true, recoverable = false }) {
    const identity = this.#identity;
    if (identity.screen) {
      write(`screen.${identity.screen}`, { token });
      return;
    }
    rememberPlayer(player, { name, named, recoverable, signedOut: undefined });
    if (identity.player) return;
    Object.assign(identity, { player, name: undefined });
    rememberPlayer(player, { token });
    choosePlayer(player);
    syncCookies().catch(() => {}); // the token stays in storage, and the next page tries again
  }
}

/** @param {Address} address */
export const socketPath = ({ code, key }) =>
  key ? `/ws/watch/${key}` : `/ws/${encodeURIComponent(code)}`;

/**
 * Send one request to the server, or to the room at `path`, on a connection of its own. It rejects with a `Refusal`.
 * @template {Message["type"]} Type
 * @param {Identity} identity @param {Outgoing} request @param {Type} answer
 * @returns {Promise<Extract<Message, {type: Type}> & {asker: string, origin: string}>} with our id and the address for friends
 */
export function askAs(identity, request, answer, path = "/ws") {
  return new Promise((resolve, reject) => {
    const known = { asker: "", origin: location.origin };
    /** @param {Message} message */
    const onMessage = (message) => {
      if (message.type === "welcome") {
        known.asker = message.player;
        known.origin = message.invite_url ?? known.origin;
        connection.send(request);
      } else if (message.type === "error") {
        connection.end(refusalOf(message));
      } else if (message.type === answer) {
        connection.close();
        resolve({ .../** @type {Extract<Message, {type: Type}>} */ (message), ...known });
      }
    };
    const staysUnknown = request.type === "peek" && !identity.player;
    const opening = staysUnknown ? request : undefined;
    /** @param {Refusal} cause */
    const onEnd = (cause) => reject(cause.reason === "link_lost" ? noAnswer() : cause);
    const connection = new Connection(path, identity, onMessage, onEnd, opening);
  });
}

/** Settles once the tab's first player has been made or refused. @type {Promise<unknown>} */
let firstRequest = Promise.resolve();

/**
 * Ask as the tab's player. If it has none, requests go one at a time, so that only one is made.
 * @template {Message["type"]} Type
 * @param {Outgoing} request @param {Type} answer @param {string} [name] for a player who has to be made
 */
export function askServer(request, answer, name) {
  const ask = () => askAs({ player: tabPlayer()?.player, name }, request, answer);
  if (tabPlayer()) return ask();
  const asked = firstRequest.then(ask);
  firstRequest = asked.catch(() => {});
  return asked;
}

/** Give the tab's player a name. If there is none yet, this makes one. @param {string} wanted */
export async function rename(wanted) {
  const { asker, name } = await askServer({ type: "rename", name: wanted }, "renamed", wanted);
  rememberPlayer(asker, { name, named: true, standInName: undefined });
}

/** What a room's link leads to, without entering and without making a player. @param {Address} address */
export const peek = (address) =>
  askAs(
    { player: tabPlayer()?.player },
    { type: "peek", ticket: address.ticket },
    "invitation",
    socketPath(address),
  );
