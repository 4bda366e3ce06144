// Which view a room shows: the lobby, the racer's table, or the wall.

import { load } from "../parts.js";
import { Lobby } from "./lobby.js";
import { Race } from "./race.js";

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {import("./chat.js").Chat} chat
 * @property {() => void} update
 * @property {HTMLElement} [surface] where the toasts go, in a view that fills the window
 * @property {() => void} [tick] redraws what changes with time alone
 * @property {(event: KeyboardEvent) => void} [takeKey]
 */

export class Views {
  /** After a race, the viewer has asked for the boards in place of the results. */
  finalBoards = false;
  /** @type {Race | undefined} */
  race;
  /** @type {View | undefined} */
  #lobby;
  /** @type {View | undefined} */
  #wall;
  /** @type {Awaited<ReturnType<typeof load.wall>> | null | undefined} */
  #wallCode;

  /** @param {import("./room.js").RoomPage} page */
  constructor(page) {
    this.page = page;
  }

  /** Forget the views of a stage that is over. A table outlives its race, for the celebration. @param {boolean} raceHasJustEnded */
  clear(raceHasJustEnded) {
    this.finalBoards = false;
    this.#wall = undefined;
    if (!raceHasJustEnded) this.race = undefined;
  }

  /** Undefined while the code of the right one is on its way. @returns {View | undefined} */
  choose() {
    const { page } = this;
    const { room, seat, progress, player, seesBoards } = page.client;
    if (this.race?.celebrating) return this.race;
    if (this.finalBoards) return this.#openWall();
    if (room.phase === "lobby" || room.phase === "finished") {
      this.#lobby ??= new Lobby(page);
      return this.#lobby;
    }
    const watches = seat ? progress.get(player)?.done && seesBoards : progress.size > 0;
    const wall = watches ? this.#openWall() : undefined;
    if (wall) return wall;
    this.race ??= new Race(page);
    return this.race;
  }

  #openWall() {
    if (this.#wallCode === undefined && this.page.client.online) {
      this.#wallCode = null;
      load.wall().then((code) => {
        this.#wallCode = code;
        this.page.update();
      });
    }
    if (this.#wallCode) this.#wall ??= new this.#wallCode.Wall(this.page);
    return this.#wall;
  }
}
