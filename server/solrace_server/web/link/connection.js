// One WebSocket, from its `hello` to its end.

import { rememberToken, tokenOf } from "../memory.js";
import { Refusal } from "../rules/refusal.js";

// A page cannot see WebSocket pings, and a dead link can look open for minutes.
const HEARTBEAT_MS = 5000;
const PATIENCE_MS = 5000;

/** @param {ErrorMessage} error */
export const refusalOf = ({ reason, details, message, code }) =>
  new Refusal(reason, { message, ...details }, code);

export class Connection {
  #socket;
  #hear;
  #onEnd;
  #name;
  #heartbeat = setInterval(() => this.probe(), HEARTBEAT_MS);
  /** Runs while an answer is overdue. @type {number | undefined} */
  #watchdog;
  #greeted = false;

  /**
   * `hear` gets every message from `welcome` on. `onEnd` is called once, unless `close` comes first.
   * @param {string} path @param {string} name
   * @param {(message: Message) => void} hear @param {(cause: Refusal) => void} onEnd
   */
  constructor(path, name, hear, onEnd) {
    this.#name = name;
    this.#hear = hear;
    this.#onEnd = onEnd;
    this.#socket = new WebSocket(location.origin.replace("http", "ws") + path, "solrace.json.v1");
    this.#socket.onopen = () => this.send({ type: "hello", name, token: tokenOf(name) });
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.lose(event.code === 1001 ? "server_stopped" : undefined);
    this.#watchdog = setTimeout(() => this.lose(), 2 * PATIENCE_MS);
  }

  /** @param {Outgoing} request */
  send(request) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  /** Find out soon whether the link is alive. */
  probe() {
    if (!this.#greeted) return;
    this.send({ type: "ping" });
    this.#watchdog ??= setTimeout(() => this.lose(), PATIENCE_MS);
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
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "welcome") {
      this.#greeted = true;
      rememberToken(this.#name, message.token);
    }
    if (this.#greeted) {
      clearTimeout(this.#watchdog);
      this.#watchdog = undefined;
      this.#hear(message);
    } else if (message.type === "error") {
      if (message.code === "bad_token") this.send({ type: "hello", name: this.#name });
      else this.end(refusalOf(message));
    }
  }
}

/** Make a room as `name`. @param {string} name @param {Partial<Settings>} settings @returns {Promise<string>} its code */
export function createRoom(name, settings) {
  return new Promise((resolve, reject) => {
    /** @param {Message} message */
    const hear = (message) => {
      if (message.type === "welcome") connection.send({ type: "create", settings });
      if (message.type === "error") connection.end(refusalOf(message));
      if (message.type === "created") {
        connection.close();
        resolve(message.room);
      }
    };
    const connection = new Connection("/ws", name, hear, reject);
  });
}
