// A racer's table as it last stood, which a reload shows if the server cannot be reached.

import { forget, read, tabPlayer, visitTo, write } from "./storage.js";

/**
 * The moves are not part of it: they are in the room's `Visit`, which is written after each one.
 * @typedef {object} SavedTable
 * @property {number} clockAhead how far the server's clock was ahead of this device's
 * @property {RoomState} room
 * @property {Omit<LineHistory, "moves">} start
 * @property {Message[]} messages whatever else the table shows
 */

/** @param {string} code */
const keyOf = (code) => `room.${code}.table.${tabPlayer()?.player}`;

export class TableSaver {
  #client;
  /** What offline-files.js was last told, which before that is unknown. @type {boolean | undefined} */
  #isPageKept;

  /** @param {import("./client.js").Client} client */
  constructor(client) {
    this.#client = client;
  }

  /** Save the table while its player has moves to make or to send, and forget it afterwards. */
  save() {
    const { code, hasEntered, isWatching, ownBoard } = this.#client;
    if (!hasEntered || isWatching) return;
    const { room, access, situation, progress, serverTime } = this.#client;
    if (room.phase !== "racing" || !ownBoard || !(ownBoard.playing || ownBoard.pending))
      return this.forget();
    const players = [...progress.values()];
    const bars = { type: "progress", race: room.race, whole: true, players };
    write(keyOf(code), {
      clockAhead: serverTime - Date.now(),
      room,
      start: ownBoard.start,
      messages: [access, situation, bars].filter(Boolean),
    });
    this.#keepPage(true);
  }

  forget() {
    const key = keyOf(this.#client.code);
    if (!("room" in read(key, {}))) return;
    forget(key);
    this.#keepPage(false);
  }

  /** @param {boolean} isWanted */
  #keepPage(isWanted) {
    const { code, online } = this.#client;
    if (isWanted === this.#isPageKept || !online || !("serviceWorker" in navigator)) return;
    this.#isPageKept = isWanted;
    import("./offline-files.js").then(
      ({ setPageKept }) => setPageKept(code, isWanted),
      () => {}, // the network went just now, and the race goes on without
    );
  }
}

/**
 * The messages that would have brought a client to the saved table, if its race can still be on.
 * @param {string} code @returns {{serverTime: number, messages: Message[]} | undefined}
 */
export function savedTable(code) {
  const saved = read(keyOf(code), /** @type {Partial<SavedTable>} */ ({}));
  const { room, start, messages = [], clockAhead = 0 } = saved;
  const { seat } = visitTo(code);
  if (!room || !start || seat?.race !== room.race) return undefined;
  const serverTime = Date.now() + clockAhead;
  if ((room.paused_at ?? serverTime) >= (room.ends_at ?? Infinity)) return undefined;
  const moves = seat.steps.slice(0, seat.acked ?? 0).map(({ move, revealed }) => [move, revealed]);
  const board = { type: "board", race: room.race, history: { ...start, moves } };
  return { serverTime, messages: [room, /** @type {Snapshot} */ (board), ...messages] };
}
